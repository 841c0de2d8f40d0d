"""Carrying: riders go where their carrier goes."""

from ecs_games.components import Carrier, Collider, Direction, Position
from ecs_games.core.events import Moved
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.movement import take_step


@system(Phase.MOVE, needs=Carrier, on=Moved)
def carrying(world: World) -> None:
    """Move riders with their carriers."""
    # All riders are found before any moves, or the next log in the line would take one further.
    rides: dict[int, tuple[int, list[Direction]]] = {}
    steps = world.events(Moved)
    for step in steps:
        carrier = world.find(step.entity, Carrier)
        if carrier is None:
            continue
        for rider, (by, directions) in rides.items():
            if by == step.entity:
                rides[rider] = (by, [*directions, step.direction])
        for dx, dy in (world.find(step.entity, Collider) or Collider()).cells:
            for rider in world.at(step.start[0] + dx, step.start[1] + dy):
                if world.matches(rider, carrier.of) and not world.has(rider, Carrier):
                    rides.setdefault(rider, (step.entity, [step.direction]))
    for rider, (_, directions) in rides.items():
        for direction in directions:
            take_step(world, rider, world.get(rider, Position), direction)


def carrier_of(world: World, rider: int, position: Position) -> int | None:
    if world.has(rider, Carrier):
        return None
    under = world.at(position.x, position.y, Carrier)
    return next((each for each in under if world.matches(rider, world.get(each, Carrier).of)), None)
