"""Timed components: count down what `give ... for SECONDS` added, and take it back."""

from ecs_games.components import Given
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.effects.gifts import end_gift


@system(Phase.RULES, needs=Given)
def expire_given(world: World) -> None:
    """Take back what was given for a time."""
    for entity, given in world.query(Given):
        for name in list(given.ticks_left):
            given.ticks_left[name] -= 1
            if given.ticks_left[name] <= 0:
                end_gift(world, entity, name)
