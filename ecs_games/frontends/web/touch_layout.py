"""Lay out a Screen for fingers. The buttons take the edges, the board all that it can, and words the rest."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ecs_games.frontends.shared import gauges
from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.board import draw_board
from ecs_games.frontends.shared.frame import BoardView, Frame, Quad, Rect, rounded, text, text_width
from ecs_games.frontends.shared.layout import DOTS_PER_FINGER, VEIL, lay_out, unit_for
from ecs_games.frontends.shared.reading import log_height, message_log, speech_box
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.widgets import label
from ecs_games.frontends.shared.wording import wrap_hint
from ecs_games.frontends.web.buttons import TARGET, Deck
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.scene.scene import Gauge, Scene
from ecs_games.shell.screen import Screen

# In fingers: the width of a column of figures such as the next pieces, and of the gauges beside the board.
_FIGURES, _GAUGES = 1.15, 2.3
_LARGEST_CELL = 4


class Plan(NamedTuple):
    """Where the parts of a game go. It never depends on their words, so the board holds still."""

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


def plan_for(scene: Scene, view: FreeView | None, deck: Deck, whole: Rect, finger: int) -> Plan:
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
        log_height(scene.log, _log_scale(whole, finger)),
    )
    return (_upright if deck.bar else _sideways)(shape, deck, whole, finger)


def _log_scale(whole: Rect, finger: int) -> float:
    """On the smallest screens its words give way to the board."""
    return finger / TARGET * (1.25 if max(whole[2:]) >= 14 * finger else 1)


def _rim(finger: int) -> int:
    return max(finger // 22, 2)


class _Fit(NamedTuple):
    board: Rect
    cell: float
    figures: tuple[Rect, ...]


def _fit(shape: _Shape, area: Rect, finger: int) -> _Fit:
    """The board in the middle of the area, with the columns of figures beside it."""
    rim, side = _rim(finger), round(_FIGURES * finger)

    def cell_with(sides: int) -> float:
        across = max(area.width - 2 * rim - sides * side, 1) / shape.columns
        down = max(area.height - 2 * rim, 1) / (shape.rows + shape.headroom)
        cell = min(across, down, _LARGEST_CELL * finger)
        return int(cell) or cell

    sides = min(shape.figures, 2 if cell_with(2) == cell_with(1) else 1)
    cell, room = cell_with(sides), area.grown(-rim)
    room = Rect(room.x + side * (sides == 2), room.y, max(room.width - sides * side, 1), max(room.height, 1))
    width, height, above = (round(cell * each) for each in (shape.columns, shape.rows, shape.headroom))
    board = _centred(room, width, height + above)
    board = room if cell < shape.whole_from else board._replace(y=board.y + above, height=height)
    # Two columns grow into whatever the board has left.
    side = min(side + (room.width - board.width) // 2, side * 3 // 2) if sides == 2 else side
    right, left = (board._replace(x=x, width=side) for x in (board.right + rim, board.x - rim - side))
    return _Fit(board, cell, (left, right)[2 - sides :])


def _centred(area: Rect, width: int, height: int) -> Rect:
    return Rect(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)


@lru_cache(maxsize=4)
def _upright(shape: _Shape, deck: Deck, whole: Rect, finger: int) -> Plan:
    """The gauges have a row above the board. They move in among the buttons where that gives a larger board."""
    dot, gap = finger / DOTS_PER_FINGER, finger // 8
    free = deck.free._replace(height=max(deck.free.height - shape.log, 1))
    large = dot * min(max(whole.width / finger / 7, 1), 1.6)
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
    log = Rect(free.x + gap, fit.board.bottom + _rim(finger), free.width - 2 * gap, shape.log)
    below = Rect(log.x, log.bottom, log.width, deck.free.bottom - log.bottom)
    title = None if tiles == deck.bar else deck.bar
    return Plan(fit.board, fit.cell, tiles, dot, fit.figures, title, log, (below,))


@lru_cache(maxsize=4)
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
    return Plan(fit.board, fit.cell, tiles, dot, fit.figures, title, under, spare)


def _clear_of_buttons(area: Rect, deck: Deck) -> Rect:
    """The part of a column that is below the bar, and above the other buttons."""
    inside = [each for each in deck.buttons if each.rect.within(area)]
    top = max([area.y, *(each.rect.bottom for each in inside if each.control.place == "bar")])
    bottom = min([area.bottom, *(each.rect.y for each in inside if each.control.place != "bar")])
    return Rect(area.x, top, max(area.width, 1), max(bottom - top, 1))


def lay_out_game(screen: Screen, plan: Plan, view: FreeView | None, frame: Frame, ratio: float) -> None:
    """Add a game's board, gauges and words to the frame."""
    scene, theme, finger = screen.scene, frame.theme, frame.finger
    assert scene
    unit, board, cell = unit_for(frame.width, frame.height, finger), plan.board, plan.cell
    if view:
        cell, shown = round(view.cell * ratio), scene.shown
        board = _centred(board, min(cell * shown.width, board.width), min(cell * shown.height, board.height))
    words, figures = gauges.words_and_figures(scene.gauges)
    around = [*gauges.tiles(words, plan.gauges, plan.dot, theme), *_figures(figures, plan, finger, theme)]
    if plan.title:
        around += _title(screen.title, plan.title, frame.width, finger, theme)
    shown_board = BoardView(scene, board, cell)
    draw_board(frame, screen, shown_board, unit, _rim(finger), around)
    if view and view.bounds and not view.is_whole:
        frame.layers.append(_signs_of_more(view, board, finger, theme))
    if scene.log.rows:
        frame.layers.append(
            message_log(scene.log, plan.log, _log_scale(Rect(0, 0, frame.width, frame.height), finger), theme)
        )
    if scene.speech:
        frame.layers.append(
            speech_box(scene.speech, shown_board, _room_for_speech(board, frame), unit, theme, True)
        )
    # Over a board of cells to be tapped, words are least in the way at its foot.
    over = (
        board._replace(y=board.bottom - finger * 3 // 2, height=finger * 3 // 2)
        if view
        else board._replace(y=board.y + board.height // 8)
    )
    frame.layers.append(_hint(screen.hint, plan.spare, over, finger / DOTS_PER_FINGER, theme))


def _room_for_speech(board: Rect, frame: Frame) -> Rect:
    """It may be wider than a narrow board."""
    width = min(max(board.width, 9 * frame.finger), frame.width - frame.finger // 4)
    return board._replace(x=(frame.width - width) // 2, width=width) if width > board.width else board


def lay_out_page(screen: Screen, deck: Deck, frame: Frame) -> Frame:
    """Any page but a game. Its title goes in the bar, if that is there."""
    bar = deck.bar if deck.buttons and not screen.toolbox else None
    rest = replace(screen, title="") if bar else screen
    frame = lay_out(rest, frame.width, frame.height, frame.theme, frame.finger, deck.free)
    if bar:
        frame.layers.append(list(_title(screen.title, bar, frame.width, frame.finger, frame.theme)))
    return frame


def text_box(deck: Deck, frame: Frame) -> Rect:
    """Where the phone's keyboard types: in the bar, or else over the heading of the menu."""
    width, gap = 5 * frame.finger, frame.finger // 8
    if deck.bar:
        return deck.bar._replace(x=deck.bar.x + gap, width=deck.bar.width - gap)
    return Rect(deck.free.x + (deck.free.width - width) // 2, gap, width, frame.finger)


def lay_out_menu_over(screen: Screen, area: Rect, frame: Frame) -> None:
    """The game stays where it is under a menu, and the menu may cover its buttons."""
    alone = replace(screen, scene=None, title="")
    menu = lay_out(alone, frame.width, frame.height, frame.theme, frame.finger, area)
    frame.layers += [[Quad(None, Rect(0, 0, frame.width, frame.height), frame.theme.page, VEIL)], *menu.layers]
    frame.items, frame.tracks, frame.middle = menu.items, menu.tracks, menu.middle


def _figures(figures: tuple[Gauge, ...], plan: Plan, finger: int, theme: Theme) -> list[Quad]:
    groups = (figures[:1], figures[1:]) if len(plan.figures) == 2 else (figures,)
    return [
        quad
        for group, area in zip(groups, plan.figures, strict=False)
        for quad in gauges.figure_column(group, area, finger / DOTS_PER_FINGER, theme)
    ]


@lru_cache(maxsize=2)
def _title(title: str, bar: Rect, width: int, finger: int, theme: Theme) -> tuple[Quad, ...]:
    """The player knows which game it is, so the level's name is kept where there is no room for both."""
    dot = finger / DOTS_PER_FINGER
    margin, level = max(bar.x, width - bar.right), title.rpartition(" · ")[2]
    middle, anywhere = bar._replace(x=margin, width=width - 2 * margin), bar.grown(-finger // 8)
    for words, area in ((title, middle), (level, middle), (title, anywhere), (level, anywhere)):
        if text_width(words, dot) <= area.width:
            return label(words, area, dot, theme.accent, 0.5 if area is middle else 0.0)
    return label(level, anywhere, dot, theme.accent) if text_width(level, 0.7 * dot) <= anywhere.width else ()


@lru_cache(maxsize=2)
def _hint(hint: str, spare: tuple[Rect, ...], over: Rect, dot: float, theme: Theme) -> list[Quad]:
    """In spare room, or else on a plate in the middle of `over`."""
    if not hint:
        return []
    for area in spare:
        for scale in (dot, dot * 0.8):
            rows = wrap_hint(hint, max(int(area.width / scale) // ADVANCE, 1))
            if area.width >= 14 * ADVANCE * scale and len(rows) * LINE * scale + 4 * dot <= area.height:
                height = min(area.height, round((len(rows) + 2) * LINE * scale))
                return _centred_rows(rows, area._replace(height=height), scale, theme, "dim")
    dot *= 0.9
    rows = wrap_hint(hint, max(int(over.width / dot - 16) // ADVANCE, 16))
    width, height = (
        max(text_width(row, dot) for row in rows) + round(8 * dot),
        round((len(rows) * LINE + 6) * dot),
    )
    plate = _centred(over, width, height)
    return [*rounded(plate, round(4 * dot), theme.panel, 215), *_centred_rows(rows, plate, dot, theme, "plain")]


def _centred_rows(rows: list[str], area: Rect, scale: float, theme: Theme, tone: str) -> list[Quad]:
    x, top = area.x + area.width // 2, area.y + (area.height - (len(rows) * LINE - 4) * scale) / 2
    return [
        quad
        for at, row in enumerate(rows)
        for quad in text(row, x, round(top + at * LINE * scale), scale, theme.tone(tone), 0.5)
    ]


def _signs_of_more(view: FreeView, board: Rect, finger: int, theme: Theme) -> list[Quad]:
    """A shadow on each edge beyond which the board goes on, and scroll bars."""
    assert view.bounds
    left, top, right, bottom = view.hidden
    line, quads = max(finger // 14, 2), list[Quad]()
    for depth in range(line, 6 * line, line):
        edges = (
            (left, board._replace(width=depth)),
            (top, board._replace(height=depth)),
            (right, board._replace(x=board.right - depth, width=depth)),
            (bottom, board._replace(y=board.bottom - depth, height=depth)),
        )
        quads += [Quad(None, edge, theme.board, 55) for cells, edge in edges if cells > 0.01]
    across, down = board.width / view.bounds.width, board.height / view.bounds.height
    if left + right > 0.01:
        width = round(board.width - (left + right) * across)
        quads += rounded(
            Rect(board.x + round(left * across), board.bottom - line, width, line), line, theme.accent
        )
    if top + bottom > 0.01:
        height = round(board.height - (top + bottom) * down)
        quads += rounded(
            Rect(board.right - line, board.y + round(top * down), line, height), line, theme.accent
        )
    return quads
