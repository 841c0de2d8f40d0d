"""A world's whole state at one tick."""

from dataclasses import dataclass
from typing import Any

from ecs_games.components import Position
from ecs_games.core.copying import Memo, duplicate, never_changes, new_memo
from ecs_games.core.esper_bridge import Components
from ecs_games.core.store import Store

# Settled entities are kept in blocks, so that a change to one copies only its own block.
_BLOCK = 128


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Take one with `World.snapshot`. It can be restored any number of times."""

    settled: dict[int, dict[int, Components]]
    lively: dict[int, Components]
    rest: dict[str, Any]

    def __deepcopy__(self, memo: Memo) -> "Snapshot":
        return self


def copy_parts(parts: Components, memo: Memo) -> Components:
    return {
        cls: Position(component.x, component.y) if cls is Position else duplicate(component, memo)
        for cls, component in parts.items()
    }


def _is_settled(parts: Components) -> bool:
    # esper can delete an entity that has no components without a word, so that one is never settled.
    return bool(parts) and all(cls is Position or never_changes(component) for cls, component in parts.items())


class Archive:
    """Copies a store's entities, and shares between snapshots those that have not changed.

    A settled entity has only frozen components and a Position, so it cannot change without the
    journal hearing of it. A lively one can, and is copied every time.
    """

    def __init__(self, store: Store) -> None:
        self._entities = store._entities
        self._journal = store.watch("archive")
        self._settled: dict[int, dict[int, Components]] = {}
        self._lively: set[int] = set()

    def capture(self, rest: dict[str, Any], memo: Memo) -> Snapshot:
        self._read_journal()
        lively = {
            entity: copy_parts(self._entities[entity], memo)
            for entity in self._lively
            if entity in self._entities
        }
        return Snapshot(self._settled, lively, rest)

    def lively(self) -> list[Components]:
        self._read_journal()
        return [self._entities[entity] for entity in sorted(self._lively) if entity in self._entities]

    def restore(self, store: Store, snapshot: Snapshot, memo: Memo) -> None:
        stale, wanted = self._lively | self._journal, dict(snapshot.lively)
        for entity in self._journal:
            if (parts := snapshot.settled.get(entity // _BLOCK, {}).get(entity)) is not None:
                wanted[entity] = parts
        for number in self._settled.keys() | snapshot.settled.keys():
            mine, theirs = self._settled.get(number, {}), snapshot.settled.get(number, {})
            if mine is not theirs:
                stale.update(entity for entity, parts in mine.items() if theirs.get(entity) is not parts)
                wanted.update(item for item in theirs.items() if mine.get(item[0]) is not item[1])
        for entity in self._entities.keys() & stale:
            store._erase(entity, self._entities.pop(entity))
        for entity in sorted(wanted):
            store._insert(entity, copy_parts(wanted[entity], memo))
        self._settled, self._lively = snapshot.settled, set(snapshot.lively)
        self._journal.clear()

    def _read_journal(self) -> None:
        blocks: dict[int, dict[int, Components]] = {}
        for entity in self._journal:
            parts = self._entities.get(entity)
            settled = parts is not None and _is_settled(parts)
            number = entity // _BLOCK
            if settled or entity in self._settled.get(number, ()):
                if number not in blocks:
                    blocks[number] = dict(self._settled.get(number, {}))
                blocks[number].pop(entity, None)
            self._lively.discard(entity)
            if parts is not None and settled:
                blocks[number][entity] = copy_parts(parts, new_memo())
            elif parts is not None:
                self._lively.add(entity)
        self._journal.clear()
        if blocks:
            self._settled = {number: block for number, block in (self._settled | blocks).items() if block}
