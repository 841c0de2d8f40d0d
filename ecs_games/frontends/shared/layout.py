"""Lay out a Screen at any size. All that is in view shows, in square cells."""

from functools import lru_cache

from ecs_games.frontends.shared import gauges
from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.board import chequers, draw_board, over_board
from ecs_games.frontends.shared.dialogue import log_height, message_log, speech_box
from ecs_games.frontends.shared.frame import BoardView, Clipped, Frame, Quad, Rect, rounded, text
from ecs_games.frontends.shared.panels import PanelLayout, lay_out_panel, natural_width
from ecs_games.frontends.shared.shelf import lay_out_shelf
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.title import lay_out_title
from ecs_games.frontends.shared.toolbox import lay_out_toolbox
from ecs_games.frontends.shared.widgets import confetti_over
from ecs_games.frontends.shared.wording import rows_of, wrap_hint
from ecs_games.scene.colors import mix
from ecs_games.scene.scene import Scene
from ecs_games.shell.screen import Panel, Screen

_LARGEST_CELL, _LARGEST_TILE = 48, 96
DOTS_PER_FINGER = 32
VEIL = 185


def unit_for(width: int, height: int, finger: int = 0) -> int:
    """The size of one pixel of the smallest text. All other measures are multiples of it."""
    return max(min(width // 200, height // 310), round(finger / DOTS_PER_FINGER), 1)


def lay_out(
    screen: Screen, width: int, height: int, theme: Theme, finger: int = 0, within: Rect | None = None
) -> Frame:
    """On a touch screen, `finger` is the least size of a target, and `within` is what its buttons leave."""
    frame, unit = Frame(width, height, theme, finger), unit_for(width, height, finger)
    everything = Rect(0, 0, width, height)
    whole = within or everything
    if screen.panel and screen.panel.place in ("shelf", "title"):
        return _main_menu(frame, screen, screen.panel, whole, unit)
    if screen.toolbox:
        tools, area = lay_out_toolbox(screen.toolbox, screen.title, screen.hint, whole, unit, theme, finger)
        frame.layers.append(tools.quads)
        words: list[Quad] = []
        panel = screen.panel and lay_out_panel(screen.panel, whole.grown(-5 * unit), unit, theme, finger)
    else:
        area, words = _header_and_footer(screen.title, screen.hint, whole, unit, theme)
        panel, area = _make_room_for_panel(screen, area, unit, theme, finger)
    if screen.scene is not None and min(area.width, area.height) > 0:
        _place_board(frame, screen, screen.scene, area, unit)
    veil = [Quad(None, everything, theme.page, VEIL)] if screen.panel and screen.panel.place == "over" else []
    frame.layers.append([*(veil if screen.scene else ()), *words, *(panel.quads if panel else ())])
    frame.layers += [confetti_over(everything, screen.confetti, unit, theme)] if screen.confetti else []
    frame.items = panel.items if panel else tools.items if screen.toolbox else []
    frame.tracks, frame.middle = (panel.tracks, panel.middle) if panel else ((), None)
    return frame


def _main_menu(frame: Frame, screen: Screen, panel: Panel, whole: Rect, unit: int) -> Frame:
    area, words = _header_and_footer("", screen.hint, whole, unit, frame.theme)
    lay_out_menu = lay_out_title if panel.place == "title" else lay_out_shelf
    laid, lane, preview = lay_out_menu(panel, area, unit, frame.theme, frame.finger)
    frame.layers.append([*laid.quads, *words])
    frame.items, frame.middle = laid.items, laid.middle
    if screen.marquee and (scene := screen.marquee.scene):
        cell = max(min(lane.width // scene.width, lane.height // scene.height), 1)
        width, height = cell * scene.width, cell * scene.height
        rect = Rect(lane.right - width, lane.y + (lane.height - height) // 2, width, height)
        view = BoardView(scene, rect, cell)
        lawn = mix(frame.theme.board, frame.theme.color("green"), 0.1)
        quads = [
            *rounded(view.rect.grown(unit), 3 * unit, lawn),
            *chequers(view.rect, cell, frame.theme.panel),
        ]
        frame.layers += [quads, view, Clipped(lane, over_board(screen.marquee, view, unit, frame.theme))]
    if preview and screen.scene:
        _place_board(frame, screen, screen.scene, preview, unit)
    return frame


@lru_cache(maxsize=4)
def _header_and_footer(title: str, hint: str, whole: Rect, unit: int, theme: Theme) -> tuple[Rect, list[Quad]]:
    area = whole.grown(-5 * unit)
    middle, top, bottom = whole.x + whole.width // 2, area.y, area.bottom
    quads: list[Quad] = []
    for row in rows_of(title, area.width // (ADVANCE * unit)) if title else ():
        quads += text(row, middle, top, unit, theme.accent, 0.5)
        top += (LINE + 2) * unit
    small = unit - 1 if unit > 1 and len(wrap_hint(hint, area.width // (ADVANCE * unit))) > 3 else unit
    for row in reversed(wrap_hint(hint, area.width // (ADVANCE * small))):
        bottom -= LINE * small
        quads += text(row, middle, bottom + 4 * small, small, theme.dim, 0.5)
    return Rect(area.x, top, area.width, max(bottom - top - 2 * unit * bool(hint), 1)), quads


def _make_room_for_panel(
    screen: Screen, area: Rect, unit: int, theme: Theme, finger: int
) -> tuple[PanelLayout | None, Rect]:
    panel, gap = screen.panel, 8 * unit
    if panel is None:
        return None, area
    if panel.place == "over" or screen.scene is None:
        return lay_out_panel(panel, area, unit, theme, finger), area
    if panel.place in ("side", "clear") and area.width >= area.height:
        # On a very wide window the two stay together in the middle.
        width = min(natural_width(panel, unit), area.width // 2)
        total = min(area.width, width + area.height * 3 // 2)
        left = area.x + (area.width - total) // 2
        top = 0.5 if screen.optional_scene or panel.place == "clear" else 0.0
        laid = lay_out_panel(panel, Rect(left, area.y, width, area.height), unit, theme, finger, top)
        return laid, Rect(left + width + gap, area.y, total - width - gap, area.height)
    height = area.height // 3 if panel.place == "below" else area.height * 3 // 5
    laid = lay_out_panel(
        panel, Rect(area.x, area.bottom - height, area.width, height), unit, theme, finger, 1.0
    )
    # A side panel's height changes with its lines, and the board should not jump about with it.
    taken = height if panel.place == "side" and not screen.optional_scene else laid.rect.height
    return laid, Rect(area.x, area.y, area.width, area.height - taken - gap)


def _cell_size(scene: Scene, width: int, height: int, unit: int) -> float:
    largest = _LARGEST_TILE if scene.tabletop else _LARGEST_CELL
    cell = min(
        max(width, 1) / scene.shown.width,
        max(height, 1) / (scene.shown.height + scene.headroom),
        largest * unit,
    )
    return int(cell) or cell


def _place_board(frame: Frame, screen: Screen, scene: Scene, area: Rect, unit: int) -> None:
    """The HUD goes in columns beside the board or in a bar above it, whichever leaves the larger cells."""
    theme, rim, gap = frame.theme, 3 * unit, 10 * unit
    whole, log = area, log_height(scene.log, unit)
    area = area._replace(height=max(area.height - log, 1)).grown(-rim)
    left, right = gauges.split(scene.gauges)
    side, bar = gauges.COLUMN_WIDTH * unit + gap, gauges.bar_height(scene.gauges, area.width, unit)
    beside = _cell_size(scene, area.width - 2 * side, area.height, unit)
    under = _cell_size(scene, area.width, area.height - bar, unit)
    tallest = max(map(gauges.column_height, (left, right))) * unit
    in_columns = bool(scene.gauges) and beside >= under and tallest <= area.height + gap
    cell, bar = (beside, 0) if in_columns else (under, bar)
    width, height = round(cell * scene.shown.width), round(cell * scene.shown.height)
    above = round(cell * scene.headroom)
    rect = Rect(
        area.x + (area.width - width) // 2, area.y + (area.height - height + bar + above) // 2, width, height
    )
    quads: list[Quad] = []
    if in_columns:
        top = min(rect.y, max(area.bottom - tallest, area.y))
        quads += gauges.column(left, Rect(rect.x - side, top, side - gap, height), unit, theme, 1.0)
        quads += gauges.column(right, Rect(rect.right + gap, top, side - gap, height), unit, theme, 0.0)
    elif scene.gauges:
        span = max(width, min(area.width, len(scene.gauges) * 70 * unit))
        span = span if gauges.bar_height(scene.gauges, span, unit) == bar else area.width
        strip = Rect(area.x + (area.width - span) // 2, rect.y - above - bar - rim, span, bar)
        quads += gauges.bar(scene.gauges, strip, unit, theme)
    board = BoardView(scene, rect, cell)
    draw_board(frame, screen, board, unit, rim, quads)
    if log:
        span = max(width, min(area.width, 300 * unit))
        strip = Rect(area.x + (area.width - span) // 2, rect.bottom + rim, span, log)
        frame.layers.append(message_log(scene.log, strip, unit, theme))
    if scene.speech:
        frame.layers.append(speech_box(scene.speech, board, whole, unit, theme, bool(frame.finger)))
