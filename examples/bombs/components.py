from ecs_games import component


@component
class Fuse:
    """When it has burnt down, it blows up everything fragile within `reach` steps."""

    ticks: int = 3
    reach: int = 1


@component
class Fragile:
    """A blast removes it."""
