"""The editor's toolbox in characters, down the left side."""

from ecs_games.components import Cell
from ecs_games.frontends.shared.wording import problem_rows, wrap_lines
from ecs_games.frontends.terminal.cells import Cells, draw_sprites
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.scene.colors import mix
from ecs_games.scene.scene import Sprite
from ecs_games.shell.screen import Toolbox

TOOLBOX_COLUMNS = 22
"""That leaves room for a maze of 28 cells in a terminal of 80 columns."""
_BUTTON, _BRUSH = 7, 4


def draw_toolbox(grid: CharGrid, toolbox: Toolbox, height: int) -> dict[Cell, int]:
    """The item that each column and row belongs to."""
    theme, columns, items = grid.theme, TOOLBOX_COLUMNS - 1, dict[Cell, int]()

    def claim(x: int, y: int, width: int, item: int) -> None:
        items.update(((column, y), item) for column in range(x, x + width) if y < height)

    for y in range(height):
        grid.write(0, y, " " * columns, theme.plain, theme.panel)
    for at, button in enumerate(toolbox.buttons):
        y, x = divmod(at * _BUTTON, columns)
        ink = theme.accent if button.chosen else theme.plain if button.enabled else theme.edge
        paper = mix(theme.panel, theme.edge, 0.35 * (at % 2))
        grid.write(x, y, button.caption.ljust(_BUTTON), ink, paper, inverse=button.chosen)
        claim(x, y, _BUTTON, at)
    top, across = -(-len(toolbox.buttons) * _BUTTON // columns) + 1, columns // _BRUSH
    for at, brush in enumerate(toolbox.brushes):
        x, y = at % across * _BRUSH, top + at // across
        grid.write(x + 1, y, "  ", theme.plain, theme.board)
        if brush.icon:
            draw_sprites(grid, [Sprite(0, 0, 0, brush.icon)], Cells(x + 1, y, 1, 1))
        grid.write(x, y, brush.caption, theme.accent if brush.chosen else theme.dim, inverse=brush.chosen)
        claim(x, y, _BRUSH, len(toolbox.buttons) + at)
    y = top + -(-len(toolbox.brushes) // across)
    status = wrap_lines((toolbox.status,), columns)[0]
    grid.write(0, y, status.text, theme.tone(status.tone))
    grid.write(columns - len(status.value), y, status.value, theme.dim)
    y += 2
    for rows, at in problem_rows(toolbox, columns, height - y):
        for row in rows[: max(height - y, 0)]:
            grid.write(0, y, row.text, theme.tone(row.tone))
            claim(0, y, columns, len(toolbox.buttons) + len(toolbox.brushes) + at)
            y += 1
    return items
