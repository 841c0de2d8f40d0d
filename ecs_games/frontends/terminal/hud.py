"""The text around the board, in characters: the HUD, the box of `tell` and the message log."""

from ecs_games.frontends.shared.columns import spread
from ecs_games.frontends.shared.wording import log_rows, page_mark, rows_of
from ecs_games.frontends.terminal.cells import Cells, draw_sprites
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.scene.hud.bars import filled
from ecs_games.scene.scene import Gauge, Log, Scene, Speech

SIDE_WIDTH = 12
_BAR_COLUMNS, _LEAST_LOG_COLUMNS = 10, 60


def draw_speech(grid: CharGrid, speech: Speech, scene: Scene, cells: Cells) -> None:
    """At the foot of the board, or wherever else is clear of the players."""
    rows, mark = rows_of(speech.text, grid.width - 4), f" {page_mark(speech)} "
    width, height = max(*map(len, rows), len(mark)) + 4, len(rows) + 2
    players = [cells.middle_row(row - scene.origin[1]) for row in speech.player_rows]

    def clearance(top: int) -> int:
        return min([2, *(max(top - y, y - (top + height - 1)) for y in players)])

    lowest = grid.height - height
    tops = [cells.top + cells.rows * cells.height - height, cells.top, lowest, 0]
    top = max((max(min(each, lowest), 0) for each in tops), key=clearance)
    left = _centred(grid, cells, width)
    grid.box(left, top, width, height, grid.theme.panel)
    for y, row in enumerate(rows, top + 1):
        grid.write(left + 2, y, row, grid.theme.plain)
    grid.write(left + width - 2 - len(mark), top + height - 1, mark, grid.theme.accent)


def draw_log(grid: CharGrid, log: Log, cells: Cells, taken: int) -> None:
    """Under the board, and right of what is `taken`. What there is no room for reaches up over it."""
    width = min(max(cells.columns * cells.width, _LEAST_LOG_COLUMNS), grid.width - taken)
    under = cells.top + cells.rows * cells.height + 1
    rows = log_rows(log._replace(rows=min(log.rows, grid.height - 1 - under)), width)
    left, theme = max(_centred(grid, cells, width), taken), grid.theme
    for y, (row, is_newest) in enumerate(rows, min(under, grid.height - 1 - len(rows))):
        grid.write(left, y, row.ljust(width), theme.plain if is_newest else theme.dim, theme.page)


def _gauge_text(gauge: Gauge) -> str:
    notches = filled(*gauge.bar[:2], _BAR_COLUMNS) if gauge.bar else 0
    bar = ("█" * notches).ljust(_BAR_COLUMNS, "░") if gauge.bar else ""
    return " ".join(filter(None, (gauge.label, bar, gauge.text)))


def has_figures(scene: Scene) -> bool:
    """Whether the HUD has pictures, such as the next pieces, and so stands in columns beside the board."""
    return any(gauge.slots for gauge in scene.gauges)


def draw_hud(grid: CharGrid, scene: Scene, cells: Cells) -> None:
    if not has_figures(scene):
        _row(grid, scene.gauges, cells)
        return
    half = next((at for at, gauge in enumerate(scene.gauges) if at and gauge.slots), len(scene.gauges))
    right, height = cells.left + cells.columns * cells.width, cells.rows * cells.height
    _column(grid, scene.gauges[:half], cells.left - SIDE_WIDTH - 1, cells.top, height)
    _column(grid, scene.gauges[half:], right + 2, cells.top, height)


def _column(grid: CharGrid, gauges: tuple[Gauge, ...], x: int, y: int, height: int) -> None:
    bottom = y + height
    for gauge in gauges:
        for row in rows_of(gauge.label, SIDE_WIDTH):
            grid.write(x, y, row, grid.theme.dim)
            y += 1
        for row in rows_of(gauge.text, SIDE_WIDTH):
            grid.write(x, y, row, grid.theme.plain)
            y += 1
        y -= 2
        for at, sprites in enumerate(gauge.figures):
            left, top = min(s.x for s in sprites), min(s.y for s in sprites)
            moved = [sprite._replace(x=sprite.x - left, y=sprite.y - top) for sprite in sprites]
            draw_sprites(grid, moved, Cells(x, y + 1 + 3 * at, SIDE_WIDTH // 2, bottom - y - 1 - 3 * at))
        y += 3 * max(gauge.slots, 1) + bool(gauge.slots)


def _row(grid: CharGrid, gauges: tuple[Gauge, ...], cells: Cells) -> None:
    """Above the board, on as many lines as it takes."""
    line = spread("   ".join(map(_gauge_text, gauges)))
    rows = [line] if len(line) <= grid.width else rows_of(line, grid.width)
    colors = [gauge.bar[2] for gauge in gauges if gauge.bar for _ in range(_BAR_COLUMNS)]
    for y, row in enumerate(rows, max(cells.top - 1 - len(rows), 0)):
        left = _centred(grid, cells, len(row))
        grid.write(left, y, row, grid.theme.plain, grid.theme.page)
        for x, char in enumerate(row, left):
            if colors and char in "█░":
                grid.write(x, y, char, grid.theme.color(colors.pop(0)))


def _centred(grid: CharGrid, cells: Cells, width: int) -> int:
    return max(min(cells.left + cells.columns * cells.width // 2 - width // 2, grid.width - width), 0)
