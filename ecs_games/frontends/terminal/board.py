"""Draw a board in characters: its frame, its sprites, and the marks and words over them."""

from ecs_games.components import Cell
from ecs_games.frontends.shared.wording import rows_of
from ecs_games.frontends.terminal.cells import Cells, bracket, draw_sprites, shade, tint
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.frontends.terminal.glyphs import glyph_of
from ecs_games.frontends.terminal.overlays import draw_overlays
from ecs_games.scene.colors import mix
from ecs_games.scene.scene import Pose, Scene, Sprite
from ecs_games.scene.shapes.solids import wall
from ecs_games.shell.screen import Mark, Screen

_MARKS = {"box": "[]", "cross": "><", "dot": " +", "fill": ""}


def draw_board(grid: CharGrid, screen: Screen, scene: Scene, cells: Cells, scrolled: Cell) -> None:
    """`scrolled` is the cell of the whole board that is at the top left."""
    for y in range(scene.height if scene.chequered else 0):
        for x in range(1 - (y + sum(scrolled)) % 2, scene.width, 2):
            tint(grid, cells, x, y, mix(grid.theme.board, grid.theme.edge, 0.35))
    for patch in scene.patches:
        pose = Pose.of(wall, patch.color)
        draw_sprites(grid, (Sprite(x, y, 0, pose) for x, y in patch.cells()), cells)
    sprites = scene.sprites()
    if scene.tabletop:
        # A character has no holes, so a board that is drawn over its pieces goes under them.
        sprites.sort(key=lambda sprite: glyph_of(sprite.art)[0].style != "ground")
    draw_sprites(grid, sprites, cells)
    _draw_headroom(grid, sprites, cells, scene.headroom)
    draw_overlays(grid, scene, cells)
    for mark in screen.marks:
        if 0 <= mark.cell[0] < scene.width and 0 <= mark.cell[1] < scene.height:
            _draw_mark(grid, mark, cells, scene.tabletop)
    _draw_words(grid, screen, scene, cells)


def _draw_headroom(grid: CharGrid, sprites: list[Sprite], cells: Cells, rows: int) -> None:
    """Over the frame, since a well of 20 rows leaves no others in a terminal of 24."""
    above = (
        each._replace(y=each.y + rows, cell=each.cell and (each.cell[0], each.cell[1] + rows))
        for each in (sprites if rows else ())
    )
    draw_sprites(grid, above, cells._replace(top=cells.top - rows * cells.rows, height=rows))


def _draw_mark(grid: CharGrid, mark: Mark, cells: Cells, is_tabletop: bool) -> None:
    (x, y), color, board = mark.cell, grid.theme.color(mark.color), grid.theme.board
    if is_tabletop and mark.style == "box":
        bracket(grid, cells, x, y, color)
    elif mark.style == "tint":
        shade(grid, cells, x, y, mix(board, color, 0.4))
    else:
        column, row = cells.corner(x, y)[0], cells.middle_row(y)
        text = "".join(char.text for char in grid.rows[row][column : column + cells.columns])
        if not text.strip(" █") and mark.style != "fill":
            text = _MARKS[mark.style].center(cells.columns)
        grid.write(column, row, text, color, board, inverse=mark.style != "dot")


def _draw_words(grid: CharGrid, screen: Screen, scene: Scene, cells: Cells) -> None:
    """The pop-ups, and then the banner."""
    left, width, theme = cells.left, cells.columns * scene.width, grid.theme
    columns = min(max(width, 40), grid.width) - 2
    words = [(popup.x, popup.y, rows_of(popup.text, columns)) for popup in screen.popups]
    if scene.banner:
        y = scene.height * 0.3 if scene.banner_row is None else scene.banner_row
        words.append(((scene.width - 1) / 2, y, [f" {row} " for row in rows_of(scene.banner, columns)]))
    for x, y, rows in words:
        top = min(max(cells.middle_row(y), cells.top), grid.height - 1 - len(rows))
        for row, text in enumerate(rows, top):
            column = left + round(cells.columns * (x + 0.5) - len(text) / 2)
            if scene.view and len(text) <= width:
                column = max(min(column, left + width - len(text)), left)
            grid.write(max(min(column, grid.width - len(text)), 0), row, text, theme.accent, theme.board)
