"""Hooks that let a pack change what the built-in effects do to its entities."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ecs_games.components import Direction
from ecs_games.core.hooks import Hook


class Placement(NamedTuple):
    """How an entity has come to be where it is."""

    cause: Literal["spawn", "become", "go"]
    source: Mapping[type, Any]
    """The components of its maker for `spawn`, and those that it had before for `become`."""
    maker: int | None = None
    heading: Direction | None = None
    """The heading that `spawn` gave it."""


class OnPlace(Hook):
    """`(world, entity, placement)` sets up an entity that a rule has made, changed or brought to this level."""

    sort = "on place"


class OnTurn(Hook):
    """`(world, entity, way)` does the effect `turn`, and returns whether it has. If not, the heading is set."""

    sort = "on turn"


class OnGive(Hook):
    """`(world, entity, gift, fields, restoring)` merges a gift into a component, and does not replace it.

    `fields` are the fields that the gift's kind sets, or None for all. It is `restoring` when another gift
    ends.
    """

    sort = "on give"
