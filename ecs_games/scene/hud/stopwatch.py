"""How long a level has been played, in seconds, whatever a tick is in its game."""

from ecs_games.core.world import World
from ecs_games.rules.rulebook import RuleMemory


class Stopwatch:
    """Use it through `world.cache`, which keeps it out of snapshots and digests. So undo gives no time back."""

    def __init__(self, world: World) -> None:
        self.ticks_per_second: float = world.rate if world.rate > 1 else 0
        """0 where a turn takes as long as the player likes."""
        self.real_seconds = 0.0
        """The shell adds to this while a person plays."""


def seconds_played(world: World) -> float:
    watch = world.cache.get(Stopwatch)
    if not watch.ticks_per_second:
        return watch.real_seconds
    return (world.resources.find(RuleMemory) or RuleMemory()).clock / watch.ticks_per_second
