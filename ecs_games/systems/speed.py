"""Speeds that follow a variable, or an entity's state."""

from ecs_games.components import Pace, Speeds, Velocity
from ecs_games.core.schedule import Phase, Restructured, system
from ecs_games.core.world import World
from ecs_games.rules.conditions import amount


@system(Phase.THINK, needs=Pace)
def keep_pace(world: World) -> None:
    """Set speeds by a variable."""
    for _, velocity, pace in world.query(Velocity, Pace):
        units = amount(world, pace.per)
        if pace.table:
            seconds = pace.table[min(max(units, 1), len(pace.table)) - 1]
        else:
            seconds = max(pace.seconds + pace.change * units, min(pace.fastest, pace.seconds), 0.001)
        velocity.speed = 1 / seconds


@system(Phase.THINK, needs=Speeds, on=Restructured)
def speed_by_state(world: World) -> None:
    """Set speeds by state."""
    for entity, velocity, speeds in world.query(Velocity, Speeds):
        percent = speeds.normal
        for selector, its_percent in speeds.when.items():
            if entity in world.members(selector):
                percent = its_percent
                break
        velocity.speed = speeds.full * percent / 100
