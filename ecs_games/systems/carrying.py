"""Carrying: riders go where their carrier goes."""

from itertools import zip_longest

from ecs_games.board.fitting import cells_at
from ecs_games.board.together import step_together
from ecs_games.components import Attached, Carrier, Direction
from ecs_games.core.events import Moved
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Carrier, on=Moved)
def carrying(world: World) -> None:
    """Move riders with their carriers."""
    journeys: dict[int, list[Moved]] = {}
    for step in world.events(Moved):
        if world.has(step.entity, Carrier):
            journeys.setdefault(step.entity, []).append(step)
    # All riders are found before any moves, or the next log in the line would take one further.
    rides: dict[int, list[Direction]] = {}
    for carrier, steps in journeys.items():
        for cell in cells_at(world, carrier, steps[0].start):
            for rider in world.at(*cell, world.get(carrier, Carrier).of):
                if not (world.has(rider, Carrier) or world.has(rider, Attached)):
                    rides.setdefault(rider, [step.direction for step in steps])
    for moment, directions in enumerate(zip_longest(*rides.values())):
        if moment:
            world.between_cells()
        step_together(world, {rider: way for rider, way in zip(rides, directions, strict=True) if way})
