"""Lay out a Screen in characters."""

from dataclasses import dataclass, field, replace

from ecs_games.components import Cell
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.wording import fit, hint_within, wrap_hint
from ecs_games.frontends.terminal.board import draw_board
from ecs_games.frontends.terminal.cells import SIZES, SMALLEST, Cells
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.frontends.terminal.cropping import cropped
from ecs_games.frontends.terminal.hud import SIDE_WIDTH, draw_hud, draw_log, draw_speech, has_figures
from ecs_games.frontends.terminal.panels import Targets, draw_panel, draw_strip
from ecs_games.frontends.terminal.shelf import NOTE_ROWS, draw_shelf
from ecs_games.frontends.terminal.toolbox import TOOLBOX_COLUMNS, draw_toolbox
from ecs_games.scene.camera.view import Display
from ecs_games.scene.scene import Scene
from ecs_games.shell.screen import Line, Panel, Screen

# The top and bottom of the board's frame, a line for the HUD and a line for the hint.
FRAME_ROWS, FRAME_COLUMNS = 4, 2
# Through less than this, no game can be played.
_LEAST_VIEW = (10, 8)


@dataclass
class Layout:
    grid: CharGrid
    board: tuple[int, int, int, int] | None = None
    """Its first column and row, and its width and height in cells."""
    targets: Targets = field(default_factory=Targets)
    buttons: dict[Cell, int] = field(default_factory=dict)
    too_small: bool = False
    cell_size: tuple[int, int] = SMALLEST
    scrolled: Cell = (0, 0)
    """The cell that is at the top left."""

    def cell_at(self, column: int, row: int) -> Cell | None:
        spot = self.spot_at(column, row)
        return spot and (spot[0] + self.scrolled[0], spot[1] + self.scrolled[1])

    def cell_nearest(self, column: int, row: int) -> Cell | None:
        (left, top, width, height), (across, down) = self.board or (0, 0, 0, 0), self.cell_size
        return self.cell_at(
            min(max(column, left), left + width * across - 1), min(max(row, top), top + height * down - 1)
        )

    def spot_at(self, column: int, row: int) -> Cell | None:
        """How many cells a character is from the corner of the view."""
        left, top, width, height = self.board or (0, 0, 0, 0)
        x, y = (column - left) // self.cell_size[0], (row - top) // self.cell_size[1]
        return (x, y) if 0 <= x < width and 0 <= y < height else None

    def item_at(self, column: int, row: int) -> int | None:
        return self.targets.items.get((column, row), self.buttons.get((column, row)))


