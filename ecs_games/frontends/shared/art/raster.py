"""Turn a Pose into pixels, for cells of a given size."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from ecs_games.components import STILL, UP, Direction, Drawing
from ecs_games.frontends.shared.art import creatures, things
from ecs_games.frontends.shared.art.pen import Pen
from ecs_games.frontends.shared.theme import BLACK, WHITE, Theme, mix, rgb
from ecs_games.scene.scene import LINK, NEIGHBOURS, Pose, Scene

ROTATED = ("arrow", "bolt", "chomper", "snake_head", LINK)
_LINK_SPAN = 3


@lru_cache(maxsize=2048)
def raster(art: Pose, cell: int, theme: Theme) -> Image.Image:
    """A picture to be centred on its cell. It is shared, so do not draw on it."""
    side = max(round(cell * art.size), 1)
    # It can be centred exactly only if it overhangs by the same on both sides.
    side += (side - cell) % 2 if side > 1 else 0
    if art.drawing is not None:
        return _own_drawing(art, art.drawing, side, theme)
    if art.shape == "maze":
        return _maze_wall(art, cell, theme)
    span = _LINK_SPAN if art.shape == LINK else 1
    pen = Pen(side * span, theme.color(art.color), theme, span)
    (getattr(creatures, art.shape, None) or getattr(things, art.shape, things.block))(pen, art)
    upright = UP if art.shape in ("arrow", "bolt") else (1, 0)
    return pen.finish(_angle(upright if art.facing == STILL else art.facing) if art.shape in ROTATED else 0)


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


def _maze_wall(art: Pose, cell: int, theme: Theme) -> Image.Image:
    """The outline of a slimmed wall. A blur rounds its corners, inner and outer alike."""
    unit = cell * (3 if cell < 40 else 1)
    mask = Image.new("L", (3 * unit, 3 * unit), 255)
    draw, inset = ImageDraw.Draw(mask), round(0.29 * unit)
    for bit, (dx, dy) in enumerate(NEIGHBOURS):
        if not art.joins >> bit & 1:
            left, top = (1 + dx) * unit, (1 + dy) * unit
            draw.rectangle((left - inset, top - inset, left + unit - 1 + inset, top + unit - 1 + inset), 0)
    depth = mask.filter(ImageFilter.GaussianBlur(0.13 * unit)).crop((unit, unit, 2 * unit, 2 * unit))
    softness = 700 / unit

    def beyond(level: int) -> Image.Image:
        return depth.point(lambda value: min(max(round(128 + (value - level) * 255 / softness), 0), 255))

    color = theme.color(art.color)
    image = Image.new("RGB", depth.size, color)
    image.paste(mix(theme.board, color, 0.2), mask=beyond(176))
    image.putalpha(beyond(86))
    return image.convert("RGBa").reduce(unit // cell).convert("RGBA")


def _own_drawing(art: Pose, drawing: Drawing, side: int, theme: Theme) -> Image.Image:
    image = _frame(drawing, art.frame, art.color, theme)
    if drawing.faces and art.facing not in (STILL, drawing.faces):
        if art.facing == (-drawing.faces[0], drawing.faces[1]):
            image = ImageOps.mirror(image)
        else:
            image = image.rotate(round((_angle(drawing.faces) - _angle(art.facing)) / 90) * 90, expand=True)
    longest = max(image.size)
    size = (max(round(side * image.width / longest), 1), max(round(side * image.height / longest), 1))
    # Enlarging by a whole number first keeps pixels crisp at any size.
    times = math.ceil(side / longest) * 2 if side > longest else 1
    enlarged = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    square = Image.new("RGBA", (side, side))
    square.paste(enlarged.resize(size, Image.Resampling.BOX), ((side - size[0]) // 2, (side - size[1]) // 2))
    return square


def _frame(drawing: Drawing, frame: int, color_name: str, theme: Theme) -> Image.Image:
    if drawing.png:
        sheet = Image.open(io.BytesIO(drawing.png)).convert("RGBA")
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
