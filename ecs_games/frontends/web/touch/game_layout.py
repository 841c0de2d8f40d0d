"""Work out where the parts of a game go on a touch screen. The board takes all that the buttons leave."""

import math
from functools import lru_cache
from typing import NamedTuple

from ecs_games.frontends.shared import gauges
from ecs_games.frontends.shared.dialogue import log_height
from ecs_games.frontends.shared.frame import Rect
from ecs_games.frontends.shared.layout import DOTS_PER_FINGER
from ecs_games.frontends.web.touch.button_layout import TARGET, ButtonLayout, place_buttons
from ecs_games.scene.scene import Scene
from ecs_games.shell.input.touch import Control, Touch

# These are in fingers.
_FIGURES_WIDTH = 1.15
"""Of a column of figures, such as the next pieces."""
_NARROWEST_GAUGES, _WIDEST_GAUGES = 2.3, 5
"""Of the column of gauges beside the board."""
_LARGEST_CELL = 4
_PHONE_WIDTH, _PHONE_HEIGHT, _TABLET_WIDTH = 7, 14, 12
"""Words grow on screens that are larger than these."""

_LARGER_WORDS, _SMALLER_WORDS = 1.3, 0.8
_MUCH_LARGER = 1.1


class GameLayout(NamedTuple):
    """Where the parts of a game go. It never depends on their words, so the board holds still."""

    buttons: ButtonLayout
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
    """All that the layout depends on."""

    columns: int
    rows: int
    headroom: int
    whole_from: float
    """If its cells would be smaller than this, it is zoomed in and fills all the room that there is."""
    words: int
    """How many gauges are only words."""
    letters: int
    """In the longest of those."""
    figures: int
    """How many gauges are pictures."""
    log: int
    """The height of the message log."""


def game_layout(scene: Scene, touch: Touch, whole: Rect, finger: int) -> GameLayout:
    view = touch.view
    words, figures = gauges.words_and_figures(scene.gauges)
    if view:
        # An endless board has no bounds, and is never shown whole.
        size, headroom = view.bounds or whole, 0
        whole_from = view.whole_from * finger / TARGET if view.bounds else math.inf
    else:
        size, headroom, whole_from = scene.shown, scene.headroom, 0
    letters, log = gauges.most_letters(words), log_height(scene.log, log_scale(whole, finger))
    shape = _Shape(size.width, size.height, headroom, whole_from, len(words), letters, len(figures), log)
    return _best_layout(shape, touch.controls, whole, finger)


@lru_cache(maxsize=4)
def _best_layout(shape: _Shape, controls: tuple[Control, ...], whole: Rect, finger: int) -> GameLayout:
    """A wide board on a tablet is larger with the buttons below it, even when the tablet lies on its side."""
    size = size_of_words(whole, finger)
    below = _upright(shape, place_buttons(controls, whole, finger, beside=False), whole, size)
    if whole.height >= whole.width:
        return below
    beside = _sideways(shape, place_buttons(controls, whole, finger, beside=True), whole, size)
    areas = [layout.board.width * layout.board.height for layout in (below, beside)]
    return below if areas[0] > _MUCH_LARGER * areas[1] else beside