def display_for(screen: Screen, width: int, height: int) -> Display:
    """The cells that fit beside this screen's panel and HUD."""
    panel, scene = screen.panel, screen.scene
    width -= panel.columns + 4 if panel and panel.place in ("side", "shelf") else 0
    height -= NOTE_ROWS - 1 if panel and panel.place == "shelf" else 0
    width -= TOOLBOX_COLUMNS if screen.toolbox else 0
    width -= _width_of(scene) - 2 * scene.width if scene else 0
    height -= scene.log.rows if scene else 0
    fitting = max(width // 2, _LEAST_VIEW[0]), max(height - FRAME_ROWS, _LEAST_VIEW[1])
    return Display(fitting, fitting, coarse=True)


def lay_out(screen: Screen, width: int, height: int, theme: Theme) -> Layout:
    layout = Layout(CharGrid(width, height, theme))
    whole = screen.scene
    if whole and (view := whole.view):
        layout.scrolled, screen = (round(view.left), round(view.top)), cropped(screen)
    grid, panel, scene = layout.grid, screen.panel, screen.scene
    if panel and panel.place == "shelf":
        return _main_menu(layout, screen, panel)
    taken = _columns_beside_board(screen, width)
    if scene is not None:
        needed = (_width_of(scene) + taken, scene.height + FRAME_ROWS)
        if needed[0] <= width and needed[1] <= height:
            _board(layout, screen, scene, taken)
            _point_beyond(layout, whole or scene)
        elif screen.optional_scene:
            taken = 0
        else:
            layout.too_small = True
            words = f"This board needs a terminal of {needed[0]}x{needed[1]}, and this one is {width}x{height}."
            lines = (
                Line(f"{words} Enlarge it, or make its text smaller.", "warn"),
                *(panel.lines if panel else ()),
            )
            panel, taken = (panel or Panel())._replace(lines=lines, place="over", columns=40), 0
    spare = height - (scene.height * layout.cell_size[1] + FRAME_ROWS if scene and layout.board else height)
    hints = hint_within(screen.hint, width, max((spare - (scene.log.rows if scene else 0)) // 2 + 1, 1))
    for row, hint in enumerate(hints, height - len(hints)):
        grid.centre(row, hint, theme.dim)
    if scene and scene.speech and layout.board:
        draw_speech(grid, scene.speech, scene, Cells(*layout.board, *layout.cell_size))
    if screen.toolbox and not layout.too_small:
        buttons = draw_toolbox(grid, screen.toolbox, height - len(hints))
        layout.buttons = {} if panel else buttons
    if panel and panel.place == "clear" and layout.board and not taken:
        layout.targets = draw_strip(grid, panel)
    elif panel is not None:
        layout.targets = draw_panel(grid, panel, at_side=bool(taken) and not screen.toolbox)
    return layout


def _columns_beside_board(screen: Screen, width: int) -> int:
    """Those that a toolbox or a panel takes, down the left side."""
    panel, scene = screen.panel, screen.scene
    if screen.toolbox:
        return TOOLBOX_COLUMNS
    if panel is None or panel.place not in ("side", "clear"):
        return 0
    taken = min(panel.columns + 4, width)
    gives_way = panel.place == "clear" and (scene is None or _width_of(scene) + taken > width)
    return 0 if gives_way else taken


def _main_menu(layout: Layout, screen: Screen, panel: Panel) -> Layout:
    grid, scene, taken = layout.grid, screen.scene, panel.columns + 4
    # The board keeps no row for a HUD here, so it is laid out with one to spare, and that is then dropped.
    preview = Layout(CharGrid(grid.width, grid.height - NOTE_ROWS + 1, grid.theme))
    if scene and _width_of(scene) + taken <= grid.width and scene.height + FRAME_ROWS <= preview.grid.height:
        _board(preview, replace(screen, title=panel.headline), scene, taken)
        grid.rows[: preview.grid.height - 1] = preview.grid.rows[1:]
    layout.targets = draw_shelf(grid, panel, screen.marquee.scene if screen.marquee else None)
    hints = wrap_hint(screen.hint, grid.width)
    for row, hint in enumerate(hints, grid.height - len(hints)):
        grid.write(0, row, hint.center(grid.width), grid.theme.dim, grid.theme.page)
    return layout


def _width_of(scene: Scene) -> int:
    return 2 * scene.width + FRAME_COLUMNS + 2 * (SIDE_WIDTH + 1) * has_figures(scene)


def _cells_for(scene: Scene, grid: CharGrid, taken: int) -> Cells:
    """The largest cells that fit beside what is `taken`."""
    spare_columns = grid.width - taken - _width_of(scene) + 2 * scene.width
    columns, rows = next(
        (columns, rows)
        for columns, rows in (SIZES if scene.tabletop else [SMALLEST])
        if columns * scene.width <= spare_columns and rows * scene.height + FRAME_ROWS <= grid.height
    )
    left = taken + (grid.width - taken - columns * scene.width) // 2
    top = max((grid.height - rows * scene.height - scene.log.rows) // 2, 2)
    return Cells(left, top, scene.width, scene.height, columns, rows)


def _board(layout: Layout, screen: Screen, scene: Scene, taken: int) -> None:
    grid = layout.grid.for_board(scene.dark)
    theme = grid.theme
    cells = _cells_for(scene, grid, taken)
    layout.board, layout.cell_size = cells[:4], cells[4:]
    left, top, width, height = cells.left, cells.top, cells.columns * scene.width, cells.rows * scene.height
    grid.box(left - 1, top - 1, width + 2, height + 2, theme.board)
    if screen.title:
        title = f" {fit(screen.title, max(grid.width - taken - 2, 4))} "
        # A well's title keeps out of the way of what enters it.
        row = top - 1 - (bool(scene.headroom) and has_figures(scene))
        grid.write(max(left + width // 2 - len(title) // 2, taken), row, title, theme.accent)
    draw_board(grid, screen, scene, cells, layout.scrolled)
    draw_log(layout.grid, scene.log, cells, taken)
    draw_hud(layout.grid, scene, cells)


def _point_beyond(layout: Layout, whole: Scene) -> None:
    """Whole cells fill the frame, so only these arrows in it show that the board goes on."""
    left, top, across, down = layout.board or (0, 0, 0, 0)
    (x, y), width, height = layout.scrolled, across * layout.cell_size[0], down * layout.cell_size[1]
    for goes_on, column, row, arrow in (
        (x > 0, left - 1, top + height // 2, "<"),
        (x + across < whole.width, left + width, top + height // 2, ">"),
        (y > 0, left, top - 1, "^"),
        (y + down < whole.height, left, top + height, "v"),
    ):
        if goes_on:
            layout.grid.write(column, row, arrow, layout.grid.theme.for_board(whole.dark).accent)
