"""Draw the main menu in characters, with the snake in a box of its own over the games."""

from collections import Counter
from functools import lru_cache

from ecs_games.frontends.shared.wording import fit, window_around, wrap_lines
from ecs_games.frontends.terminal.cells import Cells, draw_sprites
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.frontends.terminal.glyphs import glyph_of
from ecs_games.frontends.terminal.panels import Targets, draw_buttons, point_to_more, write_lines
from ecs_games.scene.scene import Scene, Sprite
from ecs_games.shell.screen import Card, Cover, Panel, in_rows

NOTE_ROWS = 3
_LEAST_ROWS = 8


def draw_shelf(grid: CharGrid, panel: Panel, marquee: Scene | None) -> Targets:
    theme, targets, width = grid.theme, Targets(), min(panel.columns + 4, grid.width)
    *rows, buttons = in_rows(panel.items)
    top, bottom = 0, grid.height - 1
    if marquee and bottom - marquee.height - 4 >= _LEAST_ROWS:
        top = marquee.height + 2
        grid.box(0, 0, width, top, theme.board)
        draw_sprites(grid, marquee.sprites(), Cells(1, 1, min(marquee.width, width // 2 - 1), marquee.height))
    grid.box(0, top, width, bottom - top, theme.panel)
    grid.write(2, 0, f" {panel.title} ", theme.accent, bold=True)
    room = max(bottom - top - 2, 1)
    lines = _lines(panel, rows, spaced=True)
    lines = lines if len(lines) <= room else _lines(panel, rows, spaced=False)
    in_view = lines.index((rows[panel.row_in_view(rows)], False))
    shown = window_around(in_view, len(lines), room)
    share = (width - 2) // 2
    for y, (row, is_heading) in enumerate((lines[at] for at in shown), top + 1):
        for column, index in enumerate(row):
            x = 1 + column * share
            if not is_heading:
                _draw_card(grid, panel, index, x, y, share)
                targets.add(x, y, share, index)
            elif heading := _card(panel, index).heading:
                room = share if any(_card(panel, at).heading for at in row[column + 1 :]) else width - 1 - x
                grid.write(x + 1, y, fit(heading.upper(), room - 1), theme.dim)
    point_to_more(grid, shown, len(lines), width - 1, range(top + 1, top + 1 + len(shown)))
    labels = [panel.items[at].label for at in buttons]
    draw_buttons(grid, labels, buttons[0], [panel.selected], (3, bottom - 1), width - 6, targets)
    if (columns := grid.width - width - 2) >= 16:
        notes = wrap_lines(tuple(note._replace(rows=1) for note in panel.notes if note.text), columns)
        write_lines(grid, notes, width + 1, bottom - max(len(notes), NOTE_ROWS), columns)
    return targets


def _lines(panel: Panel, rows: list[range], spaced: bool) -> list[tuple[range, bool]]:
    """The cards of each line, and whether it is their headings that it shows."""
    lines: list[tuple[range, bool]] = []
    for row in rows:
        if any(_card(panel, at).heading for at in row):
            lines += [(range(0), True)] * (spaced and bool(lines)) + [(row, True)]
        lines.append((row, False))
    return lines


def _card(panel: Panel, index: int) -> Card:
    card = panel.items[index].widget
    assert isinstance(card, Card)
    return card


def _draw_card(grid: CharGrid, panel: Panel, index: int, x: int, y: int, width: int) -> None:
    is_chosen, cover = index == panel.selected, _card(panel, index).cover
    if emblem := cover and _emblem(cover):
        draw_sprites(grid, [emblem], Cells(x + 1, y, 1, 1))
    words = f" {fit(panel.items[index].label, width - 4)}".ljust(width - 3)
    grid.write(x + 3, y, words, grid.theme.accent if is_chosen else grid.theme.plain, inverse=is_chosen)


@lru_cache(maxsize=64)
def _emblem(cover: Cover) -> Sprite | None:
    """A terminal has room for one cell of the picture: the rarest thing, and of those the topmost."""
    sprites = [each for each in cover.sprites if glyph_of(each.art)[0].text]
    counts = Counter(each.art.shape for each in sprites)
    rarest = min(reversed(sprites), key=lambda each: counts[each.art.shape], default=None)
    return rarest and Sprite(0, 0, 0, rarest.art._replace(height=0.0, dim=False))
