from ecs_games import component


@component
class Fuse:
    """Blows up what is near when it has burnt down."""

    ticks: int = 3
    reach: int = 1


@component
class Fragile:
    """A blast removes it."""
