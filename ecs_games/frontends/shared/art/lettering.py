"""Letters as pictures: one at a time for menus, and as words on a tile."""

import textwrap

from ecs_games.frontends.shared.art import font
from ecs_games.frontends.shared.art.easel import Easel, Picture
from ecs_games.frontends.shared.columns import spread
from ecs_games.frontends.shared.theme import THEMES, Theme
from ecs_games.scene.colors import WHITE, Rgb, ink_against, rgb

# In dots of the font.
_NIB, _BOLD_NIB, _ADVANCE, _LINE = 1.1, 1.35, 6.0, 10
# In sides of the picture.
_WIDEST, _LARGEST_DOT, _SMALL_DOT = 0.74, 0.07, 0.05
# Large pictures can afford more margin.
_LARGE_SIDE = 80


def letter(easel: Easel[Picture], char: str, scale: float) -> Picture:
    """White on clear, over the font's BOX, with `scale` pixels to a dot."""
    if glyph := _from_system(easel, char, scale):
        return glyph
    left, top, width, side = font.box_of(char)
    pen = easel.pen(round(side * scale), WHITE, THEMES["dark"])
    for stroke in font.strokes(char):
        points = [((x + 0.5 - left) / side - 0.5, (y + 0.5 - top) / side - 0.5) for x, y in stroke]
        pen.stroke(points, _NIB / side, WHITE)
    return easel.cropped(pen.finish(), (0, 0, round(width * scale), round(side * scale)))


def _from_system(easel: Easel[Picture], char: str, scale: float) -> Picture | None:
    _, _, width, height = (max(round(part * scale), 1) for part in font.box_of(char))
    return easel.glyph(char, width, height) if font.lacks(char) else None


def lettered(easel: Easel[Picture], picture: Picture, words: str, ink: str | None, theme: Theme) -> Picture:
    """The picture with the words in its middle, as large as fits."""
    side = picture.width
    rows = max(_ways_to_break(words), key=_dot_size)
    dot = min(_dot_size(rows), _SMALL_DOT if side > _LARGE_SIDE else _LARGEST_DOT)
    pen = easel.pen(side, _ink_for(easel, picture, ink, theme), theme)
    glyphs = []
    for down, row in enumerate(rows):
        top = (down - (len(rows) - 1) / 2) * _LINE - (font.HEIGHT - 1) / 2
        for across, char in enumerate(row):
            left = (across - (len(row) - 1) / 2) * _ADVANCE - 2
            if glyph := _from_system(easel, char, dot * side):
                x, y = (left - 0.5 + font.BOX[0]) * dot + 0.5, (top - 0.5 + font.BOX[1]) * dot + 0.5
                glyphs.append((easel.faded(glyph, pen.color, 1.0), round(x * side), round(y * side)))
                continue
            for stroke in font.strokes(char):
                pen.stroke([((left + x) * dot, (top + y) * dot) for x, y in stroke], _BOLD_NIB * dot, pen.color)
    return easel.collage(side, side, [(picture, 0, 0), (pen.finish(), 0, 0), *glyphs])


def _ways_to_break(words: str) -> list[list[str]]:
    lines = [spread(line) for line in words.split("\n")]
    length = sum(map(len, lines)) + len(lines) - 1
    return [
        [row for line in lines for row in textwrap.wrap(line, columns, break_long_words=False) or [""]]
        for columns in (max(length, 1), length // 2 + 1, length // 3 + 1)
    ]


def _dot_size(rows: list[str]) -> float:
    return _WIDEST / max(max(map(len, rows)) * _ADVANCE, len(rows) * _LINE)


def _ink_for(easel: Easel[Picture], picture: Picture, ink: str | None, theme: Theme) -> Rgb:
    near, far = picture.width // 4, picture.width - picture.width // 4
    middle = easel.cropped(picture, (near, near, far, far))
    if ink:
        # On the bare board it must suit the theme.
        return rgb(ink) if easel.painted_box(middle) else theme.color(ink)
    return ink_against(easel.mean(middle, theme.board))
