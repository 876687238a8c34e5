"""Every place that takes a picture shows it as its maker saw it."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps

from campaigns.features.maps import cutting
from characters import pictures
from rules.refusal import Refusal

# It is stored on its side, as phones store photos. Upright, it is 64 by 128, with red above blue.
PHONE_PHOTO = Path(__file__).with_name("phone-photo.heic").read_bytes()


def saved(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def noise(width, height):
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, (height, width, 3), dtype=np.uint8))


def decoded(data):
    return pictures.DecodedPicture(data, 10_000, pictures.LARGEST_FILE, pictures.MOST_PIXELS)


def profile_with_red_and_green_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")


def cut(data, folder):
    (folder / "upload").write_bytes(data)
    return cutting.cut(folder / "upload", folder, 10)


@pytest.fixture(params=["portrait", "illustration", "map"])
def redrawn(request, tmp_path):
    def as_map(data):
        cut(data, tmp_path)
        return (tmp_path / cutting.tile_name(0, 0, 0)).read_bytes()

    draw = {"portrait": pictures.as_portrait, "illustration": pictures.as_illustration, "map": as_map}[request.param]
    return lambda data: Image.open(BytesIO(draw(data)))


def near(colour):
    return pytest.approx(colour, abs=8)


def test_sixteen_bit_greys_stay_grey(redrawn):
    grey = Image.fromarray(np.full((16, 16), 0x4000, np.uint16))
    assert redrawn(saved(grey)).getpixel((8, 8)) == near((64, 64, 64))


def test_a_sixteen_bit_grey_can_be_the_transparent_one():
    grey = Image.fromarray(np.array([[0x4000, 0x4001]], np.uint16))
    drawn = decoded(saved(grey, transparency=0x4000)).draw((0, 0, 2, 1), (2, 1))
    assert [drawn.getpixel((x, 0))[3] for x in (0, 1)] == [0, 255]


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGB", "WEBP"), ("RGBA", "PNG"), ("P", "PNG")])
def test_colours_are_converted_from_their_profile(redrawn, mode, kind):
    red = Image.new("RGB", (16, 16), "red").convert(mode)
    drawn = redrawn(saved(red, kind, icc_profile=profile_with_red_and_green_swapped()))
    assert drawn.getpixel((8, 8))[:3] == near((0, 255, 0))
    assert not drawn.info.get("icc_profile")


def test_conversion_keeps_transparency():
    red = saved(Image.new("RGBA", (1, 1), (255, 0, 0, 100)), icc_profile=profile_with_red_and_green_swapped())
    assert decoded(red).draw((0, 0, 1, 1), (1, 1)).getpixel((0, 0)) == near((0, 255, 0, 100))


@pytest.mark.parametrize("profile", [b"broken", profile_with_red_and_green_swapped()], ids=["broken", "for colour"])
def test_a_profile_that_cannot_apply_is_ignored(redrawn, profile):
    assert redrawn(saved(Image.new("L", (16, 16), 90), icc_profile=profile)).getpixel((8, 8)) == near((90, 90, 90))


def test_a_phones_heic_photo_is_taken_upright_and_without_its_metadata(redrawn):
    drawn = redrawn(PHONE_PHOTO)
    top, bottom = (drawn.getpixel((drawn.width // 2, y)) for y in (4, drawn.height - 4))
    assert (top, bottom) == (near((255, 0, 0)), near((0, 0, 255)))
    assert not drawn.getexif()
    for end in (20, len(PHONE_PHOTO) // 2, len(PHONE_PHOTO) - 20):
        with pytest.raises(Refusal, match="not a whole"):
            redrawn(PHONE_PHOTO[:end])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_any_part_is_drawn_upright(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data, box = saved(noise(40, 30), exif=exif), (3, 5, 20, 16)
    assert (
        decoded(data).draw(box, (17, 11)).tobytes()
        == ImageOps.exif_transpose(Image.open(BytesIO(data))).crop(box).tobytes()
    )


def test_drawing_in_bands_leaves_no_joins(monkeypatch):
    monkeypatch.setattr(pictures, "PIXELS_AT_A_TIME", 3000)
    whole = noise(300, 200)
    difference = ImageChops.difference(decoded(saved(whole)).draw((0, 0, 300, 200), (77, 51)), whole.resize((77, 51)))
    assert np.asarray(difference).max() <= 1


@pytest.mark.parametrize("longest", [cutting.LONGEST_SIDE, 1100], ids=["as it is", "scaled down"])
def test_each_level_of_tiles_is_the_whole_map(tmp_path, monkeypatch, longest):
    monkeypatch.setattr(cutting, "LONGEST_SIDE", longest)
    whole = noise(13, 7).resize((1301, 701))
    for level, size in enumerate(cutting.levels(*cut(saved(whole, compress_level=0), tmp_path).pixels)):
        joined = Image.new("RGB", size)
        for tile in tmp_path.glob(f"{level}-*.jpg"):
            _, column, row = map(int, tile.stem.split("-"))
            joined.paste(Image.open(tile), (column * cutting.TILE, row * cutting.TILE))
        assert np.asarray(ImageChops.difference(joined, whole.resize(size))).mean() < 4


def test_a_map_is_never_copied_whole(tmp_path, monkeypatch):
    data, sizes = saved(Image.new("RGBA", (3000, 2000), (9, 9, 9, 9)), compress_level=1), []
    create = Image.Image._new
    monkeypatch.setattr(Image.Image, "_new", lambda self, core: sizes.append(core.size) or create(self, core))
    cut(data, tmp_path)
    assert max(width * height for width, height in sizes) <= (2 * cutting.TILE) ** 2
