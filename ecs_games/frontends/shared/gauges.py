"""Lay out the HUD: in a bar above the board, in columns beside it, or as small tiles on a touch screen."""

import textwrap
from functools import lru_cache

from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.frame import Quad, Rect, card, figure, rounded, text, text_width
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.widgets import label
from ecs_games.frontends.shared.wording import rows_of
from ecs_games.scene.hud.bars import filled
from ecs_games.scene.scene import Gauge, Sprite

# All in units, the size of one pixel of the smallest text.
COLUMN_WIDTH = 80
_BAR_ROW, _BAR_ITEM = 27, 46
_WORDS_HEIGHT, _FIGURE_HEIGHT = 37, 34
_TILE_ROW, _TILE_LABEL, _TILE_VALUE = 27, 0.8, 1.4


def bar_height(gauges: tuple[Gauge, ...], width: int, unit: int) -> int:
    return -(-len(gauges) // _per_row(gauges, width, unit)) * _BAR_ROW * unit if gauges else 0


def _per_row(gauges: tuple[Gauge, ...], width: int, unit: int) -> int:
    widest = max([_BAR_ITEM, *(_letters(gauge) * ADVANCE + 4 for gauge in gauges)])
    rows = -(-len(gauges) // max(width // (widest * unit), 1))
    return max(-(-len(gauges) // max(rows, 1)), 1)


def _letters(gauge: Gauge) -> int:
    """A number changes too often to have a say in the layout."""
    return max(len(gauge.label), len(gauge.text) if not gauge.label or " " in gauge.text else 0)


@lru_cache(maxsize=4)
def bar(gauges: tuple[Gauge, ...], area: Rect, unit: int, theme: Theme) -> list[Quad]:
    quads: list[Quad] = []
    per_row = _per_row(gauges, area.width, unit)
    width = area.width // per_row
    for at, gauge in enumerate(gauges):
        x, y = area.x + at % per_row * width + width // 2, area.y + at // per_row * _BAR_ROW * unit
        quads += text(gauge.label, x, y, unit, theme.dim, 0.5)
        value = Rect(
            x - width // 2, y + (10 if any(each.label for each in gauges) else 6) * unit, width, 12 * unit
        )
        if gauge.slots:
            quads += _figure(gauge.figures[0], value, 6 * unit, theme) if gauge.figures else []
        else:
            quads += _value(gauge, value, unit * 3 // 2, unit, theme, 0.5)
    return quads


def column_height(gauges: tuple[Gauge, ...]) -> int:
    return sum(23 + gauge.slots * _FIGURE_HEIGHT if gauge.slots else _WORDS_HEIGHT for gauge in gauges)


def split(gauges: tuple[Gauge, ...]) -> tuple[tuple[Gauge, ...], tuple[Gauge, ...]]:
    """Into a left and a right column that are as short as they can be."""
    halves = [(gauges[:at], gauges[at:]) for at in range(len(gauges), -1, -1)]
    return min(halves, key=lambda pair: max(map(column_height, pair)))


@lru_cache(maxsize=8)
def column(gauges: tuple[Gauge, ...], area: Rect, unit: int, theme: Theme, align: float) -> list[Quad]:
    quads: list[Quad] = []
    x, y = area.x + round(area.width * align), area.y
    for gauge in gauges:
        quads += text(gauge.label, x, y, unit, theme.dim, align)
        if gauge.slots:
            width, height = 62 * unit, _FIGURE_HEIGHT * unit
            box = Rect(x - round(width * align), y + 11 * unit, width, gauge.slots * height + 2 * unit)
            quads += card(box, unit, theme.board, theme)
            for at, sprites in enumerate(gauge.figures):
                slot = Rect(box.x, box.y + unit + at * height, width, height).grown(-3 * unit)
                quads += _figure(sprites, slot, 13 * unit, theme)
        elif not gauge.label and " " in gauge.text:
            # A sentence takes the heading's room too.
            rows = textwrap.wrap(gauge.text, max(len(gauge.text) // 2 + 1, 8), break_long_words=False)
            for at, row in enumerate(rows):
                line = Rect(area.x, y + at * 26 * unit // max(len(rows), 2), area.width, 14 * unit)
                scale = unit * 3 // 2 if len(rows) < 3 else unit
                quads += _value(Gauge("", row), line, scale, unit, theme, align)
        else:
            line = Rect(area.x, y + 11 * unit, area.width, 14 * unit)
            quads += _value(gauge, line, 2 * unit, unit, theme, align)
        y += column_height((gauge,)) * unit
    return quads


def words_and_figures(gauges: tuple[Gauge, ...]) -> tuple[tuple[Gauge, ...], tuple[Gauge, ...]]:
    return tuple(each for each in gauges if not each.slots), tuple(each for each in gauges if each.slots)


def most_letters(gauges: tuple[Gauge, ...]) -> int:
    """A sentence counts as twelve, since it changes during play."""
    return max((len(each.label) or 12 for each in gauges), default=0)


def _tiles_per_row(count: int, letters: int, width: int, dot: float) -> int:
    fitting = max(int(width / dot / (max(letters, 7) * ADVANCE * _TILE_LABEL + 5)), 1)
    return max(-(-count // max(-(-count // fitting), 1)), 1)


def tiles_height(count: int, letters: int, width: int, dot: float) -> int:
    return round(-(-count // _tiles_per_row(count, letters, width, dot)) * _TILE_ROW * dot)


@lru_cache(maxsize=4)
def tiles(gauges: tuple[Gauge, ...], area: Rect, dot: float, theme: Theme) -> list[Quad]:
    """`dot` is the size of a pixel of text, like a unit, but need not be a whole number."""
    letters, unit, quads = most_letters(gauges), max(round(dot), 1), list[Quad]()
    per_row = _tiles_per_row(len(gauges), letters, area.width, dot)
    width = min(area.width // per_row, round(max(letters * ADVANCE * _TILE_VALUE, 70) * dot))
    left = area.x + (area.width - width * per_row) // 2
    top = area.y + (area.height - tiles_height(len(gauges), letters, area.width, dot)) // 2
    for at, gauge in enumerate(gauges):
        x, y = left + at % per_row * width, top + (at // per_row * _TILE_ROW + 3) * dot
        quads += text(gauge.label, x + width // 2, round(y), max(dot * _TILE_LABEL, 1), theme.dim, 0.5)
        value = Rect(x + unit, round(y + (9 if gauge.label else 5) * dot), width - 2 * unit, round(11 * dot))
        if gauge.bar or gauge.icons:
            quads += _value(gauge, value, unit, unit, theme, 0.5)
        else:
            scale = min(dot * _TILE_VALUE, value.width / max(text_width(gauge.text, 1), 1))
            quads += label(gauge.text, value, scale, theme.plain, 0.5)
    return quads


@lru_cache(maxsize=4)
def figure_column(gauges: tuple[Gauge, ...], area: Rect, dot: float, theme: Theme) -> list[Quad]:
    """Narrow boxes of figures, one under another."""
    area, unit, quads = area.grown(-round(2 * dot)), max(round(dot), 1), list[Quad]()
    heading, slots = round(12 * dot), sum(each.slots for each in gauges)
    y, height = area.y, min(area.width * 4 // 5, (area.height - 2 * heading * len(gauges)) // max(slots, 1))
    for gauge in gauges:
        quads += label(gauge.label, area._replace(y=y, height=heading), dot * _TILE_LABEL, theme.dim, 0.5)
        box = area._replace(y=y + heading, height=gauge.slots * height)
        quads += card(box, unit, theme.board, theme)
        for at, sprites in enumerate(gauge.figures):
            slot = box._replace(y=box.y + at * height, height=height).grown(-2 * unit)
            quads += _figure(sprites, slot, slot.width // 4, theme)
        y = box.bottom + heading // 2
    return quads


def _value(gauge: Gauge, area: Rect, scale: int, unit: int, theme: Theme, align: float) -> list[Quad]:
    x = area.x + round(area.width * align)
    if gauge.bar:
        return _bar(gauge, *gauge.bar, area, unit, theme, align)
    if gauge.icons:
        side = min(area.height, area.width // len(gauge.icons) - unit)
        left = x - round(len(gauge.icons) * (side + unit) * align)
        return [
            figure(icon, left + at * (side + unit), area.y, side, theme) for at, icon in enumerate(gauge.icons)
        ]
    while scale > 1 and text_width(gauge.text, scale) > area.width - 2 * unit:
        scale -= 1
    rows = rows_of(gauge.text, max(area.width // ADVANCE, 4))
    return [
        q for at, row in enumerate(rows) for q in text(row, x, area.y + at * LINE, scale, theme.plain, align)
    ]


def _bar(
    gauge: Gauge, value: int, full: int, color: str, area: Rect, unit: int, theme: Theme, align: float
) -> list[Quad]:
    width = min(area.width - 4 * unit, COLUMN_WIDTH * unit)
    box = Rect(area.x + round((area.width - width) * align), area.y, width, 11 * unit)
    part = box._replace(width=filled(value, full, width))
    words = text(gauge.text, box.x + width // 2, box.y + 2 * unit, unit, theme.plain, 0.5)
    return [*rounded(box, 2 * unit, theme.edge), *rounded(part, 2 * unit, theme.color(color), 215), *words]


def _figure(sprites: tuple[Sprite, ...], area: Rect, largest: int, theme: Theme) -> list[Quad]:
    xs, ys = [int(sprite.x) for sprite in sprites], [int(sprite.y) for sprite in sprites]
    columns, rows = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    cell = max(min(largest, area.width // columns, area.height // rows), 1)
    left = area.x + (area.width - columns * cell) // 2 - min(xs) * cell
    top = area.y + (area.height - rows * cell) // 2 - min(ys) * cell
    return [figure(s.art, left + int(s.x) * cell, top + int(s.y) * cell, cell, theme) for s in sprites]
