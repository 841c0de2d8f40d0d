"""The layers of a board whose place has been chosen: its card, grid and sprites, and what lies over them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from ecs_games.frontends.shared.art.font import ADVANCE, HEIGHT, LINE
from ecs_games.frontends.shared.art.sources import Disc
from ecs_games.frontends.shared.frame import BoardView, Frame, Quad, Rect, card, rounded, text, text_width
from ecs_games.frontends.shared.overlay_quads import lay_out_overlays
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.wording import rows_of
from ecs_games.scene.camera.view import View
from ecs_games.scene.colors import Rgb
from ecs_games.shell.screen import Mark, Popup, Screen

_LEAST_COLUMNS = 20
_LEAST_RULED_CELL = 6
"""In pixels. Smaller cells have no grid or chequers."""


def draw_board(
    frame: Frame, screen: Screen, board: BoardView, unit: int, rim: int, around: Iterable[Quad]
) -> None:
    """`around` is drawn in the same layer as the card, under the sprites."""
    (scene, rect, cell), theme = board, frame.theme.for_board(board.scene.dark)
    quads = [*card(rect.grown(rim), unit, theme.board, frame.theme), *around]
    if scene.grid and cell >= _LEAST_RULED_CELL:
        quads += _clipped(_grid(_ruled(board), cell, theme.edge, 130 if scene.patches else 70), board)
    if scene.chequered and cell >= _LEAST_RULED_CELL:
        quads += _clipped(chequers(_ruled(board), int(cell), theme.edge), board)
    dx, dy = (round(part * cell) for part in screen.shake)
    frame.board = board
    view = frame.shaken = BoardView(scene, rect._replace(x=rect.x + dx, y=rect.y + dy), cell)
    overlays = [lay_out_overlays(view, theme)] if scene.overlays else []
    frame.layers += [quads, _with_headroom(view), *overlays, over_board(screen, view, unit, theme)]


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
def chequers(rect: Rect, cell: int, color: Rgb) -> list[Quad]:
    return [
        Quad(None, Rect(x, y, cell, cell), color, 120 if (across + down) % 2 else 70)
        for down, y in enumerate(range(rect.y, rect.bottom, cell))
        for across, x in enumerate(range(rect.x, rect.right, cell))
    ]


def over_board(screen: Screen, view: BoardView, unit: int, theme: Theme) -> list[Quad]:
    quads: list[Quad] = []
    if view.scene.patches and view.cell >= _LEAST_RULED_CELL:
        # Lines over a dense grid set its cells apart.
        quads += _grid(_ruled(view), view.cell, theme.board, 170)
    quads += [quad for mark in screen.marks for quad in _mark(mark, view, theme)]
    # Among large tiles, sparks in proportion would be too large.
    spark_cell = view.cell / 2 if view.scene.tabletop else view.cell
    for spark in screen.sparks:
        (x, y), side = view.point(spark.x, spark.y), max(round(spark.size * spark_cell), 1)
        quads.append(Quad(Disc(side), Rect(x - side // 2, y - side // 2, side, side), theme.color(spark.color)))
    quads = _clipped(quads, view)
    for popup in screen.popups:
        if view.scene.view is None or view.scene.view.shows(popup.x, popup.y):
            quads += _popup(popup, view, unit, theme)
    if view.scene.banner:
        quads += _banner(view, unit, theme)
    return quads


def _popup(popup: Popup, view: BoardView, unit: int, theme: Theme) -> Iterator[Quad]:
    (x, y), rect, is_tabletop = view.point(popup.x, popup.y), view.rect, view.scene.tabletop
    scale = unit * 3 // 2 if is_tabletop and view.cell >= 24 * unit else unit
    rows = rows_of(popup.text, max(rect.width // (ADVANCE * scale), _LEAST_COLUMNS))
    half_width, half_height = max(text_width(row, scale) for row in rows) // 2, HEIGHT * scale // 2
    x = min(max(x, rect.x + half_width), rect.right - half_width)
    y = max(y - (len(rows) - 1) * LINE * scale, min(y, rect.y))
    if view.scene.view:
        y = min(max(y, rect.y + half_height), rect.bottom - half_height)
    shadow, face = (max(unit // 2, 1), theme.board), (0, theme.plain if is_tabletop else theme.color("cyan"))
    for shift, color in (shadow, face):
        for at, row in enumerate(rows):
            yield from text(row, x + shift, y - half_height + at * LINE * scale + shift, scale, color, 0.5)


def _banner(view: BoardView, unit: int, theme: Theme) -> list[Quad]:
    scene, own_row = view.scene, view.scene.row_of_banner
    rows = rows_of(scene.banner, max((view.rect.width // unit - 8) // ADVANCE, _LEAST_COLUMNS))
    largest = max(min(round(view.cell / HEIGHT), 2 * unit), unit)
    # One character is the count before a game goes on, and must catch the eye.
    largest = 4 * unit if len(scene.banner) == 1 else largest
    widest = max(text_width(row, 1) for row in rows) + 8
    scale = max(min(largest, view.rect.width // widest, view.rect.height // (len(rows) * LINE)), 1)
    # The words belong to the view, and hold still as the board scrolls.
    x, y = view.rect.x + view.rect.width // 2, round(view.rect.y + view.rect.height * 0.3 + view.cell / 2)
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
