"""The component that lets a bot play a game of eating and fleeing."""

from ecs_games.components.declare import component
from ecs_games.components.values import Selector


@component(frozen=True)
class Forager:
    """A bot that plays this entity under `--bot`, by heading for food along a safe path."""

    seeks: Selector
    """What it eats."""
    avoids: Selector | None = None
    """What it keeps away from."""
    hunts: Selector | None = None
    """The enemies that it may eat instead of avoiding."""
