"""Shortest paths where a way cannot be walked back: through portals, or in only some directions."""

from collections import defaultdict
from collections.abc import Collection

from ecs_games.board.paths import Exit, Ways, flood
from ecs_games.board.portals import moved_by, way_through
from ecs_games.components import Cell, Direction, Portal, Position
from ecs_games.core.world import World


def one_way_route(
    world: World, entity: int, ways: Ways, allowed: Collection[Direction], cell: Cell, target: Cell, away: bool
) -> Exit | None:
    """The first step of a shortest path. None when no path leads there."""
    mouths = {position.cell for _, position, _ in world.query(Position, Portal)}
    ways_in: dict[Cell, list[Exit]] = defaultdict(list)

    def landing(start: Cell, end: Cell) -> Cell:
        may_enter = end in mouths or entity in world.space.covered
        found = way_through(world, entity, start, end, ways.despite) if may_enter else None
        return moved_by(world, entity, end, found[1]) if found else end

    def exits_of(start: Cell) -> list[Exit]:
        exits = [(way, landing(start, end)) for way, end in ways[start] if way in allowed]
        for way, end in exits:
            ways_in[end].append((way, start))
        return exits

    flood([cell], exits_of)
    steps = flood(ways.covering(target), ways_in.__getitem__)
    options = [option for option in exits_of(cell) if option[1] in steps]
    return (max if away else min)(options, key=lambda option: steps[option[1]]) if options else None
