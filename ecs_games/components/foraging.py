"""The component that lets a bot play a game of eating and fleeing."""

from ecs_games.components.declare import component
from ecs_games.components.values import Selector


@component(frozen=True)
class Forager:
    """Plays for the player under `--bot`: goes for food by a safe way."""

    seeks: Selector
    """What it eats."""
    avoids: Selector | None = None
    """What it keeps away from."""
    hunts: Selector | None = None
    """Those of them that it may eat instead."""
