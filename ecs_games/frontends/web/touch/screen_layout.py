"""Lay out a Screen for a touch screen: a game, a menu over a game, or any other page."""

from dataclasses import replace
from functools import lru_cache

from ecs_games.frontends.shared import gauges
from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.board import draw_board
from ecs_games.frontends.shared.dialogue import message_log, speech_box
from ecs_games.frontends.shared.frame import BoardView, Frame, Quad, Rect, rounded, text, text_width
from ecs_games.frontends.shared.layout import DOTS_PER_FINGER, VEIL, lay_out, unit_for
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.widgets import label
from ecs_games.frontends.shared.wording import wrap_hint
from ecs_games.frontends.web.touch.button_layout import ButtonLayout, place_buttons
from ecs_games.frontends.web.touch.game_layout import (
    GameLayout,
    centred,
    game_layout,
    log_scale,
    rim_for,
    size_of_words,
)
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.scene.scene import Gauge
from ecs_games.shell.console import Console
from ecs_games.shell.input.touch import Touch
from ecs_games.shell.screen import Screen

_LOW_SCREEN = 8
"""In fingers."""
_NARROWEST_HINT = 14
"""In letters."""
_SHADOW_ALPHA, _PLATE_ALPHA = 55, 215
_SLIVER = 0.01
"""In cells. If less than this is out of view, nothing is."""


def lay_out_for_fingers(
    console: Console, screen: Screen, touch: Touch, frame: Frame, ratio: float
) -> tuple[Frame, ButtonLayout]:
    """`frame` is an empty one. The buttons are placed, and are still to be drawn."""
    whole, finger = Rect(0, 0, frame.width, frame.height), frame.finger
    buttons = place_buttons(touch.controls, whole, finger)
    if screen.panel and screen.hint == touch.hint and frame.height < _LOW_SCREEN * finger:
        # A menu needs the room more than it needs to say that it can be tapped.
        screen = replace(screen, hint="")
    has_menu = screen.panel is not None and screen.panel.place == "over"
    beneath = (page.touch() for page in console.pages[-2::-1] if has_menu)
    game = touch if touch.world else next((each for each in beneath if each.world), None)
    if not (game and screen.scene) or screen.toolbox or (screen.panel and not has_menu):
        return _lay_out_page(screen, buttons, frame), buttons
    layout = game_layout(screen.scene, game, whole, finger)
    x, y, width, height = (each / ratio for each in layout.board)
    if game.view and game.view.fit((x, y), (width, height), ratio):
        screen = console.screen()
    _lay_out_game(replace(screen, hint="") if has_menu else screen, layout, game.view, frame, ratio)
    if has_menu:
        _lay_out_menu_over(screen, buttons.free, frame)
    return frame, buttons if has_menu else layout.buttons


def _lay_out_game(
    screen: Screen, layout: GameLayout, view: FreeView | None, frame: Frame, ratio: float
) -> None:
    """Add a game's board, gauges and words to the frame."""
    scene, theme, whole = screen.scene, frame.theme, Rect(0, 0, frame.width, frame.height)
    finger = size_of_words(whole, frame.finger)
    assert scene
    unit, board, cell = unit_for(frame.width, frame.height, frame.finger), layout.board, layout.cell
    if view:
        cell, shown = round(view.cell * ratio), scene.shown
        board = centred(board, min(cell * shown.width, board.width), min(cell * shown.height, board.height))
    words, figures = gauges.words_and_figures(scene.gauges)
    around = [*gauges.tiles(words, layout.gauges, layout.dot, theme), *_figures(figures, layout, finger, theme)]
    if layout.title:
        around += _title(screen.title, layout.title, frame.width, finger, theme)
    shown_board = BoardView(scene, board, cell)
    draw_board(frame, screen, shown_board, unit, rim_for(finger), around)
    if view and view.bounds and not view.is_whole:
        frame.layers.append(_scroll_hints(view, board, finger, theme))
    if scene.log.rows:
        frame.layers.append(message_log(scene.log, layout.log, log_scale(whole, frame.finger), theme))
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
    frame.layers.append(_hint(screen.hint, layout.spare, over, finger / DOTS_PER_FINGER, theme))


