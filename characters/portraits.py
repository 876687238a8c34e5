"""From an uploaded picture to a portrait."""

from io import BytesIO

from rules.refusal import Refusal

SIDE = 384
MOST_PIXELS = 60_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def as_portrait(upload: bytes) -> bytes:
    """A square WebP, the right way up, with none of the original's metadata."""
    # Imported here, since most nights nobody uploads anything.
    from PIL import Image, ImageOps

    too_large = Refusal(f"A portrait can have {MOST_PIXELS // 1_000_000} million pixels at most.")
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as picture:
            # A JPEG is decoded at a fraction of its size, so a phone's largest photos are within the limit.
            picture.draft("RGB", (SIDE * 2, SIDE * 2))
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("That is not a whole JPEG, PNG, WebP or GIF picture.") from error
    square = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.35))
    square.info.clear()
    webp = BytesIO()
    square.save(webp, "WEBP", quality=82)
    return webp.getvalue()
