"""Lay out a Screen in characters."""

from dataclasses import dataclass, field, replace

from ecs_games.components import Cell
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.wording import fit, hint_within, rows_of, wrap_hint
from ecs_games.frontends.terminal.cells import SIZES, SMALLEST, Cells, bracket, draw_sprites, shade, tint
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.frontends.terminal.cropping import cropped
from ecs_games.frontends.terminal.glyphs import glyph_of
from ecs_games.frontends.terminal.hud import draw_hud, draw_log, draw_speech
from ecs_games.frontends.terminal.overlays import draw_overlays
from ecs_games.frontends.terminal.panels import Targets, draw_panel, draw_strip
from ecs_games.frontends.terminal.shelf import NOTE_ROWS, draw_shelf
from ecs_games.frontends.terminal.toolbox import TOOLBOX_COLUMNS, draw_toolbox
from ecs_games.scene.camera.view import Display
from ecs_games.scene.colors import mix
from ecs_games.scene.scene import Gauge, Pose, Scene, Sprite, cells_in
from ecs_games.scene.shapes.solids import wall
from ecs_games.shell.screen import Line, Panel, Screen

_SIDE_WIDTH = 12
# The top and bottom of the board's frame, a line for the HUD and a line for the hint.
FRAME_ROWS, FRAME_COLUMNS = 4, 2
# Through less than this, no game can be played.
_LEAST_VIEW = (10, 8)
_MARKS = {"box": "[]", "cross": "><", "dot": " +", "fill": ""}


@dataclass
class Laid:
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


