"""Uploaded pictures are always drawn again: upright, no larger than is useful, and with none of their metadata."""

from io import BytesIO
from typing import TYPE_CHECKING

from rules.refusal import Refusal
from rules.words import megabytes

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

LARGEST_FILE = 25 * 2**20
MOST_PIXELS = 60_000_000
PORTRAIT_SIDE = 384
ILLUSTRATION_SIDE = 2560
FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP", ".gif": "GIF"}


def opened(upload: bytes, side: int, largest_file: int, most_pixels: int) -> "Picture":
    # Imported here, since most nights nobody uploads anything.
    from PIL import Image, ImageOps

    if len(upload) > largest_file:
        raise Refusal(f"A picture can be {megabytes(largest_file)} at most.")
    too_large = Refusal(f"A picture can have {most_pixels // 1_000_000} million pixels at most.")
    try:
        with Image.open(BytesIO(upload), formats=list(FORMATS.values())) as picture:
            # A JPEG is decoded at a fraction of its size, so a phone's largest photos are within the limit.
            picture.draft("RGB", (side, side))
            if picture.width * picture.height > most_pixels:
                raise too_large
            # Neither step makes a copy that it can do without, as a map can fill hundreds of megabytes.
            ImageOps.exif_transpose(picture, in_place=True)
            mode = "RGBA" if picture.has_transparency_data else "RGB"
            upright = picture if picture.mode == mode else picture.convert(mode)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("That is not a whole JPEG, PNG, WebP or GIF picture.") from error
    upright.info.clear()
    return upright


def _saved(picture: "Picture", kind: str) -> bytes:
    file = BytesIO()
    (picture.convert("RGB") if kind == "JPEG" else picture).save(file, kind, quality=85)
    return file.getvalue()


def as_portrait(upload: bytes) -> bytes:
    """A square WebP."""
    from PIL import ImageOps

    picture = opened(upload, 2 * PORTRAIT_SIDE, LARGEST_FILE, MOST_PIXELS)
    square = ImageOps.fit(picture, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.35))
    return _saved(square, "WEBP")


def as_illustration(upload: bytes, suffix: str) -> bytes:
    """In the format that its file name promises."""
    picture = opened(upload, ILLUSTRATION_SIDE, LARGEST_FILE, MOST_PIXELS)
    picture.thumbnail((ILLUSTRATION_SIDE, ILLUSTRATION_SIDE))
    return _saved(picture, FORMATS[suffix.lower()])
