"""Where the parts of a game go on a touch screen. The board takes all that the buttons leave it."""

import math
from functools import lru_cache
from typing import NamedTuple

from ecs_games.frontends.shared import gauges
from ecs_games.frontends.shared.dialogue import log_height
from ecs_games.frontends.shared.frame import Rect
from ecs_games.frontends.shared.layout import DOTS_PER_FINGER
from ecs_games.frontends.web.buttons import TARGET, Deck, place_buttons
from ecs_games.scene.scene import Scene
from ecs_games.shell.input.touch import Control, Touch

# In fingers: the width of a column of figures such as the next pieces, and of the gauges beside the board.
_FIGURES, _GAUGES = 1.15, 2.3
_LARGEST_CELL = 4


class Plan(NamedTuple):
    """Where the parts of a game go. It never depends on their words, so the board holds still."""

    deck: Deck
    board: Rect
    cell: float
    gauges: Rect
    dot: float
    """The size of one dot of the gauges' font."""
    figures: tuple[Rect, ...]
    """One column for all the gauges that have figures, or one for the first and one for the rest."""
    title: Rect | None
    log: Rect
    spare: tuple[Rect, ...]
    """Where a hint may go, best first."""


class _Shape(NamedTuple):
    """All that a plan needs to know of a game."""

    columns: int
    rows: int
    headroom: int
    whole_from: float
    """If its cells would be smaller than this, it is zoomed in and fills all the room that there is."""
    words: int
    letters: int
    figures: int
    log: int


def plan_for(scene: Scene, touch: Touch, whole: Rect, finger: int) -> Plan:
    view = touch.view
    words, figures = gauges.words_and_figures(scene.gauges)
    columns, rows = (view.bounds or whole)[2:] if view else scene.shown[2:]
    shape = _Shape(
        columns,
        rows,
        0 if view else scene.headroom,
        (view.whole_from * finger / TARGET if view.bounds else math.inf) if view else 0,
        len(words),
        gauges.most_letters(words),
        len(figures),
        log_height(scene.log, log_scale(whole, finger)),
    )
    return _best_plan(shape, touch.controls, whole, finger)


@lru_cache(maxsize=4)
def _best_plan(shape: _Shape, controls: tuple[Control, ...], whole: Rect, finger: int) -> Plan:
    """A wide board on a tablet is larger with the buttons below it, even when that lies on its side."""
    size = size_of_words(whole, finger)
    below = _upright(shape, place_buttons(controls, whole, finger, beside=False), whole, size)
    if whole.height >= whole.width:
        return below
    beside = _sideways(shape, place_buttons(controls, whole, finger, beside=True), whole, size)
    areas = [plan.board.width * plan.board.height for plan in (below, beside)]
    return below if areas[0] > 1.1 * areas[1] else beside


