"""Where portals lead."""

from collections.abc import Iterator

from ecs_games.board.fitting import Despite, Mover, cells_at, cells_of, component_of, obstacles
from ecs_games.board.paths.flood_fill import Flood
from ecs_games.board.paths.ways import Ways
from ecs_games.components import Cell, Edge, Kind, Portal, Position
from ecs_games.core.world import World


def way_out_of(world: World, entrance: int, traveller: int | None) -> int | None:
    portal, kind = world.get(entrance, Portal), world.find(entrance, Kind)
    if traveller == entrance or (traveller and portal.only and not world.matches(traveller, portal.only)):
        return None
    others = world.every(portal.to or (kind.name if kind else "portal"))
    others = [other for other in others if other != entrance and world.has(other, Position)]
    return next((other for other in others if other > entrance), others[0] if others else None)


def way_through(
    world: World, traveller: Mover, start: Cell, end: Cell, despite: Despite = None
) -> tuple[int, Cell] | None:
    """If this step leads into a portal: the one that it comes out of, and how far off that is.

    A wide traveller goes in by its front, and the same part of it comes out.
    """
    behind = cells_at(world, traveller, start)
    for x, y in (cell for cell in cells_at(world, traveller, end) if cell not in behind):
        for entrance in world.at(x, y, Portal):
            if way_out := way_out_of(world, entrance, traveller if isinstance(traveller, int) else None):
                there = world.get(way_out, Position)
                offset = (there.x - x, there.y - y)
                if not obstacles(world, traveller, moved_by(world, traveller, end, offset), despite=despite):
                    return way_out, offset
    return None


def moved_by(world: World, mover: Mover, cell: Cell, offset: Cell) -> Cell:
    return world.space.wrap([(cell[0] + offset[0], cell[1] + offset[1])], component_of(world, mover, Edge))[0]


def reach(world: World, ways: Ways, starts: list[Cell]) -> Flood:
    """The cells in which it could come to stand from these, on foot and by portals."""
    reached = ways.flood(starts)
    teleports = list(_teleports(world, ways))
    while landings := [end for start, end in teleports if start in reached and end not in reached]:
        reached.add_starts(landings)
    return reached


def _teleports(world: World, ways: Ways) -> Iterator[tuple[Cell, Cell]]:
    """From where and to where each step into a portal goes."""
    entrances = (cell for portal, _, _ in world.query(Position, Portal) for cell in cells_of(world, portal))
    ends = [end for entrance in entrances for end in ways.covering(entrance)]
    for start in dict.fromkeys(start for end in ends for start in ways.around(end)):
        for _, end in ways[start]:
            if found := way_through(world, ways.traveller, start, end, ways.despite):
                yield start, moved_by(world, ways.traveller, end, found[1])
