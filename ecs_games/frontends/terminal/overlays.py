"""Draw overlays in half blocks. Each is a square pixel, and there are two by two of them to a small cell."""

import math
from collections.abc import Iterator

from ecs_games.frontends.shared.columns import spread
from ecs_games.frontends.shared.overlays import OVERHANG, drawable
from ecs_games.frontends.terminal.cells import Cells
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.scene.scene import Circle, Label, Rectangle, Scene, Segment

Span = tuple[int, float, float]
"""A row of pixels, and where in it something begins and ends."""
_FAINTEST = 0.3


def draw_overlays(grid: CharGrid, scene: Scene, cells: Cells) -> None:
    left, top, across, down = cells.left, 2 * cells.top, cells.columns, 2 * cells.rows
    beyond = 0 if scene.view else 2 * OVERHANG
    columns = range(left - beyond, left + across * scene.width + beyond)
    rows = range(top - beyond, top + down * scene.height + beyond)
    x0, y0 = left - across * scene.origin[0], top - down * scene.origin[1]
    for overlay in drawable(scene):
        color = grid.theme.color(overlay.color)
        match overlay:
            case Rectangle(x, y, width, height):
                spans = _rectangle(x0 + across * x, y0 + down * y, across * width, down * height, rows)
            case Segment(x1, y1, x2, y2, width=width):
                ends = (x0 + across * x1, y0 + down * y1, x0 + across * x2, y0 + down * y2)
                spans = _segment(*ends, down * width, rows)
            case Circle(x, y, radius):
                spans = _circle(x0 + across * x, y0 + down * y, down * radius, rows)
            case Label(x, y, words):
                text = spread(words)
                first, row = math.floor(x0 + across * x - len(text) / 2 + 0.5), math.floor(y0 + down * y)
                if row in rows:
                    shown = text[max(columns.start - first, 0) : max(columns.stop - first, 0)]
                    grid.write(max(first, columns.start), row // 2, shown, color)
                continue
        for row, start, end in spans:
            for column in _within(math.floor(start), math.ceil(end), columns):
                # A pixel that is partly covered is dimmer, so that a short bar has many lengths.
                share = min(end, column + 1) - max(start, column)
                if share >= _FAINTEST or column <= (start + end) / 2 < column + 1:
                    grid.paint_half(column, row, color, max(share, _FAINTEST))


def _within(start: int, stop: int, limits: range) -> range:
    return range(max(start, limits.start), min(stop, limits.stop))


def _nearest(start: float, end: float) -> tuple[int, int]:
    """The pixels that are mostly between these, or else the one that holds their middle."""
    first, stop = math.floor(start + 0.5), math.floor(end + 0.5)
    middle = math.floor((start + end) / 2)
    return (first, stop) if first < stop else (middle, middle + 1)


def _rectangle(x: float, y: float, width: float, height: float, rows: range) -> Iterator[Span]:
    for row in _within(*_nearest(y, y + height), rows):
        yield row, x, x + width


def _circle(x: float, y: float, radius: float, rows: range) -> Iterator[Span]:
    for row in _within(*_nearest(y - radius, y + radius), rows):
        half = math.sqrt(max(radius**2 - (row + 0.5 - y) ** 2, 0))
        yield row, *_nearest(x - half, x + half)


def _segment(x1: float, y1: float, x2: float, y2: float, width: float, rows: range) -> Iterator[Span]:
    """What a square brush leaves as it is drawn from one end to the other."""
    spread = max(width - 1, 0) / 2
    for row in _within(*_nearest(min(y1, y2) - width / 2, max(y1, y2) + width / 2), rows):
        edges = (row - spread, row + 1 + spread)
        shares = [min(max((edge - y1) / (y2 - y1), 0), 1) for edge in edges] if y1 != y2 else [0, 1]
        start, end = sorted(x1 + (x2 - x1) * share for share in shares)
        yield row, *_nearest(start - spread, end + spread)
