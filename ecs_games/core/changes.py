"""The one record of which entities have changed.

Whatever keeps a copy of part of the world, such as sprites, paths or a snapshot, reads it to stay up to date.
"""

from collections.abc import Collection, Iterable
from weakref import WeakSet

from ecs_games.core.schedule.slot import Sleepers
from ecs_games.core.schedule.system import Restructured, Shifted

_LONGEST_LOG = 4096


class Changes:
    """An entity is *moved* when its Position is set, and *edited* when it comes, goes or changes components."""

    def __init__(self, sleepers: Sleepers) -> None:
        self.edit_count = 0
        """How often anything has been edited."""
        self._log: list[int] = []
        self._dropped = 0
        """How many entries have been taken off the front of the log."""
        self._readers: WeakSet[ChangeReader] = WeakSet()
        self._woken_by_move, self._woken_by_edit = sleepers[Shifted], sleepers[Restructured]

    @property
    def count(self) -> int:
        """How often anything has been moved or edited."""
        return self._dropped + len(self._log)

    def moved(self, entity: int) -> None:
        self._log.append(entity)
        if len(self._log) > _LONGEST_LOG:
            self._trim()
        for slot in self._woken_by_move:
            slot.is_due = True

    def edited(self, entities: Collection[int]) -> None:
        self._log += entities
        self.edit_count += 1
        if len(self._log) > _LONGEST_LOG:
            self._trim()
        for slot in self._woken_by_edit:
            slot.is_due = True

    def reader(self, already_changed: Iterable[int] = ()) -> "ChangeReader":
        self._readers.add(reader := ChangeReader(self, already_changed))
        return reader

    def _trim(self) -> None:
        """Hand a long log over to its readers, whose sets hold each entity only once."""
        for reader in self._readers:
            reader.pending()
        self._dropped += len(self._log)
        self._log.clear()


class ChangeReader:
    """Gives the entities that have changed since it last gave any."""

    def __init__(self, changes: Changes, already_changed: Iterable[int]) -> None:
        self._changes, self._read = changes, changes.count
        self._pending = set(already_changed)

    def pending(self) -> set[int]:
        """Those that have yet to be taken. Remove from this set any that are dealt with."""
        log, dropped = self._changes._log, self._changes._dropped
        self._pending.update(log[self._read - dropped :])
        self._read = dropped + len(log)
        return self._pending

    def take(self) -> set[int]:
        changed, self._pending = self.pending(), set()
        return changed
