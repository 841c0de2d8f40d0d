"""The condition `hero sees monster`."""

from dataclasses import dataclass

from ecs_games.board.sight import sees
from ecs_games.rules.firing import Firing, Work


@dataclass(frozen=True, slots=True)
class Sees:
    """How many of the targets are seen by any of the watchers. Nobody counts as seeing itself."""

    watchers: str
    targets: str

    def value(self, firing: Firing) -> int:
        watchers, targets = firing.entities(self.watchers), firing.entities(self.targets)
        (firing.work or Work()).spend(len(watchers) * len(targets))
        return sum(
            any(watcher != target and sees(firing.world, watcher, target) for watcher in watchers)
            for target in targets
        )
