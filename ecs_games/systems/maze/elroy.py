"""Cruise Elroy: a hunter grows angry as the dots run out."""

from ecs_games.components import Angry, Elroy, Furious, Release, Resident, Waiting
from ecs_games.core.schedule.system import Phase, Restructured, system
from ecs_games.core.world import World
from ecs_games.rules.effects.gifts import set_tag
from ecs_games.systems.maze.house import last_rank


@system(Phase.THINK, needs=Elroy, on=Restructured, while_frozen=True, before="steering")
def cruise_elroy(world: World) -> None:
    """Give `angry` and `furious` by the dots that are left."""
    rules = world.resource(Release)
    if rules.dot is None:
        return
    if rules.elroy_suspended:
        last = last_rank(world)
        rules.elroy_suspended = any(resident.rank == last for _, resident, _ in world.query(Resident, Waiting))
    left = world.count(rules.dot)
    roused = left > 0 and not rules.elroy_suspended
    for entity, elroy in world.query(Elroy):
        set_tag(world, entity, Angry, roused and left <= elroy.angry)
        set_tag(world, entity, Furious, roused and left <= elroy.furious)
