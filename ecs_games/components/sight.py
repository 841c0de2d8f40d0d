"""What entities can see, and what the players remember."""

from dataclasses import dataclass
from typing import Annotated

from ecs_games.components.declare import component, resource
from ecs_games.components.look import Look
from ecs_games.components.values import Between, Cell


@component(frozen=True)
class Sight:
    """How far it sees. If a player has this, whatever no such player can see is dark, or dim if it has been
    seen before.
    """

    radius: Annotated[int, Between(0, 100)] = 7
    """In cells, as the crow flies."""


@component(frozen=True)
class Opaque:
    """Blocks sight, though it is not solid."""


@component(frozen=True)
class Transparent:
    """Can be seen through, though it is solid."""


@dataclass(frozen=True, slots=True)
class Impression:
    """One thing, as it was when last seen."""

    kind: str
    look: Look | None
    layer: int


@resource(frozen=True, cosmetic=True)
class Seen:
    """The players' map. A row is never written to, so snapshots share those that have not changed."""

    rows: tuple[dict[int, tuple[Impression, ...]], ...] = ()
    """For each row, what was in each column that has been seen, without its movers."""
    in_view: frozenset[Cell] = frozenset()
    """As of the last tick in which there was a player to see it."""
