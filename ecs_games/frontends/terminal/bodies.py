"""Bodies in characters: an arrow for what points, a disc for what is large, and a bar for what is long."""

import math

from ecs_games.board.angles import COMPASS_ROSE
from ecs_games.components import STILL
from ecs_games.frontends.shared.columns import SECOND_HALF
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.frontends.terminal.glyphs import glyph_of
from ecs_games.scene.scene import Sprite

_ARROWS = "↑↗→↘↓↙←↖"
_LARGE = 1.5
_HALVES = {(True, True): "█", (True, False): "▀", (False, True): "▄"}


def draw_body(grid: CharGrid, sprite: Sprite, left: int, top: int, width: int, height: int) -> bool:
    """On a board of cells two columns wide. False if its glyph is the best that can be done."""
    art, ((glyph, _), color) = sprite.art, glyph_of(sprite.art)
    ink, x, y = grid.theme.color(color), sprite.x, sprite.y
    glyph = "[]" if SECOND_HALF in glyph else glyph

    def write(column: int, row: int, text: str, inverse: bool = False) -> None:
        for at, char in enumerate(text, column):
            if 0 <= at < 2 * width and 0 <= row < height:
                grid.write(left + at, top + row, char, ink, inverse=inverse, bold=char in _ARROWS)

    if sprite.angle is not None and art.facing != STILL:
        eighths = COMPASS_ROSE.index(art.facing) + round(sprite.angle / 45)
        write(round(2 * x), round(y), _ARROWS[eighths % 8] * 2)
    elif max(art.size, art.height) < _LARGE or not glyph:
        return False
    elif art.size == art.height and not art.stands:
        reach = art.size / 2
        for row in range(math.floor(y - reach), math.ceil(y + reach) + 1):
            for column in range(math.floor(2 * (x - reach)), math.ceil(2 * (x + reach)) + 2):
                upper, lower = (math.hypot(column / 2 - 0.25 - x, row + dy - y) < reach for dy in (-0.25, 0.25))
                write(column, row, _HALVES.get((upper, lower), ""))
    else:
        columns, rows = max(round(2 * art.size), 2), max(round(art.height), 1)
        first = round(y - (rows - 1) / 2)
        for row in range(first, first + rows):
            write(round(2 * x + 1 - columns / 2), row, glyph[0] + " " * (columns - 2) + glyph[1], inverse=True)
    return True
