"""Carrying: riders go where their carrier goes."""

from itertools import zip_longest

from ecs_games.board.riding import riders_of
from ecs_games.board.simultaneous_moves import shove_together
from ecs_games.components import Carrier, Direction
from ecs_games.core.events import Moved
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Carrier, on=Moved, each_cell=True)
def carrying(world: World) -> None:
    """Move riders with their carriers."""
    steps_by_carrier: dict[int, list[Moved]] = {}
    for step in world.events(Moved):
        if world.has(step.entity, Carrier):
            steps_by_carrier.setdefault(step.entity, []).append(step)
    # A fast carrier takes several steps in a tick: handle all the first steps, then the second, and so on.
    for simultaneous in zip_longest(*steps_by_carrier.values()):
        # All riders are found before any moves, or the next carrier in a line would move a rider twice.
        rides: dict[int, Direction] = {}
        for step in filter(None, simultaneous):
            for rider in riders_of(world, step.entity, step.start):
                rides.setdefault(rider, step.direction)
        shove_together(world, rides)
