"""Lay out a Screen at any size. All that is in view shows, in square cells."""

from dataclasses import replace
from functools import lru_cache

from ecs_games.frontends.shared import gauges
from ecs_games.frontends.shared.art.font import ADVANCE, HEIGHT, LINE
from ecs_games.frontends.shared.art.sources import Disc
from ecs_games.frontends.shared.frame import (
    BoardView,
    Clipped,
    Frame,
    Quad,
    Rect,
    card,
    rounded,
    text,
    text_width,
)
from ecs_games.frontends.shared.overlay_quads import lay_out_overlays
from ecs_games.frontends.shared.panels import LaidOut, lay_out_panel, natural_width
from ecs_games.frontends.shared.reading import log_height, message_log, speech_box
from ecs_games.frontends.shared.shelf import lay_out_shelf
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.title import lay_out_title
from ecs_games.frontends.shared.toolbox import lay_out_toolbox
from ecs_games.frontends.shared.widgets import confetti_over
from ecs_games.frontends.shared.wording import rows_of, wrap_hint
from ecs_games.scene.camera.view import View
from ecs_games.scene.colors import Rgb, mix
from ecs_games.scene.scene import Scene
from ecs_games.shell.screen import Mark, Panel, Screen

_LARGEST_CELL, _LARGEST_TILE = 48, 96
_LEAST_COLUMNS, _FINGER_UNITS = 20, 32
_VEIL = 185


