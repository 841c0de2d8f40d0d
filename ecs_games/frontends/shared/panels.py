"""Lay out a panel: a title, some lines, and items to choose from."""

from functools import lru_cache
from typing import NamedTuple

from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.frame import Quad, Rect, card, figure, rounded, text, text_width
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.wording import fit, rows_of, window_around, wrap_lines
from ecs_games.shell.screen import Line, Panel

_PADDING, _ITEM, _GAP, _TITLE = 9, 15, 5, 22
_TIGHT_ITEM = 12


class LaidOut(NamedTuple):
    rect: Rect
    quads: list[Quad]
    items: list[tuple[Rect, int]]


def natural_width(panel: Panel, unit: int) -> int:
    return (panel.columns * ADVANCE + 2 * _PADDING) * unit


def _height(panel: Panel, lines: int, items: int, notes: int, pitch: int = _ITEM) -> int:
    gaps = max(bool(lines) + bool(items) + bool(notes) - 1, 0) * _GAP
    return 2 * _PADDING - 2 + bool(panel.title) * _TITLE + (lines + notes) * LINE + items * pitch + gaps


@lru_cache(maxsize=4)
def lay_out_panel(
    panel: Panel, area: Rect, unit: int, theme: Theme, finger: int = 0, top: float = 0.5
) -> LaidOut:
    """In the middle of the area, or with `top` of 0 or 1 at its top or bottom. The text shrinks to fit."""
    while True:
        width = min(natural_width(panel, unit), area.width)
        columns = max((width // unit - 2 * _PADDING + 1) // ADVANCE, 4)
        title, *more = rows_of(panel.title, columns)
        lines = [*(Line(row, "accent") for row in more), *wrap_lines(panel.lines, columns)]
        notes = wrap_lines(panel.notes, columns)
        room = area.height // unit
        if unit == 1 or (
            columns >= min(26, panel.columns)
            and _height(panel, len(lines), min(len(panel.items), 5), len(notes)) <= room
        ):
            break
        unit -= 1
    is_crowded = _height(panel, len(lines), len(panel.items), len(notes)) > room
    pitch = _TIGHT_ITEM if is_crowded and not any(item.icon for item in panel.items) else _ITEM
    pitch = max(pitch, -(-finger // unit))
    spare = room - _height(panel, len(lines), 1, len(notes), pitch)
    shown = window_around(panel.selected, len(panel.items), max(1 + spare // pitch, 3))
    while (lines or notes) and _height(panel, len(lines), len(shown), len(notes), pitch) > room:
        cut = notes or lines
        cut[-2:] = [Line("...", "dim")] * (len(cut) > 1)
    height = _height(panel, len(lines), len(shown), len(notes), pitch) * unit
    rect = Rect(area.x + (area.width - width) // 2, area.y + round((area.height - height) * top), width, height)
    inner = rect.grown(-_PADDING * unit)
    quads = list(card(rect, unit, theme.panel, theme))
    y = inner.y
    if panel.title:
        scale = next((s for s in range(2 * unit, unit, -1) if text_width(panel.title, s) <= inner.width), unit)
        align = 0.5 if panel.place == "over" else 0.0
        quads += text(title, inner.x + round(inner.width * align), y, scale, theme.accent, align)
        y += (LINE if more else _TITLE) * unit
    y = _write(quads, lines, inner, y, unit, theme)
    items = []
    for index in shown:
        row = Rect(inner.x - 4 * unit, y, inner.width + 8 * unit, (pitch - 1) * unit)
        goes_on = (index == shown[0] and index > 0) or (index == shown[-1] and index < len(panel.items) - 1)
        quads += _item(panel, index, row, columns, goes_on, unit, theme)
        items.append((row._replace(height=pitch * unit), index))
        y += pitch * unit
    _write(quads, notes, inner, y + (_GAP + 1) * unit * bool(items), unit, theme)
    return LaidOut(rect, quads, items)


def _write(quads: list[Quad], lines: list[Line], inner: Rect, y: int, unit: int, theme: Theme) -> int:
    for line in lines:
        quads += text(line.text, inner.x, y, unit, theme.tone(line.tone))
        quads += text(line.value, inner.right, y, unit, theme.tone(line.tone), 1.0)
        y += LINE * unit
    return y + _GAP * unit * bool(lines)


def _item(panel: Panel, index: int, row: Rect, columns: int, more: bool, unit: int, theme: Theme) -> list[Quad]:
    item, chosen = panel.items[index], index == panel.selected
    quads = list(rounded(row, 2 * unit, theme.accent)) if chosen else []
    left, y = row.x + 4 * unit, row.y + (row.height - 7 * unit) // 2
    if any(each.icon for each in panel.items):
        plate = Rect(row.x + unit, row.y + unit, 12 * unit, 12 * unit)
        quads += rounded(plate, 2 * unit, theme.board)
        quads += [figure(item.icon, plate.x + unit, plate.y + unit, 10 * unit, theme)] if item.icon else []
        left, columns = left + 12 * unit, columns - 2
    value = "..." if more and not chosen else fit(item.value, max(columns - min(len(item.label), 12) - 1, 3))
    label = fit(item.label, columns - len(value) - bool(value))
    quads += text(label, left, y, unit, theme.panel if chosen else theme.plain)
    return [*quads, *text(value, row.right - 4 * unit, y, unit, theme.panel if chosen else theme.dim, 1.0)]