def size_of_words(whole: Rect, finger: int) -> int:
    """What stands for a finger in the measures of gauges and hints. It grows on a tablet."""
    return min(max(min(whole[2:]) // 12, finger), finger * 7 // 5)


def log_scale(whole: Rect, finger: int) -> float:
    """On the smallest screens its words give way to the board."""
    return size_of_words(whole, finger) / TARGET * (1.25 if max(whole[2:]) >= 14 * finger else 1)


def rim_for(finger: int) -> int:
    return max(finger // 22, 2)


class _Fit(NamedTuple):
    board: Rect
    cell: float
    figures: tuple[Rect, ...]


def _fit(shape: _Shape, area: Rect, finger: int) -> _Fit:
    """The board in the middle of the area, with the columns of figures beside it."""
    rim, side = rim_for(finger), round(_FIGURES * finger)

    def cell_with(sides: int) -> float:
        across = max(area.width - 2 * rim - sides * side, 1) / shape.columns
        down = max(area.height - 2 * rim, 1) / (shape.rows + shape.headroom)
        cell = min(across, down, _LARGEST_CELL * finger)
        return int(cell) or cell

    sides = min(shape.figures, 2 if cell_with(2) == cell_with(1) else 1)
    cell, room = cell_with(sides), area.grown(-rim)
    room = Rect(room.x + side * (sides == 2), room.y, max(room.width - sides * side, 1), max(room.height, 1))
    width, height, above = (round(cell * each) for each in (shape.columns, shape.rows, shape.headroom))
    board = centred(room, width, height + above)
    board = room if cell < shape.whole_from else board._replace(y=board.y + above, height=height)
    # Two columns grow into whatever the board has left.
    side = min(side + (room.width - board.width) // 2, side * 3 // 2) if sides == 2 else side
    right, left = (board._replace(x=x, width=side) for x in (board.right + rim, board.x - rim - side))
    return _Fit(board, cell, (left, right)[2 - sides :])


def centred(area: Rect, width: int, height: int) -> Rect:
    return Rect(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)


def _upright(shape: _Shape, deck: Deck, whole: Rect, finger: int) -> Plan:
    """The gauges have a row above the board. They move in among the buttons where that gives a larger board."""
    dot, gap = finger / DOTS_PER_FINGER, finger // 8
    free = deck.free._replace(height=max(deck.free.height - shape.log, 1))
    large = dot * min(max(whole.width / finger / 7, 1), 1.3)
    row = gauges.tiles_height(shape.words, shape.letters, free.width, large) + gap
    fit, larger = (
        _fit(shape, free._replace(y=free.y + row, height=free.height - row), finger),
        _fit(shape, free, finger),
    )
    nooks = [
        each
        for each in (deck.bar, deck.corner)
        if each and gauges.tiles_height(shape.words, shape.letters, each.width, dot) <= each.height
    ]
    if nooks and (larger.cell > fit.cell or fit.cell < shape.whole_from):
        fit, tiles = larger, nooks[0]
    else:
        top = fit.board.y - round(fit.cell * shape.headroom)
        tiles, dot = Rect(free.x, top - row, free.width, row - gap), large
    log = Rect(free.x + gap, fit.board.bottom + rim_for(finger), free.width - 2 * gap, shape.log)
    below = Rect(log.x, log.bottom, log.width, deck.free.bottom - log.bottom)
    title = None if tiles == deck.bar else deck.bar
    return Plan(deck, fit.board, fit.cell, tiles, dot, fit.figures, title, log, (below,))


def _sideways(shape: _Shape, deck: Deck, whole: Rect, finger: int) -> Plan:
    """The board has the whole height. The gauges are on its right, above the buttons."""
    dot, gap = finger / DOTS_PER_FINGER, finger // 6
    left, right = deck.free.x, min(deck.free.right, whole.right - round(_GAUGES * finger))
    area = Rect(left + gap // 2, whole.y, right - left - gap, whole.height)
    margin = max(area.x - whole.x, whole.right - area.right)
    # It is in the middle of the screen, unless it can be larger elsewhere.
    fit, widest = (
        _fit(shape, whole._replace(x=whole.x + margin, width=whole.width - 2 * margin), finger),
        _fit(shape, area, finger),
    )
    if (widest.board.width, len(widest.figures)) > (fit.board.width, len(fit.figures)):
        fit = widest
    taken = (fit.board, *fit.figures)
    start, end = min(each.x for each in taken) - gap, max(each.right for each in taken) + gap
    top = min(fit.board.y - round(fit.cell * shape.headroom), whole.height // 4)
    column = Rect(end, top, min(whole.right - gap - end, 5 * finger), whole.bottom - gap - top)
    beside = _clear_of_buttons(column, deck)

    def height_at(dot: float) -> int:
        return gauges.tiles_height(shape.words, shape.letters, beside.width, dot)

    dot *= 1.3 if height_at(1.3 * dot) <= beside.height // 2 else 1 if height_at(dot) <= beside.height else 0.8
    tiles = beside._replace(height=height_at(dot))
    under = beside._replace(y=tiles.bottom + gap, height=beside.height - tiles.height - gap)
    other = _clear_of_buttons(Rect(whole.x + gap, whole.y + gap, start - whole.x - gap, whole.height), deck)
    last = max((each.rect for each in deck.buttons if each.control.place == "bar"), key=lambda rect: rect.x)
    title = last._replace(x=last.right, width=start - last.right)
    spare = (other,) if shape.log else (under, other)
    return Plan(deck, fit.board, fit.cell, tiles, dot, fit.figures, title, under, spare)


def _clear_of_buttons(area: Rect, deck: Deck) -> Rect:
    """The part of a column that is below the bar, and above the other buttons."""
    inside = [each for each in deck.buttons if each.rect.within(area)]
    top = max([area.y, *(each.rect.bottom for each in inside if each.control.place == "bar")])
    bottom = min([area.bottom, *(each.rect.y for each in inside if each.control.place != "bar")])
    return Rect(area.x, top, max(area.width, 1), max(bottom - top, 1))
