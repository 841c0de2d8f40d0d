"""The cells that each of the editor's tools covers."""

from ecs_games.board.paths.ways import Exit, flood
from ecs_games.components import COMPASS, Cell, Ground
from ecs_games.loading.levels.lint import reached_by_players
from ecs_games.scene.camera.view import Area
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.screen import cells_between


def line(start: Cell, end: Cell) -> list[Cell]:
    return [start, *cells_between(start, end)]


def box(start: Cell, end: Cell) -> list[Cell]:
    corners = (start[0], end[1]), (end[0], start[1])
    return [cell for corner in corners for cell in (*line(start, corner), *line(corner, end))]


def block(start: Cell, end: Cell) -> list[Cell]:
    return [*Area.between(start, end).cells(), end]


def connected(document: Document, start: Cell) -> list[Cell]:
    """The cells like this one that join it side to side, with it last."""
    chars = {" ", *"".join(row.cells for row in document.draft.rows)}
    sorts = {char: document.brush_for(char) or char for char in chars}
    wanted = sorts[document.char_at(start)]

    def exits_of(cell: Cell) -> list[Exit]:
        around = ((way, (cell[0] + way[0], cell[1] + way[1])) for way in COMPASS.values())
        return [(way, to) for way, to in around if document.holds(to) and sorts[document.char_at(to)] == wanted]

    return [*flood([start], exits_of), start]


def open_floor(document: Document) -> list[Cell] | None:
    """The bare cells that a player can reach, as `check` would judge it. None if there is no player."""
    reached = reached_by_players(document.game.world(document.level(), started=False))
    if not reached:
        return None
    chars = {cell: document.brush_for(document.char_at(cell)) or "" for cell in reached if document.holds(cell)}
    used = set(chars.values())
    # Some games draw their floor, and then it is whatever is only ground.
    floors = {document.brushes[0]} & used or {
        char for char in used if char and all(kind.find(Ground) for kind in document.stack_of(char))
    }
    return [cell for cell, char in chars.items() if char in floors]