def size_of_words(whole: Rect, finger: int) -> int:
    """The unit by which gauges and hints are sized: a finger on a phone, and up to 1.4 on a tablet."""
    return min(max(min(whole[2:]) // _TABLET_WIDTH, finger), finger * 7 // 5)


def log_scale(whole: Rect, finger: int) -> float:
    """The size of the message log's font. On a small screen it is smaller, to leave room for the board."""
    return size_of_words(whole, finger) / TARGET * (1.25 if max(whole[2:]) >= _PHONE_HEIGHT * finger else 1)


def rim_for(finger: int) -> int:
    """The width of the board's border: two CSS pixels."""
    return max(2 * finger // TARGET, 2)


class _Fit(NamedTuple):
    board: Rect
    cell: float
    figures: tuple[Rect, ...]


def _fit(shape: _Shape, area: Rect, finger: int) -> _Fit:
    """The board in the middle of the area, with the columns of figures beside it."""
    rim, side = rim_for(finger), round(_FIGURES_WIDTH * finger)

    def cell_with(sides: int) -> float:
        across = max(area.width - 2 * rim - sides * side, 1) / shape.columns
        down = max(area.height - 2 * rim, 1) / (shape.rows + shape.headroom)
        cell = min(across, down, _LARGEST_CELL * finger)
        return int(cell) or cell

    # Figures take a column on each side of the board, unless that would make the board smaller.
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


def _upright(shape: _Shape, buttons: ButtonLayout, whole: Rect, finger: int) -> GameLayout:
    """The gauges have a row above the board. They move in among the buttons where that gives a larger board."""
    dot, gap = finger / DOTS_PER_FINGER, finger // 8
    free = buttons.free._replace(height=max(buttons.free.height - shape.log, 1))
    large = dot * min(max(whole.width / finger / _PHONE_WIDTH, 1), _LARGER_WORDS)
    row = gauges.tiles_height(shape.words, shape.letters, free.width, large) + gap
    fit = _fit(shape, free._replace(y=free.y + row, height=free.height - row), finger)
    larger = _fit(shape, free, finger)
    gaps = [
        each
        for each in (buttons.bar, buttons.corner)
        if each and gauges.tiles_height(shape.words, shape.letters, each.width, dot) <= each.height
    ]
    if gaps and (larger.cell > fit.cell or fit.cell < shape.whole_from):
        fit, tiles = larger, gaps[0]
    else:
        top = fit.board.y - round(fit.cell * shape.headroom)
        tiles, dot = Rect(free.x, top - row, free.width, row - gap), large
    log = Rect(free.x + gap, fit.board.bottom + rim_for(finger), free.width - 2 * gap, shape.log)
    below = Rect(log.x, log.bottom, log.width, buttons.free.bottom - log.bottom)
    title = None if tiles == buttons.bar else buttons.bar
    return GameLayout(buttons, fit.board, fit.cell, tiles, dot, fit.figures, title, log, (below,))


def _sideways(shape: _Shape, buttons: ButtonLayout, whole: Rect, finger: int) -> GameLayout:
    """The board has the whole height. The gauges are on its right, above the buttons."""
    dot, gap = finger / DOTS_PER_FINGER, finger // 6
    left, right = buttons.free.x, min(buttons.free.right, whole.right - round(_NARROWEST_GAUGES * finger))
    area = Rect(left + gap // 2, whole.y, right - left - gap, whole.height)
    margin = max(area.x - whole.x, whole.right - area.right)
    # It is in the middle of the screen, unless it can be larger elsewhere.
    fit = _fit(shape, whole._replace(x=whole.x + margin, width=whole.width - 2 * margin), finger)
    widest = _fit(shape, area, finger)
    if (widest.board.width, len(widest.figures)) > (fit.board.width, len(fit.figures)):
        fit = widest
    taken = (fit.board, *fit.figures)
    start, end = min(each.x for each in taken) - gap, max(each.right for each in taken) + gap
    top = min(fit.board.y - round(fit.cell * shape.headroom), whole.height // 4)
    column = Rect(end, top, min(whole.right - gap - end, _WIDEST_GAUGES * finger), whole.bottom - gap - top)
    beside = _clear_of_buttons(column, buttons)

    def height_at(dot: float) -> int:
        return gauges.tiles_height(shape.words, shape.letters, beside.width, dot)

    if height_at(_LARGER_WORDS * dot) <= beside.height // 2:
        dot *= _LARGER_WORDS
    elif height_at(dot) > beside.height:
        dot *= _SMALLER_WORDS
    tiles = beside._replace(height=height_at(dot))
    under = beside._replace(y=tiles.bottom + gap, height=beside.height - tiles.height - gap)
    other = _clear_of_buttons(Rect(whole.x + gap, whole.y + gap, start - whole.x - gap, whole.height), buttons)
    last = max((each.rect for each in buttons.buttons if each.control.place == "bar"), key=lambda rect: rect.x)
    title = last._replace(x=last.right, width=start - last.right)
    spare = (other,) if shape.log else (under, other)
    return GameLayout(buttons, fit.board, fit.cell, tiles, dot, fit.figures, title, under, spare)


def _clear_of_buttons(area: Rect, buttons: ButtonLayout) -> Rect:
    """The part of a column that is below the bar, and above the other buttons."""
    inside = [each for each in buttons.buttons if each.rect.within(area)]
    top = max([area.y, *(each.rect.bottom for each in inside if each.control.place == "bar")])
    bottom = min([area.bottom, *(each.rect.y for each in inside if each.control.place != "bar")])
    return Rect(area.x, top, max(area.width, 1), max(bottom - top, 1))
