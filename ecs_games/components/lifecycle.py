"""Components that begin and end things."""

from dataclasses import dataclass, field

from ecs_games.components.declare import component, state
from ecs_games.components.values import Seconds


@component
class Lifetime:
    """Removes the entity after a time."""

    seconds: Seconds = 1.0
    """How long it lasts."""
    spread: Seconds = 0.0
    """Up to this much longer, at random."""
    left: int | None = state(None)


@dataclass(slots=True)
class Given:
    """The components that an entity has been given since it was made, by name."""

    since: dict[str, int] = field(default_factory=dict)
    """The tick at which each came, from which its look is animated."""
    ticks_left: dict[str, int] = field(default_factory=dict)
