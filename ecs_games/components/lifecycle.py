"""Components that begin and end things."""

from dataclasses import dataclass, field
from typing import Any

from ecs_games.components.declare import component, state
from ecs_games.components.values import ActionName, Chance, Count, KindName, PlaceOrComponent, Seconds


@component
class Lifetime:
    """Removes the entity after a time."""

    seconds: Seconds = 1.0
    """How long it lasts. When a rule sets this, it is counted from then."""
    spread: Seconds = 0.0
    """Up to this much longer, at random."""
    left: int | None = state(None)

    @property
    def has_expired(self) -> bool:
        return self.left is not None and self.left <= 0


@component
class Spawner:
    """Makes an entity every so often."""

    kind: KindName
    """What it makes."""
    every: Seconds = 1.0
    """The time between tries."""
    chance: Chance = 1.0
    """The probability that a try makes one."""
    most: Count = 0
    """It makes no more while this many that it made still exist. 0 is no limit."""
    at: PlaceOrComponent = "here"
    """Where it makes them."""
    aims: bool = False
    """What it makes heads in the direction that it is facing."""
    waited: int = state(0)
    made: tuple[int, ...] = state(())


@component
class Shooter:
    """Makes an entity when its player presses or holds an action."""

    kind: KindName
    """What it makes."""
    action: ActionName = "fire"
    """The action, which needs a key in `[keys]`. For the second player it is `p2.fire`."""
    every: Seconds = 0.25
    """The least time between shots."""
    most: Count = 0
    """It makes no more while this many that it made still exist. 0 is no limit."""
    at: PlaceOrComponent = "here"
    """Where it makes them."""
    aims: bool = False
    """What it makes heads in the direction that it is facing."""
    ready_in: int = state(0)
    made: tuple[int, ...] = state(())


@dataclass(frozen=True, slots=True)
class GivenSpeed:
    """A gift has set its speed, which `pace` and `speeds` leave alone meanwhile."""


@dataclass(slots=True)
class Given:
    """The components that an entity has been given since it was made, by name."""

    since: dict[str, int] = field(default_factory=dict)
    """The tick at which each came, from which its look is animated."""
    ticks_left: dict[str, int] = field(default_factory=dict)
    beneath: dict[type, Any] = field(default_factory=dict, compare=False)
    """For each component that a gift holds, what the entity had before, or None."""
    instances: tuple[Any, ...] = ()
    """The gifts that Python made with values of their own. Nobody writes to these."""
