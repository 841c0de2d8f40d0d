"""The condition `hero sees monster`."""

from dataclasses import dataclass

from ecs_games.board.sight import sees
from ecs_games.rules.firing import Firing


@dataclass(frozen=True, slots=True)
class Sees:
    """How many of the targets are seen by any of the watchers. Nobody counts as seeing itself."""

    watchers: str
    targets: str

    def value(self, firing: Firing) -> int:
        watchers = firing.entities(self.watchers)
        return sum(
            any(watcher != target and sees(firing.world, watcher, target) for watcher in watchers)
            for target in firing.entities(self.targets)
        )