def lay_out(screen: Screen, width: int, height: int, theme: Theme) -> Laid:
    laid = Laid(CharGrid(width, height, theme))
    whole = screen.scene
    if whole and (view := whole.view):
        laid.scrolled, screen = (round(view.left), round(view.top)), cropped(screen)
    grid, panel, scene = laid.grid, screen.panel, screen.scene
    if panel and panel.place == "shelf":
        return _main_menu(laid, screen, panel)
    taken = min(panel.columns + 4, width) if panel and panel.place in ("side", "clear") else 0
    if panel and panel.place == "clear" and (scene is None or _width_of(scene) + taken > width):
        taken = 0
    taken = TOOLBOX_COLUMNS if screen.toolbox else taken
    if scene is not None:
        needed = (_width_of(scene) + taken, scene.height + FRAME_ROWS)
        if needed[0] <= width and needed[1] <= height:
            _board(laid, screen, scene, taken)
            _point_beyond(laid, whole or scene)
        elif screen.optional_scene:
            taken = 0
        else:
            laid.too_small = True
            words = f"This board needs a terminal of {needed[0]}x{needed[1]}, and this one is {width}x{height}."
            lines = (
                Line(f"{words} Enlarge it, or make its text smaller.", "warn"),
                *(panel.lines if panel else ()),
            )
            panel, taken = (panel or Panel())._replace(lines=lines, place="over", columns=40), 0
    spare = height - (scene.height * laid.cell_size[1] + FRAME_ROWS if scene and laid.board else height)
    hints = hint_within(screen.hint, width, max((spare - (scene.log.rows if scene else 0)) // 2 + 1, 1))
    for row, hint in enumerate(hints, height - len(hints)):
        grid.centre(row, hint, theme.dim)
    if scene and scene.speech and laid.board:
        draw_speech(grid, scene.speech, scene, Cells(*laid.board, *laid.cell_size))
    if screen.toolbox and not laid.too_small:
        buttons = draw_toolbox(grid, screen.toolbox, height - len(hints))
        laid.buttons = {} if panel else buttons
    if panel and panel.place == "clear" and laid.board and not taken:
        laid.targets = draw_strip(grid, panel)
    elif panel is not None:
        laid.targets = draw_panel(grid, panel, at_side=bool(taken) and not screen.toolbox)
    return laid


def _main_menu(laid: Laid, screen: Screen, panel: Panel) -> Laid:
    grid, scene, taken = laid.grid, screen.scene, panel.columns + 4
    # The board keeps no row for a HUD here, so it is laid out with one to spare, and that is then dropped.
    stage = Laid(CharGrid(grid.width, grid.height - NOTE_ROWS + 1, grid.theme))
    if scene and _width_of(scene) + taken <= grid.width and scene.height + FRAME_ROWS <= stage.grid.height:
        _board(stage, replace(screen, title=panel.headline), scene, taken)
        grid.rows[: stage.grid.height - 1] = stage.grid.rows[1:]
    laid.targets = draw_shelf(grid, panel, screen.marquee.scene if screen.marquee else None)
    hints = wrap_hint(screen.hint, grid.width)
    for row, hint in enumerate(hints, grid.height - len(hints)):
        grid.write(0, row, hint.center(grid.width), grid.theme.dim, grid.theme.page)
    return laid


def _has_figures(scene: Scene) -> bool:
    return any(gauge.slots for gauge in scene.gauges)


def _width_of(scene: Scene) -> int:
    return 2 * scene.width + FRAME_COLUMNS + 2 * (_SIDE_WIDTH + 1) * _has_figures(scene)


def _cells_for(scene: Scene, grid: CharGrid, taken: int) -> Cells:
    """The largest cells that fit beside what is `taken`."""
    spare_columns = grid.width - taken - _width_of(scene) + 2 * scene.width
    columns, rows = next(
        (columns, rows)
        for columns, rows in (SIZES if scene.tabletop else [SMALLEST])
        if columns * scene.width <= spare_columns and rows * scene.height + FRAME_ROWS <= grid.height
    )
    left, top = (
        taken + (grid.width - taken - columns * scene.width) // 2,
        max((grid.height - rows * scene.height - scene.log.rows) // 2, 2),
    )
    return Cells(left, top, scene.width, scene.height, columns, rows)


def _board(laid: Laid, screen: Screen, scene: Scene, taken: int) -> None:
    grid = laid.grid.for_board(scene.dark)
    theme = grid.theme
    cells = _cells_for(scene, grid, taken)
    laid.board, laid.cell_size = cells[:4], cells[4:]
    left, top, width, height = cells.left, cells.top, cells.columns * scene.width, cells.rows * scene.height
    grid.box(left - 1, top - 1, width + 2, height + 2, theme.board)
    if screen.title:
        title = f" {fit(screen.title, max(grid.width - taken - 2, 4))} "
        # A well's title keeps out of the way of what enters it.
        row = top - 1 - (bool(scene.headroom) and _has_figures(scene))
        grid.write(max(left + width // 2 - len(title) // 2, taken), row, title, theme.accent)
    for y in range(scene.height if scene.chequered else 0):
        for x in range(1 - (y + sum(laid.scrolled)) % 2, scene.width, 2):
            tint(grid, cells, x, y, mix(theme.board, theme.edge, 0.35))
    for patch in scene.patches:
        art = Pose.of(wall, patch.color)
        dense = (
            Sprite(patch.x + 1 + x, patch.y + 1 + y, 0, art) for x, y in cells_in(patch.bits, patch.stride)
        )
        draw_sprites(grid, dense, cells)
    sprites = scene.sprites()
    if scene.tabletop:
        # A character has no holes, so a board that is drawn over its pieces goes under them.
        sprites.sort(key=lambda sprite: glyph_of(sprite.art)[0].style != "ground")
    draw_sprites(grid, sprites, cells)
    _draw_headroom(grid, sprites, cells, scene.headroom)
    draw_overlays(grid, scene, cells)
    for (x, y), color, style in screen.marks:
        if not (0 <= x < scene.width and 0 <= y < scene.height):
            continue
        if scene.tabletop and style == "box":
            bracket(grid, cells, x, y, theme.color(color))
        elif style == "tint":
            shade(grid, cells, x, y, mix(theme.board, theme.color(color), 0.4))
        else:
            column, row = cells.corner(x, y)[0], cells.middle_row(y)
            text = "".join(char.text for char in grid.rows[row][column : column + cells.columns])
            text = text if text.strip(" █") or style == "fill" else _MARKS[style].center(cells.columns)
            grid.write(column, row, text, theme.color(color), theme.board, inverse=style != "dot")
    columns = min(max(width, 40), grid.width) - 2
    words = [(popup.x, popup.y, rows_of(popup.text, columns)) for popup in screen.popups]
    first = scene.height * 0.3 if scene.banner_row is None else scene.banner_row
    if scene.banner:
        words.append(((scene.width - 1) / 2, first, [f" {row} " for row in rows_of(scene.banner, columns)]))
    for across, down, rows in words:
        for row, text in enumerate(rows, min(max(cells.middle_row(down), top), grid.height - 1 - len(rows))):
            column = left + round(cells.columns * (across + 0.5) - len(text) / 2)
            if scene.view and len(text) <= width:
                column = max(min(column, left + width - len(text)), left)
            grid.write(max(min(column, grid.width - len(text)), 0), row, text, theme.accent, theme.board)
    draw_log(laid.grid, scene.log, cells, taken)
    if _has_figures(scene):
        half = next((at for at, gauge in enumerate(scene.gauges) if at and gauge.slots), len(scene.gauges))
        _column(laid.grid, scene.gauges[:half], left - _SIDE_WIDTH - 1, top, height)
        _column(laid.grid, scene.gauges[half:], left + width + 2, top, height)
    else:
        draw_hud(laid.grid, scene.gauges, cells)


def _draw_headroom(grid: CharGrid, sprites: list[Sprite], cells: Cells, rows: int) -> None:
    """Over the frame, since a well of 20 rows leaves no others in a terminal of 24."""
    above = (
        each._replace(y=each.y + rows, cell=each.cell and (each.cell[0], each.cell[1] + rows))
        for each in (sprites if rows else ())
    )
    draw_sprites(grid, above, cells._replace(top=cells.top - rows * cells.rows, height=rows))


def _point_beyond(laid: Laid, whole: Scene) -> None:
    """Whole cells fill the frame, so only these arrows in it show that the board goes on."""
    left, top, across, down = laid.board or (0, 0, 0, 0)
    (x, y), width, height = laid.scrolled, across * laid.cell_size[0], down * laid.cell_size[1]
    for goes_on, column, row, arrow in (
        (x > 0, left - 1, top + height // 2, "<"),
        (x + across < whole.width, left + width, top + height // 2, ">"),
        (y > 0, left, top - 1, "^"),
        (y + down < whole.height, left, top + height, "v"),
    ):
        if goes_on:
            laid.grid.write(column, row, arrow, laid.grid.theme.for_board(whole.dark).accent)


def _column(grid: CharGrid, gauges: tuple[Gauge, ...], x: int, y: int, height: int) -> None:
    bottom = y + height
    for gauge in gauges:
        for row in rows_of(gauge.label, _SIDE_WIDTH):
            grid.write(x, y, row, grid.theme.dim)
            y += 1
        for row in rows_of(gauge.text, _SIDE_WIDTH):
            grid.write(x, y, row, grid.theme.plain)
            y += 1
        y -= 2
        for at, sprites in enumerate(gauge.figures):
            left, top = min(s.x for s in sprites), min(s.y for s in sprites)
            moved = [sprite._replace(x=sprite.x - left, y=sprite.y - top) for sprite in sprites]
            draw_sprites(grid, moved, Cells(x, y + 1 + 3 * at, _SIDE_WIDTH // 2, bottom - y - 1 - 3 * at))
        y += 3 * max(gauge.slots, 1) + bool(gauge.slots)
