"""The words on a tile: the pixel font's dots, joined up by a broad round pen so that they suit any size."""

import textwrap
from functools import cache

from PIL import Image, ImageStat

from ecs_games.frontends.shared.art import font
from ecs_games.frontends.shared.art.pillow_pen import PillowPen
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import Rgb, ink_against, rgb
from ecs_games.scene.pen import Point

# In dots of the font.
_NIB, _ADVANCE, _LINE = 1.4, 6.2, 10
# In sides of the picture.
_WIDEST, _LARGEST_DOT, _SMALL_DOT = 0.74, 0.07, 0.05
# Large pictures can afford more margin.
_LARGE_SIDE = 80
# A slash would fill a bold nought.
_PLAINER = str.maketrans("0", "O")


def lettered(picture: Image.Image, words: str, ink: str | None, theme: Theme) -> Image.Image:
    """The picture with the words in its middle, as large as fits."""
    side = picture.width
    rows = max(_ways_to_break(words), key=_dot_size)
    dot = min(_dot_size(rows), _SMALL_DOT if side > _LARGE_SIDE else _LARGEST_DOT)
    pen = PillowPen(side, _ink_for(picture, ink, theme), theme)
    for down, row in enumerate(rows):
        top = (down - (len(rows) - 1) / 2) * _LINE - (font.HEIGHT - 1) / 2
        for across, char in enumerate(row):
            left = (across - (len(row) - 1) / 2) * _ADVANCE - 2
            for stroke in _strokes(char):
                pen.stroke([((left + x) * dot, (top + y) * dot) for x, y in stroke], _NIB * dot, pen.color)
    return Image.alpha_composite(picture, pen.finish())


def _ways_to_break(words: str) -> list[list[str]]:
    lines = words.split("\n")
    return [
        [row for line in lines for row in textwrap.wrap(line, columns, break_long_words=False) or [""]]
        for columns in (len(words), len(words) // 2 + 1, len(words) // 3 + 1)
    ]


def _dot_size(rows: list[str]) -> float:
    return _WIDEST / max(max(map(len, rows)) * _ADVANCE, len(rows) * _LINE)


def _ink_for(picture: Image.Image, ink: str | None, theme: Theme) -> Rgb:
    near, far = picture.width // 4, picture.width - picture.width // 4
    middle = picture.crop((near, near, far, far))
    if ink:
        # On the bare board it must suit the theme.
        return rgb(ink) if middle.getbbox() else theme.color(ink)
    seen = Image.alpha_composite(Image.new("RGBA", middle.size, theme.board), middle)
    red, green, blue, _ = map(round, ImageStat.Stat(seen).mean)
    return ink_against((red, green, blue))


@cache
def _strokes(char: str) -> list[tuple[Point, Point]]:
    if char == " ":
        return []
    glyph = font.glyph(char.translate(_PLAINER)).getchannel("A")
    dots = {(x, y) for x in range(glyph.width) for y in range(glyph.height) if glyph.getpixel((x, y))}
    return [
        ((x, y), (x + dx, y + dy))
        for x, y in sorted(dots)
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 1))
        # A slant across a square corner would blot it.
        if (x + dx, y + dy) in dots and not (dx and dy and dots & {(x + dx, y), (x, y + dy)})
    ]
