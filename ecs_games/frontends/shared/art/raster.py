"""Turn a Pose into pixels, for cells of a given size."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageOps

from ecs_games.components import STILL, Direction, Drawing
from ecs_games.frontends.shared.art.joining import joined
from ecs_games.frontends.shared.art.lettering import lettered
from ecs_games.frontends.shared.art.pillow_pen import PillowPen
from ecs_games.frontends.shared.art.stretching import lengthened, on_a_square
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import BLACK, WHITE, mix, rgb
from ecs_games.scene.scene import Pose, Scene


@lru_cache(maxsize=2048)
def raster(art: Pose, cell: int, theme: Theme) -> Image.Image:
    """A picture to be centred on its cell. It is shared, so do not draw on it."""
    if art.dim:
        lit = raster(art._replace(dim=False), cell, theme)
        faded = Image.blend(lit, Image.new("RGBA", lit.size, mix(theme.board, theme.edge, 0.15)), 0.66)
        faded.putalpha(lit.getchannel("A"))
        return faded
    if art.scale != 1:
        whole = raster(art._replace(scale=1.0), cell, theme)
        side = max(whole.width - 2 * round(whole.width * (1 - art.scale) / 2), 1)
        return whole.resize((side, side), Image.Resampling.BILINEAR)
    if art.text:
        return lettered(raster(art._replace(text="", ink=None), cell, theme), art.text, art.ink, theme)
    if art.height:
        return _in_its_box(art, cell, theme)
    side = max(round(cell * art.size), 1)
    # It can be centred exactly only if it overhangs by the same on both sides.
    side += (side - cell) % 2 if side > 1 else 0
    if isinstance(art.drawing, Drawing):
        return _own_drawing(art, art.drawing, side, theme)
    shape = art.drawing
    color = rgb(art.color) if shape.keeps_color else theme.color(art.color)
    pen = PillowPen((side if shape.resizes else cell) * shape.span, color, theme, shape.span)
    try:
        shape(pen, art)
    except Exception as error:
        error.add_note(f"in the shape {shape.name}")
        raise
    return pen.finish(_angle(shape.at_rest if art.facing == STILL else art.facing) if shape.rotated else 0)


def _in_its_box(art: Pose, cell: int, theme: Theme) -> Image.Image:
    width, height = max(round(cell * art.size), 1), max(round(cell * art.height), 1)
    if isinstance(art.drawing, Drawing):
        image = _enlarged(_facing_its_way(art, art.drawing, theme), width, height)
        return on_a_square(image, cell, (height - image.height + 1) // 2 if art.stands else 0)
    image = raster(art._replace(size=min(art.size, art.height), height=0.0, stands=False), cell, theme)
    if width != height and art.drawing.span == 1:
        image = lengthened(image, width, height)
    painted = image.getbbox() if art.stands else None
    return on_a_square(image, cell, max((image.height + height) // 2 - painted[3], 0) if painted else 0)


def raster_patches(scene: Scene, theme: Theme) -> Image.Image:
    """The scene's dense grids, a pixel to each cell."""
    image = Image.new("RGBA", (scene.width, scene.height))
    for x, y, stride, bits, color in scene.patches:
        rows = -(-bits.bit_length() // stride)
        mask = Image.frombytes("1", (stride, rows), bits.to_bytes(rows * stride // 8, "little"), "raw", "1;R")
        image.paste((*theme.color(color), 255), (x, y), mask)
    return image


def _angle(direction: Direction) -> float:
    return math.degrees(math.atan2(direction[1], direction[0]))


def _own_drawing(art: Pose, drawing: Drawing, side: int, theme: Theme) -> Image.Image:
    image, square = _enlarged(_facing_its_way(art, drawing, theme), side, side), Image.new("RGBA", (side, side))
    square.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
    return square


def _facing_its_way(art: Pose, drawing: Drawing, theme: Theme) -> Image.Image:
    image = _frame(drawing, art.frame, art.color, theme)
    if drawing.joins:
        image = joined([_frame(drawing, at, art.color, theme) for at in range(drawing.frames)], art.joins)
    if drawing.faces and art.facing not in (STILL, drawing.faces):
        if art.facing == (-drawing.faces[0], drawing.faces[1]):
            image = ImageOps.mirror(image)
        elif not art.stands:
            image = image.rotate(round((_angle(drawing.faces) - _angle(art.facing)) / 90) * 90, expand=True)
    return image


def _enlarged(image: Image.Image, width: int, height: int) -> Image.Image:
    """As large as fits, in its own proportions."""
    is_wide = image.width * height >= image.height * width
    side, longest = (width, image.width) if is_wide else (height, image.height)
    size = (max(round(side * image.width / longest), 1), max(round(side * image.height / longest), 1))
    # Enlarging by a whole number first keeps pixels crisp at any size.
    times = math.ceil(side / longest) * 2 if side > longest else 1
    enlarged = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    return enlarged.resize(size, Image.Resampling.BOX)


def _decoded(png: bytes) -> Image.Image:
    """With 16 bits to a channel, Pillow would clip grey to white, and miss the colour that stands for clear."""
    image: Image.Image = Image.open(io.BytesIO(png))
    is_deep, clear = png[24] == 16, image.info.get("transparency")
    if is_deep and image.mode.startswith("I"):
        deep, values = image.convert("I"), range(1 << 16)
        grey = deep.point([value >> 8 for value in values], "L")
        alpha = deep.point([255 * (value != clear) for value in values], "L")
        image = Image.merge("LA", (grey, alpha))
    elif is_deep and clear:
        image.info["transparency"] = tuple(value >> 8 for value in clear)
    return image.convert("RGBA")


def _frame(drawing: Drawing, frame: int, color_name: str, theme: Theme) -> Image.Image:
    if drawing.png:
        sheet = _decoded(drawing.png)
        width = sheet.width // drawing.frames
        image = sheet.crop((frame * width, 0, (frame + 1) * width, sheet.height))
        if color_name == "white":
            return image
        return ImageChops.multiply(image, Image.new("RGBA", image.size, (*rgb(color_name), 255)))
    color = theme.color(color_name)
    inks = {"#": color, "+": mix(color, WHITE, 0.45), "-": mix(color, BLACK, 0.4)}
    inks |= {char: rgb(name) for char, name in drawing.colors.items()}
    rows = drawing.pixels[frame]
    pixels = b"".join(
        bytes((*inks[char], 255) if char in inks else (0, 0, 0, 0)) for row in rows for char in row
    )
    return Image.frombytes("RGBA", (len(rows[0]), len(rows)), pixels)
