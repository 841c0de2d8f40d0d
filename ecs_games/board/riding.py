"""Who is aboard a `carrier`."""

from ecs_games.board.fitting import cells_at
from ecs_games.components import Attached, Carrier, Cell
from ecs_games.core.world import World


def riders_of(world: World, carrier: int, cell: Cell) -> list[int]:
    """Those with some part on it, if it stands in this cell. A carrier is not carried."""
    of, riders = world.get(carrier, Carrier).of, []
    for x, y in cells_at(world, carrier, cell):
        for rider in world.at(x, y, of):
            if not (rider in riders or world.has(rider, Carrier) or world.has(rider, Attached)):
                riders.append(rider)
    return riders
