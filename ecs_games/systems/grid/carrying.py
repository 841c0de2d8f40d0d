"""Carrying: riders go where their carrier goes."""

from itertools import zip_longest

from ecs_games.board.riding import riders_of
from ecs_games.board.simultaneous_moves import shove_together
from ecs_games.components import Carrier, Direction
from ecs_games.core.events import Moved
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Carrier, on=Moved, each_cell=True)
def carrying(world: World) -> None:
    """Move riders with their carriers."""
    journeys: dict[int, list[Moved]] = {}
    for step in world.events(Moved):
        if world.has(step.entity, Carrier):
            journeys.setdefault(step.entity, []).append(step)
    for moment in zip_longest(*journeys.values()):
        # All riders are found before any moves, or the next log in the line would take one further.
        rides: dict[int, Direction] = {}
        for step in filter(None, moment):
            for rider in riders_of(world, step.entity, step.start):
                rides.setdefault(rider, step.direction)
        shove_together(world, rides)
