import struct
import zlib

import pytest

from ecs_games import DOWN, ERASE, STILL, UP, Pose, mix, shape
from ecs_games.core.pack import STANDARD
from ecs_games.frontends.shared.art.pillow_easel import PillowEasel
from ecs_games.frontends.shared.art.raster import raster
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.scene.colors import rgb
from ecs_games.scene.shapes.shape import nameable_shapes

DARK = THEMES["dark"]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_shape_has_a_picture_and_a_glyph_of_its_own(theme):
    shapes = nameable_shapes(STANDARD).values()
    assert len({raster(Pose.of(each, "red"), 24, theme).tobytes() for each in shapes}) == len(shapes) >= 38
    assert [each.name for each in shapes if not each.glyph] == ["blank"]


@pytest.mark.parametrize(
    ("ink", "pixel"),
    [
        ("lime", (*rgb("lime"), 255)),
        ("#102030", (16, 32, 48, 255)),
        ((1, 2, 3), (1, 2, 3, 255)),
        (mix("#000000", (200, 100, 0), 0.5), (100, 50, 0, 255)),
        (ERASE, (0, 0, 0, 0)),
    ],
)
def test_an_ink_is_a_name_or_numbers(ink, pixel):
    own = shape(lambda pen, _: (pen.square(0.5, pen.color), pen.disc(0, 0, 0.3, ink)))
    assert raster(Pose.of(own, "red"), 20, DARK).getpixel((10, 10)) == pixel


def test_a_name_that_is_no_colour_is_refused():
    with pytest.raises(ValueError, match='"grene" is not a colour'):
        raster(Pose.of(shape(lambda pen, _: pen.square(0.5, "grene")), "red"), 20, DARK)


@pytest.mark.parametrize(("facing", "box"), [(DOWN, (0, 10, 20, 20)), (STILL, (0, 0, 20, 10))])
def test_a_rotated_shape_is_painted_facing_right(facing, box):
    own = shape(rotated=True, at_rest=UP)(lambda pen, _: pen.box(0, -0.5, 0.5, 0.5, pen.color))
    assert raster(Pose.of(own, "red", facing=facing), 20, DARK).getbbox() == box


def test_a_blob_lies_under_the_rest_and_in_the_middle_of_a_span():
    own = shape(span=3)(lambda pen, _: (pen.disc(0, 0, 0.2, "#ff0000"), pen.blob(255, "white", "#0000ff")))
    image = raster(Pose.of(own, "red"), 20, DARK)
    assert image.getbbox() == (20, 20, 40, 40)
    assert (image.getpixel((30, 30)), image.getpixel((21, 21))) == ((255, 0, 0, 255), (0, 0, 255, 255))


def deep_png(color_type, samples, clear=()):
    """One row with 16 bits to a channel, most of which Pillow cannot write."""

    def chunk(label, data):
        return struct.pack(">I", len(data)) + label + data + struct.pack(">I", zlib.crc32(label + data))

    def packed(values):
        return struct.pack(f">{len(values)}H", *(value * 257 for value in values))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 1, 16, color_type, 0, 0, 0))
    head += chunk(b"tRNS", packed(clear)) if clear else b""
    body = chunk(b"IDAT", zlib.compress(b"\0" + packed(samples)))
    return b"\x89PNG\r\n\x1a\n" + head + body + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    "png",
    [
        deep_png(0, [100, 7], clear=[7]),
        deep_png(2, [100, 100, 100, 7, 7, 7], clear=[7, 7, 7]),
        deep_png(4, [100, 255, 7, 0]),
        deep_png(6, [100, 100, 100, 255, 7, 7, 7, 0]),
    ],
    ids=["grey", "colour", "grey and alpha", "colour and alpha"],
)
def test_a_png_of_16_bits_keeps_its_shades_and_what_is_clear(png):
    assert PillowEasel().from_png(png).tobytes() == bytes([100, 100, 100, 255, 7, 7, 7, 0])
