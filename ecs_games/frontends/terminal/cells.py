"""The board's cells in characters: two columns each, or larger where a game of tiles has the room."""

from collections.abc import Iterable
from typing import NamedTuple

from ecs_games.frontends.shared.columns import spread, start_of
from ecs_games.frontends.terminal.bodies import draw_body
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.frontends.terminal.glyphs import glyph_of, turned
from ecs_games.scene.colors import WHITE, Rgb, ink_against, mix, rgb
from ecs_games.scene.hud.bars import NOTCHES, filled, overhead_bar
from ecs_games.scene.scene import Sprite
from ecs_games.scene.shapes.shape import Shape

_LEVELS = "_▁▂▃▄▅▆▇█"
SMALLEST = (2, 1)
SIZES = ((10, 5), (7, 3), (5, 2), (4, 2), (5, 1), (4, 1), (3, 1), SMALLEST)
"""Columns and rows, the best first."""


class Cells(NamedTuple):
    """Where a board lies in a grid: its first column and row, its size in cells, and the size of each."""

    left: int
    top: int
    width: int
    height: int
    columns: int = 2
    rows: int = 1

    @property
    def tile_width(self) -> int:
        """A gap parts each tile from the next, where there is room for one."""
        return self.columns - (self.columns >= 4) - (self.columns >= 10)

    def corner(self, x: float, y: float) -> tuple[int, int]:
        return self.left + round(x * self.columns), self.top + round(y * self.rows)

    def middle_row(self, y: float) -> int:
        return self.corner(0, y)[1] + (self.rows - 1) // 2


def draw_sprites(grid: CharGrid, sprites: Iterable[Sprite], cells: Cells) -> None:
    theme, room, is_large = grid.theme, cells.tile_width, cells[4:] != SMALLEST
    for sprite in sprites:
        x, y = sprite.cell or ((sprite.x, sprite.y) if is_large else (round(sprite.x), round(sprite.y)))
        if sprite.art.height and not (is_large or sprite.art.text):
            if draw_body(grid, sprite, *cells[:4]):
                continue
            # A cell is two columns, so a body can be shown half way across one.
            x = min(max(round(sprite.x * 2) / 2, 0), cells.width - 1) if abs(sprite.x - x) < 1 else x
        if not (0 <= x <= cells.width - 1 and 0 <= y <= cells.height - 1) or sprite.art.scale < 0.5:
            continue
        (text, style), name = glyph_of(turned(sprite.art, sprite.angle) if sprite.angle else sprite.art)
        keeps_color = isinstance(sprite.art.drawing, Shape) and sprite.art.drawing.keeps_color
        color = rgb(name) if keeps_color else theme.color(name)
        color = mix(theme.board, color, 0.45) if sprite.art.dim else color
        paper = mix(theme.board, color, 0.35) if style == "ground" else None
        (column, _), row = cells.corner(x, y), cells.middle_row(y)
        if paper:
            tint(grid, cells, x, y, paper)
        elif style == "solid" and is_large:
            _tile_edges(grid, cells, x, y, room, color)
        column += (cells.columns - room) // 2
        if sprite.art.drawing is overhead_bar:
            # There is no room over a character, so the bar stands in the last column of its cell.
            level = _LEVELS[filled(sprite.art.frame, NOTCHES, len(_LEVELS) - 1)]
            grid.write(column + room - 1, row, level, color, theme.board)
        elif sprite.art.text:
            paper = color if style == "solid" else grid.rows[row][column].paper
            ink = rgb(sprite.art.ink) if sprite.art.ink else ink_against(paper)
            words = shortened(sprite.art.text, room)
            grid.write(
                column, row, f"{words:^{room}}" if is_large else words.rjust(room), ink, paper, bold=True
            )
        elif text:
            text = f"{text.strip():^{room}}" if is_large else text
            # Inverted, the paper is what the glyph is written in.
            paper = ink_against(color) if keeps_color and style == "solid" else paper
            grid.write(column, row, text, color, paper, inverse=style == "solid")


def tint(grid: CharGrid, cells: Cells, x: float, y: float, paper: Rgb) -> None:
    left, top = cells.corner(x, y)
    for row in range(top, top + cells.rows):
        grid.write(left, row, " " * cells.columns, paper, paper)


def shade(grid: CharGrid, cells: Cells, x: int, y: int, paper: Rgb) -> None:
    """Colour the floor of a cell, and leave what stands on it."""
    left, top = cells.corner(x, y)
    for row in grid.rows[top : top + cells.rows]:
        span = slice(left, left + cells.columns)
        row[span] = [char if char.inverse else char._replace(paper=paper) for char in row[span]]


def bracket(grid: CharGrid, cells: Cells, x: int, y: int, color: Rgb) -> None:
    """Point at a tile, whatever its colour, and leave it legible."""
    column, row = cells.corner(x, y)[0], cells.middle_row(y)
    if cells.columns > 2:
        grid.write(
            column - (cells.columns - cells.tile_width) % 2, row, ">", color, grid.theme.board, bold=True
        )
        grid.write(column + cells.columns - 1, row, "<", color, grid.theme.board, bold=True)
        return
    first, second = grid.rows[row][column : column + 2]
    is_dark = ink_against(first.ink if first.inverse else first.paper) == WHITE
    text = first.text + second.text
    if second.text and not first.text.isalnum():
        # So that it shows with no colour too.
        text = ">" + second.text.replace(" ", "<")
    grid.write(column, row, text, color, grid.theme.board, inverse=is_dark, bold=True)


def _tile_edges(grid: CharGrid, cells: Cells, x: float, y: float, room: int, color: Rgb) -> None:
    left, top = cells.corner(x, y)
    blocks = {1: "█", 2: "█▀"}.get(cells.rows, "▄" + "█" * (cells.rows - 2) + "▀")
    for row, block in enumerate(blocks, top):
        if row != cells.middle_row(y):
            grid.write(left + (cells.columns - room) // 2, row, block * room, color)


def shortened(words: str, room: int) -> str:
    """Text that is too long is marked as cut: 2048 may become `2k`, and a word ends in `…`."""
    words = spread(" ".join(words.split()))
    forms = [words]
    if words.isdecimal():
        forms += [words[:-places] + unit for places, unit in ((3, "k"), (6, "M")) if len(words) > places]
    return next((form for form in forms if len(form) <= room), start_of(words, room - 1) + "…")
