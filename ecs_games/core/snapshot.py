"""A world's whole state at one tick."""

from dataclasses import dataclass
from typing import Any

from ecs_games.components import Position
from ecs_games.core.copying import duplicate, never_changes
from ecs_games.core.store import Components, Store

# Settled entities are kept in blocks, so that a change to one copies only its own block.
_BLOCK = 128


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Take one with `World.snapshot`. It can be restored any number of times."""

    settled: dict[int, dict[int, Components]]
    lively: dict[int, Components]
    rest: dict[str, Any]


def copy_parts(parts: Components) -> Components:
    return {component_type: duplicate(component) for component_type, component in parts.items()}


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

    def capture(self, rest: dict[str, Any]) -> Snapshot:
        self._read_journal()
        lively = {entity: copy_parts(self._entities[entity]) for entity in self._lively}
        return Snapshot(self._settled, lively, rest)

    def restore(self, store: Store, snapshot: Snapshot) -> None:
        stale, wanted = self._lively | self._journal, dict(snapshot.lively)
        for entity in self._journal:
            if (parts := snapshot.settled.get(entity // _BLOCK, {}).get(entity)) is not None:
                wanted[entity] = parts
        for number in self._settled.keys() | snapshot.settled.keys():
            mine, theirs = self._settled.get(number, {}), snapshot.settled.get(number, {})
            if mine is not theirs:
                stale.update(entity for entity, parts in mine.items() if theirs.get(entity) is not parts)
                wanted.update(item for item in theirs.items() if mine.get(item[0]) is not item[1])
        for entity in stale & self._entities.keys():
            store._erase(entity)
        for entity in sorted(wanted):
            store._insert(entity, copy_parts(wanted[entity]))
        self._settled, self._lively = snapshot.settled, set(snapshot.lively)
        self._journal.clear()

    def _read_journal(self) -> None:
        blocks: dict[int, dict[int, Components]] = {}
        for entity in self._journal:
            parts = self._entities.get(entity)
            settled = parts is not None and all(each is Position or never_changes(each) for each in parts)
            number = entity // _BLOCK
            if settled or entity in self._settled.get(number, ()):
                if number not in blocks:
                    blocks[number] = dict(self._settled.get(number, {}))
                blocks[number].pop(entity, None)
            self._lively.discard(entity)
            if parts is not None and settled:
                blocks[number][entity] = copy_parts(parts)
            elif parts is not None:
                self._lively.add(entity)
        self._journal.clear()
        if blocks:
            self._settled = {number: block for number, block in (self._settled | blocks).items() if block}
