"""Speeds that follow a variable, or an entity's state. A gift of `velocity` comes before both."""

from ecs_games.components import Given, Pace, Speeds, Velocity
from ecs_games.core.system import Phase, Restructured, system
from ecs_games.core.world import World
from ecs_games.rules.conditions import amount


@system(Phase.THINK, needs=Pace)
def keep_pace(world: World) -> None:
    """Set speeds by a variable. With `speeds` as well, this is the full speed."""
    for entity, velocity, pace in world.query(Velocity, Pace):
        units = amount(world, pace.per)
        if pace.table:
            seconds = pace.table[min(max(units, 1), len(pace.table)) - 1]
        else:
            seconds = max(pace.seconds + pace.change * units, min(pace.fastest, pace.seconds), 0.001)
        _set_speed(world, entity, velocity, 1 / seconds)


@system(Phase.THINK, needs=Speeds, on=Restructured)
def speed_by_state(world: World) -> None:
    """Set speeds by state."""
    for entity, velocity, speeds in world.query(Velocity, Speeds, without=Pace):
        _set_speed(world, entity, velocity, speeds.full)


def _set_speed(world: World, entity: int, velocity: Velocity, full: float) -> None:
    given, speeds = world.find(entity, Given), world.find(entity, Speeds)
    if given and given.beneath.get(Velocity) is not None:
        return
    if speeds is None:
        velocity.speed = full
        return
    percent = speeds.normal
    for selector, its_percent in speeds.when.items():
        if entity in world.members(selector):
            percent = its_percent
            break
    velocity.speed = full * percent / 100
