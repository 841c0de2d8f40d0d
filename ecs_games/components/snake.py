"""The component for a body that follows its head."""

from collections import deque

from ecs_games.components.declare import component, state
from ecs_games.components.motion import Velocity
from ecs_games.components.values import Cell, Count, KindName


@component(requires=(Velocity(motion="slide"),))
class Trail:
    """A snake's tail, which follows the entity. Segments drawn behind it in the level are joined on."""

    kind: KindName
    """The kind of each segment."""
    growth: Count = 0
    """Segments still to grow, one a step."""
    endless: bool = False
    """Grow on every step."""
    segments: deque[int] = state(deque[int]())
    vacated: Cell | None = state(None)
