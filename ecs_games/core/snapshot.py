"""A world's whole state at one tick."""

from dataclasses import dataclass
from typing import Any

from ecs_games.components import Cell, Position
from ecs_games.components.position import reporting
from ecs_games.core.copying import Memo, TableCopier, never_changes
from ecs_games.core.esper_bridge import Components
from ecs_games.core.tables import Tables, Template

# Settled entities are kept in blocks, so that a change to one copies only its own block.
_BLOCK = 64
_MANY = 16
Kept = tuple[Template, Cell | None]
_EMPTY: dict[int, Kept] = {}


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Take one with `World.snapshot`. It can be restored any number of times."""

    settled: dict[int, dict[int, Kept]]
    lively: dict[int, Kept]
    rest: dict[str, Any]

    def __deepcopy__(self, memo: Memo) -> "Snapshot":
        return self


class Archive:
    """Copies a world's entities, and shares between snapshots those that have not changed.

    A settled entity has only frozen components and a Position, so it cannot change without the
    journal hearing of it. A lively one can, and is copied every time.
    """

    def __init__(self, tables: Tables, copier: TableCopier | None = None) -> None:
        self._tables, self._entities, self.copier = tables, tables._entities, copier or TableCopier()
        self._journal = tables.space.journals["archive"] = set(self._entities)
        self._settled: dict[int, dict[int, Kept]] = {}
        self._lively: set[int] = set()

    def capture(self, rest: dict[str, Any], memo: Memo) -> Snapshot:
        self._read_journal()
        lively = {
            entity: _put_away(self.copier.copy(self._entities[entity], memo))
            for entity in self._lively
            if entity in self._entities
        }
        return Snapshot(self._settled, lively, rest)

    def lively(self) -> list[Components]:
        self._read_journal()
        return [self._entities[entity] for entity in sorted(self._lively) if entity in self._entities]

    def restore(self, snapshot: Snapshot, memo: Memo) -> None:
        tables, entities, settled = self._tables, self._entities, snapshot.settled
        stale = self._differing_from(snapshot)
        if len(stale) > _MANY and len(stale) > 2 * (sum(map(len, settled.values())) + len(snapshot.lively)):
            # Little would be left, as when a well full of blocks begins again.
            tables._erase_all()
            stale = set(snapshot.lively).union(*settled.values())
        for entity in sorted(stale):
            if entity in snapshot.lively:
                template, cell = snapshot.lively[entity]
                parts, cell = _taken_out(self.copier.copy(template, memo), cell), None
            elif kept := settled.get(entity // _BLOCK, _EMPTY).get(entity):
                parts, cell = kept if kept[1] else (kept[0].copy(), None)
            else:
                if entity in entities:
                    tables._erase(entity, entities.pop(entity))
                continue
            (tables._replace if entity in entities else tables._insert)(entity, parts, cell)
        self._settled, self._lively = settled, set(snapshot.lively)
        self._journal.clear()

    def copy_for(self, twin: Tables, snapshot: Snapshot) -> "Archive":
        """Give an empty world the entities of this one, which has just taken the snapshot.

        The lively ones are only lent, so it must restore that snapshot next.
        """
        archive = Archive(twin, self.copier)
        archive._settled = snapshot.settled
        templates, cells = {}, {}
        for block in (*snapshot.settled.values(), snapshot.lively):
            for entity, (template, cell) in block.items():
                if cell is None:
                    templates[entity] = template.copy()
                else:
                    templates[entity], cells[entity] = template, cell
        twin._take_after(self._tables, templates, cells)
        return archive

    def _differing_from(self, snapshot: Snapshot) -> set[int]:
        stale = self._journal.union(self._lively, snapshot.lively)
        if self._settled is not snapshot.settled:
            for number in self._settled.keys() | snapshot.settled.keys():
                mine, theirs = self._settled.get(number, _EMPTY), snapshot.settled.get(number, _EMPTY)
                if mine is not theirs:
                    stale.update([entity for entity, kept in mine.items() if theirs.get(entity) is not kept])
                    stale.update(theirs.keys() - mine.keys())
        return stale

    def _read_journal(self) -> None:
        blocks: dict[int, dict[int, Kept]] = {}
        packed = self._tables._packed
        for entity in self._journal:
            parts, number = self._entities.get(entity), entity // _BLOCK
            kept: Kept | None = None
            self._lively.discard(entity)
            if parts is not None and entity in packed:
                kept = parts, packed[entity]
            elif parts and all(never_changes(parts[each]) for each in self.copier.to_copy(parts)):
                kept = _put_away(parts.copy())
            elif parts is not None:
                # esper can delete an entity that has no components without a word, so that one is lively too.
                self._lively.add(entity)
            if kept or entity in self._settled.get(number, _EMPTY):
                if number not in blocks:
                    blocks[number] = self._settled.get(number, _EMPTY).copy()
                if kept:
                    blocks[number][entity] = kept
                else:
                    del blocks[number][entity]
        self._journal.clear()
        if blocks:
            self._settled = self._settled | blocks
            for number in [number for number, block in blocks.items() if not block]:
                del self._settled[number]


def _put_away(parts: Components) -> Kept:
    if Position not in parts:
        return parts, None
    cell, parts[Position] = parts[Position].cell, None
    return parts, cell


def _taken_out(parts: Components, cell: Cell | None) -> Components:
    if cell is not None:
        parts[Position] = reporting(cell, 0, None)
    return parts