def unit_for(width: int, height: int) -> int:
    """The size of one pixel of the smallest text. All other measures are multiples of it."""
    return max(min(width // 200, height // 310), 1)


def lay_out(screen: Screen, width: int, height: int, theme: Theme, finger: int = 0) -> Frame:
    """On a touch screen, `finger` is the least size of a target, in pixels."""
    frame, unit = (
        Frame(width, height, theme, finger),
        max(unit_for(width, height), round(finger / _FINGER_UNITS)),
    )
    whole = Rect(0, 0, width, height)
    if screen.panel and screen.panel.place in ("shelf", "title"):
        return _main_menu(frame, screen, screen.panel, unit)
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
    veil = [Quad(None, whole, theme.page, _VEIL)] if screen.panel and screen.panel.place == "over" else []
    frame.layers.append([*(veil if screen.scene else ()), *words, *(panel.quads if panel else ())])
    frame.layers += [confetti_over(whole, screen.confetti, unit, theme)] if screen.confetti else []
    frame.items = panel.items if panel else tools.items if screen.toolbox else []
    frame.tracks, frame.middle = (panel.tracks, panel.middle) if panel else ((), None)
    return frame


def _main_menu(frame: Frame, screen: Screen, panel: Panel, unit: int) -> Frame:
    area, words = _header_and_footer("", screen.hint, Rect(0, 0, frame.width, frame.height), unit, frame.theme)
    lay_out_menu = lay_out_title if panel.place == "title" else lay_out_shelf
    laid, lane, stage = lay_out_menu(panel, area, unit, frame.theme, frame.finger)
    frame.layers.append([*laid.quads, *words])
    frame.items, frame.middle = laid.items, laid.middle
    if screen.marquee and (scene := screen.marquee.scene):
        cell = max(min(lane.width // scene.width, lane.height // scene.height), 1)
        width, height = cell * scene.width, cell * scene.height
        view = BoardView(
            scene, Rect(lane.right - width, lane.y + (lane.height - height) // 2, width, height), cell
        )
        lawn = mix(frame.theme.board, frame.theme.color("green"), 0.1)
        quads = [
            *rounded(view.rect.grown(unit), 3 * unit, lawn),
            *_chequers(view.rect, cell, frame.theme.panel),
        ]
        frame.layers += [quads, view, Clipped(lane, _over_board(screen.marquee, view, unit, frame.theme))]
    if stage and screen.scene:
        _place_board(frame, screen, screen.scene, stage, unit)
    return frame


@lru_cache(maxsize=4)
def _header_and_footer(title: str, hint: str, whole: Rect, unit: int, theme: Theme) -> tuple[Rect, list[Quad]]:
    area = whole.grown(-5 * unit)
    middle, top, bottom = whole.width // 2, area.y, area.bottom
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
) -> tuple[LaidOut | None, Rect]:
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
    quads = list(card(rect.grown(rim), unit, theme.board, theme))
    if in_columns:
        top = min(rect.y, max(area.bottom - tallest, area.y))
        quads += gauges.column(left, Rect(rect.x - side, top, side - gap, height), unit, theme, 1.0)
        quads += gauges.column(right, Rect(rect.right + gap, top, side - gap, height), unit, theme, 0.0)
    elif scene.gauges:
        span = max(width, min(area.width, len(scene.gauges) * 70 * unit))
        span = span if gauges.bar_height(scene.gauges, span, unit) == bar else area.width
        quads += gauges.bar(
            scene.gauges,
            Rect(area.x + (area.width - span) // 2, rect.y - above - bar - rim, span, bar),
            unit,
            theme,
        )
    frame.board = BoardView(scene, rect, cell)
    if scene.grid and cell >= 6:
        quads += _clipped(
            _grid(_ruled(frame.board), cell, theme.edge, 130 if scene.patches else 70), frame.board
        )
    if scene.chequered and cell >= 6:
        quads += _clipped(_chequers(_ruled(frame.board), int(cell), theme.edge), frame.board)
    dx, dy = (round(part * cell) for part in screen.shake)
    view = frame.shaken = BoardView(scene, rect._replace(x=rect.x + dx, y=rect.y + dy), cell)
    overlays = [lay_out_overlays(view, theme)] if scene.overlays else []
    frame.layers += [quads, _with_headroom(view), *overlays, _over_board(screen, view, unit, theme)]
    if log:
        span = max(width, min(area.width, 300 * unit))
        strip = Rect(area.x + (area.width - span) // 2, rect.bottom + rim, span, log)
        frame.layers.append(message_log(scene.log, strip, unit, theme))
    if scene.speech:
        frame.layers.append(speech_box(scene.speech, frame.board, whole, unit, theme, bool(frame.finger)))


def _with_headroom(view: BoardView) -> BoardView:
    scene, rect = view.scene, view.rect
    if not scene.headroom:
        return view
    scene = replace(scene, view=View(0, -scene.headroom, scene.width, scene.height + scene.headroom))
    taller = view._replace(scene=scene)
    above = taller.corner[1] - rect.y
    return taller._replace(rect=rect._replace(y=rect.y - above, height=rect.height + above))


def _ruled(view: BoardView) -> Rect:
    """The view, reaching back to an even cell, from which lines and chequers can be counted."""
    rect, (left, top), pair = view.rect, view.corner, 2 * int(view.cell)
    dx, dy = (rect.x - left) % pair, (rect.y - top) % pair
    return Rect(rect.x - dx, rect.y - dy, rect.width + dx, rect.height + dy)


def _clipped(solids: list[Quad], view: BoardView) -> list[Quad]:
    if view.scene.view is None:
        return solids
    return [quad._replace(rect=part) for quad in solids if (part := quad.rect.within(view.rect))]


@lru_cache(maxsize=2)
def _grid(rect: Rect, cell: float, color: Rgb, alpha: int) -> list[Quad]:
    lines = [Rect(x, rect.y, 1, rect.height) for x in range(rect.x, rect.right, int(cell))[1:]]
    lines += [Rect(rect.x, y, rect.width, 1) for y in range(rect.y, rect.bottom, int(cell))[1:]]
    return [Quad(None, line, color, alpha) for line in lines]


@lru_cache(maxsize=2)
def _chequers(rect: Rect, cell: int, color: Rgb) -> list[Quad]:
    return [
        Quad(None, Rect(x, y, cell, cell), color, 120 if (across + down) % 2 else 70)
        for down, y in enumerate(range(rect.y, rect.bottom, cell))
        for across, x in enumerate(range(rect.x, rect.right, cell))
    ]


def _over_board(screen: Screen, view: BoardView, unit: int, theme: Theme) -> list[Quad]:
    # Lines over a dense grid part its cells from one another.
    quads = (
        _grid(_ruled(view), view.cell, theme.board, 170).copy() if view.scene.patches and view.cell >= 6 else []
    )
    quads += [quad for mark in screen.marks for quad in _mark(mark, view, theme)]
    # Among large tiles, sparks in proportion would be slabs.
    spark_cell = view.cell / 2 if view.scene.tabletop else view.cell
    for spark in screen.sparks:
        (x, y), side = view.point(spark.x, spark.y), max(round(spark.size * spark_cell), 1)
        quads.append(Quad(Disc(side), Rect(x - side // 2, y - side // 2, side, side), theme.color(spark.color)))
    quads, part = _clipped(quads, view), view.scene.view
    for popup in screen.popups:
        if part and not part.shows(popup.x, popup.y):
            continue
        x, y = view.point(popup.x, popup.y)
        scale = unit * 3 // 2 if view.scene.tabletop and view.cell >= 24 * unit else unit
        rows = rows_of(popup.text, max(view.rect.width // (ADVANCE * scale), _LEAST_COLUMNS))
        half = max(text_width(row, scale) for row in rows) // 2
        y = max(y - (len(rows) - 1) * LINE * scale, min(y, view.rect.y))
        x = min(max(x, view.rect.x + half), view.rect.right - half)
        y = (
            min(max(y, view.rect.y + HEIGHT * scale // 2), view.rect.bottom - HEIGHT * scale // 2)
            if part
            else y
        )
        for shift, color in (
            (max(unit // 2, 1), theme.board),
            (0, theme.plain if view.scene.tabletop else theme.color("cyan")),
        ):
            for at, row in enumerate(rows):
                top = y - HEIGHT * scale // 2 + at * LINE * scale
                quads += text(row, x + shift, top + shift, scale, color, 0.5)
    if view.scene.banner:
        quads += _banner(view, unit, theme)
    return quads


def _banner(view: BoardView, unit: int, theme: Theme) -> list[Quad]:
    scene, own_row = view.scene, view.scene.row_of_banner
    rows = rows_of(scene.banner, max((view.rect.width // unit - 8) // ADVANCE, _LEAST_COLUMNS))
    largest = max(min(round(view.cell / HEIGHT), 2 * unit), unit)
    widest = max(text_width(row, 1) for row in rows) + 8
    scale = max(min(largest, view.rect.width // widest, view.rect.height // (len(rows) * LINE)), 1)
    # The words belong to the view, and hold still as the board scrolls.
    fixed = view._replace(scene=replace(scene, view=None))
    x, y = fixed.point((scene.shown.width - 1) / 2, scene.shown.height * 0.3)
    y = y if own_row is None else view.point(0, own_row)[1]
    height = len(rows) * LINE * scale
    top = max(min(y - (HEIGHT + 4) * scale // 2, view.rect.bottom - height), 0)
    plate = Rect(x - widest * scale // 2, top, widest * scale, height)
    quads = list(rounded(plate, LINE * scale // 2, theme.board, 225))
    for at, row in enumerate(rows):
        quads += text(row, x, plate.y + (2 + at * LINE) * scale, scale, theme.accent, 0.5)
    return quads


def _mark(mark: Mark, view: BoardView, theme: Theme) -> list[Quad]:
    color, side = theme.color(mark.color), max(int(view.cell), 3)
    # A target may lie off the board, and is then shown at its edge.
    x, y = view.point(
        min(max(mark.cell[0], 0), view.scene.width - 1), min(max(mark.cell[1], 0), view.scene.height - 1)
    )
    cell, line = Rect(x - side // 2, y - side // 2, side, side), max(side // 10, 1)
    if mark.style in ("fill", "tint"):
        return [Quad(None, cell, color, 70)]
    if mark.style == "dot":
        return [Quad(None, Rect(x - line, y - line, 2 * line + 1, 2 * line + 1), color)]
    if mark.style == "cross":
        return [
            Quad(None, bar, color)
            for bar in (Rect(cell.x, y - line, side, 2 * line), Rect(x - line, cell.y, 2 * line, side))
        ]
    if view.scene.tabletop:
        # Tiles are often pale, so a light line has a dark one inside it.
        line = max(side // 18, 1)
        return _outline(cell, line + max(line // 2, 1), theme.board) + _outline(cell, line, color)
    return [Quad(None, cell, color, 60), *_outline(cell, line, color)]


def _outline(rect: Rect, line: int, color: Rgb) -> list[Quad]:
    edges = [Rect(rect.x, top, rect.width, line) for top in (rect.y, rect.bottom - line)]
    edges += [Rect(left, rect.y, line, rect.height) for left in (rect.x, rect.right - line)]
    return [Quad(None, edge, color) for edge in edges]