def _room_for_speech(board: Rect, frame: Frame) -> Rect:
    """The box of speech may be wider than a narrow board."""
    width = min(max(board.width, 9 * frame.finger), frame.width - frame.finger // 4)
    return board._replace(x=(frame.width - width) // 2, width=width) if width > board.width else board


def _lay_out_page(screen: Screen, buttons: ButtonLayout, frame: Frame) -> Frame:
    """Any page but a game. Its title goes in the bar, if that is there."""
    bar = buttons.bar if buttons.buttons and not screen.toolbox else None
    rest = replace(screen, title="") if bar else screen
    frame = lay_out(rest, frame.width, frame.height, frame.theme, frame.finger, buttons.free)
    if bar:
        frame.layers.append(list(_title(screen.title, bar, frame.width, frame.finger, frame.theme)))
    return frame


def text_box(buttons: ButtonLayout, frame: Frame) -> Rect:
    """Where the phone's keyboard types: in the bar, or else over the heading of the menu."""
    width, gap = 5 * frame.finger, frame.finger // 8
    if buttons.bar:
        return buttons.bar._replace(x=buttons.bar.x + gap, width=buttons.bar.width - gap)
    return Rect(buttons.free.x + (buttons.free.width - width) // 2, gap, width, frame.finger)


def _lay_out_menu_over(screen: Screen, area: Rect, frame: Frame) -> None:
    """The game stays where it is under a menu, and the menu may cover its buttons."""
    alone = replace(screen, scene=None, title="")
    menu = lay_out(alone, frame.width, frame.height, frame.theme, frame.finger, area)
    frame.layers += [[Quad(None, Rect(0, 0, frame.width, frame.height), frame.theme.page, VEIL)], *menu.layers]
    frame.items, frame.tracks, frame.middle = menu.items, menu.tracks, menu.middle


def _figures(figures: tuple[Gauge, ...], layout: GameLayout, finger: int, theme: Theme) -> list[Quad]:
    groups = (figures[:1], figures[1:]) if len(layout.figures) == 2 else (figures,)
    return [
        quad
        for group, area in zip(groups, layout.figures, strict=False)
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
    """Put the hint in the first spare area that holds it, or else on a plate in the middle of `over`."""
    if not hint:
        return []
    for area in spare:
        for scale in (dot, dot * 0.8):
            rows = wrap_hint(hint, max(int(area.width / scale) // ADVANCE, 1))
            if (
                area.width >= _NARROWEST_HINT * ADVANCE * scale
                and len(rows) * LINE * scale + 4 * dot <= area.height
            ):
                height = min(area.height, round((len(rows) + 2) * LINE * scale))
                return _centred_rows(rows, area._replace(height=height), scale, theme, "dim")
    dot *= 0.9
    rows = wrap_hint(hint, max(int(over.width / dot - 16) // ADVANCE, 16))
    width, height = (
        max(text_width(row, dot) for row in rows) + round(8 * dot),
        round((len(rows) * LINE + 6) * dot),
    )
    plate = centred(over, width, height)
    return [
        *rounded(plate, round(4 * dot), theme.panel, _PLATE_ALPHA),
        *_centred_rows(rows, plate, dot, theme, "plain"),
    ]


def _centred_rows(rows: list[str], area: Rect, scale: float, theme: Theme, tone: str) -> list[Quad]:
    x, top = area.x + area.width // 2, area.y + (area.height - (len(rows) * LINE - 4) * scale) / 2
    return [
        quad
        for at, row in enumerate(rows)
        for quad in text(row, x, round(top + at * LINE * scale), scale, theme.tone(tone), 0.5)
    ]


def _scroll_hints(view: FreeView, board: Rect, finger: int, theme: Theme) -> list[Quad]:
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
        quads += [Quad(None, edge, theme.board, _SHADOW_ALPHA) for cells, edge in edges if cells > _SLIVER]
    across, down = board.width / view.bounds.width, board.height / view.bounds.height
    if left + right > _SLIVER:
        width = round(board.width - (left + right) * across)
        quads += rounded(
            Rect(board.x + round(left * across), board.bottom - line, width, line), line, theme.accent
        )
    if top + bottom > _SLIVER:
        height = round(board.height - (top + bottom) * down)
        quads += rounded(
            Rect(board.right - line, board.y + round(top * down), line, height), line, theme.accent
        )
    return quads
