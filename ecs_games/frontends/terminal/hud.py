"""The box of `tell`, the message log and the HUD's line, in characters."""

from ecs_games.frontends.shared.columns import spread
from ecs_games.frontends.shared.wording import log_rows, page_mark, rows_of
from ecs_games.frontends.terminal.cells import Cells
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.scene.hud.bars import filled
from ecs_games.scene.scene import Gauge, Log, Scene, Speech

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


def spell(gauge: Gauge) -> str:
    notches = filled(*gauge.bar[:2], _BAR_COLUMNS) if gauge.bar else 0
    bar = ("█" * notches).ljust(_BAR_COLUMNS, "░") if gauge.bar else ""
    return " ".join(filter(None, (gauge.label, bar, gauge.text)))


def draw_hud(grid: CharGrid, gauges: tuple[Gauge, ...], cells: Cells) -> None:
    """Above the board, on as many lines as it takes."""
    line = spread("   ".join(map(spell, gauges)))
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
