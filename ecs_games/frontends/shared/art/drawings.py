"""The picture of a game's own drawing: paint, pixel art, or a PNG."""

import math
from collections.abc import Callable
from functools import cache

from ecs_games.components import STILL, Direction, Drawing
from ecs_games.frontends.shared.art.curves import flattened
from ecs_games.frontends.shared.art.easel import Easel, Picture
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import BLACK, WHITE, Rgb, mix, rgb
from ecs_games.scene.scene import NEIGHBOURS, Pose

# The five frames of a tile that joins: alone, in a column, in a row, at a crossing (both), and inside.
_COLUMN, _ROW, _INSIDE = 1, 2, 4
_CURVE_STEPS = 8


def angle_of(direction: Direction) -> float:
    return math.degrees(math.atan2(direction[1], direction[0]))


def drawn(easel: Easel[Picture], art: Pose, drawing: Drawing, size: tuple[int, int], theme: Theme) -> Picture:
    """Facing its way, and as large as fits this size in its own proportions."""

    @cache
    def frame(at: int) -> Picture:
        if drawing.strokes:
            return _painted(easel, drawing, at, theme.color(art.color), min(size), theme)
        return _frame(easel, drawing, at, art.color, theme)

    picture = _joined(easel, frame, art.joins) if drawing.joins else frame(art.frame)
    if drawing.faces and art.facing not in (STILL, drawing.faces):
        if art.facing == (-drawing.faces[0], drawing.faces[1]):
            picture = easel.turned(picture, 0, mirrored=True)
        elif not art.stands:
            picture = easel.turned(picture, -round((angle_of(drawing.faces) - angle_of(art.facing)) / 90))
    return picture if drawing.strokes else _enlarged(easel, picture, *size)


def _painted(easel: Easel[Picture], drawing: Drawing, frame: int, own: Rgb, side: int, theme: Theme) -> Picture:
    pen = easel.pen(side, own, theme)
    for tool, color, shade, opacity, knots, lengths in drawing.strokes[frame]:
        shaded = mix(own if color == "#" else rgb(color), WHITE if shade > 0 else BLACK, abs(shade))
        ink = shaded if opacity == 1 else (*shaded, round(255 * opacity))
        points = [(x / drawing.across, y / drawing.across) for x, y in flattened(knots, _CURVE_STEPS)]
        sizes = [length / drawing.across for length in lengths]
        if tool == "fill":
            pen.polygon(points, ink)
        elif tool == "box":
            (left, right), (top, bottom) = map(sorted, zip(*points, strict=True))
            pen.box(left, top, right, bottom, ink, *sizes)
        elif tool == "line" and sizes[0]:
            pen.stroke(points, sizes[0], ink)
        elif tool == "disc" and all(sizes):
            pen.disc(*points[0], sizes[0], ink, tall=sizes[-1] / sizes[0])
    return pen.finish()


def _frame(easel: Easel[Picture], drawing: Drawing, frame: int, color_name: str, theme: Theme) -> Picture:
    if drawing.png:
        sheet = easel.from_png(drawing.png)
        width = sheet.width // drawing.frames
        picture = easel.cropped(sheet, (frame * width, 0, (frame + 1) * width, sheet.height))
        return picture if color_name == "white" else easel.tinted(picture, rgb(color_name))
    color = theme.color(color_name)
    inks = {"#": color, "+": mix(color, WHITE, 0.45), "-": mix(color, BLACK, 0.4)}
    inks |= {char: rgb(name) for char, name in drawing.colors.items()}
    rows = drawing.pixels[frame]
    pixels = b"".join(
        bytes((*inks[char], 255) if char in inks else (0, 0, 0, 0)) for row in rows for char in row
    )
    return easel.from_pixels(len(rows[0]), len(rows), pixels)


def _joined(easel: Easel[Picture], frames: Callable[[int], Picture], joins: int) -> Picture:
    """A tile pieced together from five frames, a quarter at a time, to suit its neighbours."""
    width, height, quarters = frames(_INSIDE).width, frames(_INSIDE).height, []
    near = {way for bit, way in enumerate(NEIGHBOURS) if joins >> bit & 1}
    for dx, left, right in ((-1, 0, width // 2), (1, width // 2, width)):
        for dy, top, bottom in ((-1, 0, height // 2), (1, height // 2, height)):
            frame = _INSIDE if (dx, dy) in near else _COLUMN * ((0, dy) in near) + _ROW * ((dx, 0) in near)
            if left < right and top < bottom:
                quarters.append((easel.cropped(frames(frame), (left, top, right, bottom)), left, top))
    return easel.collage(width, height, quarters)


def _enlarged(easel: Easel[Picture], picture: Picture, width: int, height: int) -> Picture:
    is_wide = picture.width * height >= picture.height * width
    side, longest = (width, picture.width) if is_wide else (height, picture.height)
    size = (max(round(side * picture.width / longest), 1), max(round(side * picture.height / longest), 1))
    # Enlarging by a whole number first keeps pixels crisp at any size.
    times = math.ceil(side / longest) if side > longest else 1
    enlarged = easel.resized(picture, picture.width * times, picture.height * times, smooth=False)
    return easel.resized(enlarged, *size, smooth=True)
