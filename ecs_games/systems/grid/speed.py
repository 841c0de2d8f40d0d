"""Speeds that follow a variable, or an entity's state. A `velocity` from `give` overrides both."""

from ecs_games.components import Pace, Speeds, Velocity
from ecs_games.components.lifecycle import GivenSpeed
from ecs_games.core.schedule.system import Phase, Restructured, system
from ecs_games.core.world import World
from ecs_games.rules.language.conditions import amount


@system(Phase.THINK, needs=Pace)
def keep_pace(world: World) -> None:
    """Set the speed of each entity that has `pace`. If it has `speeds` too, that takes a percentage of this."""
    for entity, velocity, pace in world.query(Velocity, Pace, without=GivenSpeed):
        value = amount(world, pace.per) if isinstance(pace.per, str) else world.count(pace.per)
        if pace.table:
            # The first entry is for the value 1. Values past either end use the entry at that end.
            seconds = pace.table[0 if value < 1 else value - 1 if value < len(pace.table) else -1]
        else:
            seconds = pace.seconds + pace.change * value
            if seconds < pace.fastest or seconds < 0.001:
                seconds = max(seconds, min(pace.fastest, pace.seconds), 0.001)
        velocity.speed = _percent(world, entity) / seconds / 100 if world.has(entity, Speeds) else 1 / seconds


@system(Phase.THINK, needs=Speeds, on=Restructured, while_frozen=True)
def speed_by_state(world: World) -> None:
    """Set the speed of each entity that has `speeds`."""
    for entity, velocity, speeds in world.query(Velocity, Speeds, without=(Pace, GivenSpeed)):
        velocity.speed = speeds.full * _percent(world, entity) / 100


def _percent(world: World, entity: int) -> float:
    """The percentage of full speed for the first state in `speeds.when` that the entity is in."""
    speeds = world.get(entity, Speeds)
    for selector, percent in speeds.when.items():
        if entity in world.entities.named(selector):
            return percent
    return speeds.normal
