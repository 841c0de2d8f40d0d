"""How far it is through a maze."""

from ecs_games.board.fitting import NOBODY
from ecs_games.board.paths.portals import moved_by, way_through
from ecs_games.board.paths.ways import Exit, flood, ways_for
from ecs_games.components import Cell, Player, Portal, Position
from ecs_games.core.checks.arguments import not_an_entity
from ecs_games.core.world import World


def distances(world: World, start: Cell | Position | int, mover: int | None = None) -> dict[Cell, int]:
    """The fewest steps from a cell or an entity to each cell that can be reached, nearest first.

    Doors, tunnels and portals count as they do for the `mover`: by default that entity, or else the player.
    """
    if isinstance(start, str) or isinstance(mover, str):
        raise not_an_entity(mover if isinstance(mover, str) else start)
    if isinstance(start, Position):
        start = start.cell
    if mover is None:
        mover = start if isinstance(start, int) else min(world.entities.having(Player), default=NOBODY)
    x, y = world.get(start, Position).cell if isinstance(start, int) else start
    ways = ways_for(world, mover)

    def exits_by_portals(cell: Cell) -> list[Exit]:
        entered = ((way, end, way_through(world, mover, cell, end, ways.despite)) for way, end in ways[cell])
        return [(way, moved_by(world, mover, end, found[1]) if found else end) for way, end, found in entered]

    return flood(
        [(x, y)], exits_by_portals if mover != NOBODY and world.entities.having(Portal) else ways.__getitem__
    )
