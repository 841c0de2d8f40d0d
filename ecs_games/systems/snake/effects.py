"""The effect that a trail adds to the rules."""

from ecs_games.components import Trail
from ecs_games.components.values import Count, Who
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import effect
from ecs_games.systems.snake import trails


@effect(needs=Trail)
def grow(firing: Firing, segments: Count = 1, who: Who = "self") -> None:
    """Lengthen a `trail`."""
    trails.grow(firing.world, firing.entities(who), segments)
