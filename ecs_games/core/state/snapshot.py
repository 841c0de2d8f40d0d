"""A world's whole state at one tick, and the archive that takes and restores the entities in it.

A *static* entity has only a Position and components that cannot change, as a wall has. It cannot change
unnoticed, so it is stored once, and snapshots share that. A *dynamic* one is copied for each snapshot.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ecs_games.components import Cell, Controls, Position
from ecs_games.core.entities import Entities, Template
from ecs_games.core.esper_context import Components
from ecs_games.core.event_queue import SavedEvents
from ecs_games.core.schedule.scheduler import SavedSchedule
from ecs_games.core.state.copying import Memo, Originals, duplicate_all, is_immutable

Stored = tuple[Template, Cell | None]
"""An entity: its components without its Position, and its cell if it has one."""
Chunk = dict[int, Stored]
"""Static entities are stored in chunks, so that a change to one copies only its own chunk."""
_CHUNK_SIZE = 64
_FEW = 16
_EMPTY: Chunk = {}


class SavedEntities(NamedTuple):
    static: dict[int, Chunk]
    dynamic: dict[int, Stored]
    next_id: int
    arrivals: tuple[int, ...]


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Snapshot:
    """Take one with `World.snapshot`. It can be restored any number of times."""

    tick: int
    frozen_until: int
    status: Any
    dice: int
    variables: dict[str, int]
    controls: Controls
    resources: dict[type, Any]
    entities: SavedEntities
    events: SavedEvents
    schedule: SavedSchedule
    origin: object = None
    """The `token` of the archive that it was taken by."""
    originals: Originals | None = None
    """In that world it is restored into the objects that it was copied from, so that they stay in use."""

    def __deepcopy__(self, memo: Memo) -> "Snapshot":
        return self


class Archive:
    def __init__(self, entities: Entities) -> None:
        self._entities, self._changes = entities, entities.watch()
        self._static: dict[int, Chunk] = {}
        self._dynamic: set[int] = set()
        self.token = object()

    def dynamic(self) -> list[int]:
        """The entities that can change without the world hearing of it."""
        self._store_changes()
        # esper can delete an entity that has no components unnoticed.
        return sorted(filter(self._entities.tables.__contains__, self._dynamic))

    def save(self, memo: Memo) -> SavedEntities:
        entities, dynamic = self._entities, {}
        for entity in self.dynamic():
            template, cell = _split(entities.tables[entity])
            dynamic[entity] = duplicate_all(template, memo), cell
        return SavedEntities(self._static, dynamic, entities.esper.next_id, tuple(entities.space.arrivals))

    def restore(self, saved: SavedEntities, memo: Memo) -> None:
        entities, tables = self._entities, self._entities.tables
        differing: dict[int, Stored | None]
        if not tables or len(tables) > 2 * (len(saved.dynamic) + sum(map(len, saved.static.values()))) + _FEW:
            # Little or nothing would be left, as in a new clone, or when a well full of blocks begins again.
            entities.delete_all()
            differing = {entity: stored for chunk in saved.static.values() for entity, stored in chunk.items()}
        else:
            differing = self._differing_from(saved)
        for entity, (template, cell) in saved.dynamic.items():
            differing[entity] = duplicate_all(template, memo), cell
        gone = []
        for entity in sorted(differing.keys() & tables.keys()):
            stored = differing[entity]
            if stored and list(stored[0]) == list(tables[entity]):
                self._rewrite(entity, *stored)
                differing[entity] = None
            else:
                gone.append(entity)
        if gone:
            entities.delete(gone)
        self._recreate(differing)
        if saved.dynamic:
            entities.changes.edited(saved.dynamic)
        entities.esper.next_id, entities.space.arrivals = saved.next_id, set(saved.arrivals)
        self._static, self._dynamic = saved.static, set(saved.dynamic)
        self._changes.take()

    def _rewrite(self, entity: int, template: Template, cell: Cell | None) -> None:
        """It still has the same types of component, so only those that differ are replaced."""
        now = self._entities.tables[entity]
        if cell is not None and cell != now[Position].cell:
            now[Position].cell = cell
        if differing := {
            key: each for key, each in template.items() if each is not now[key] and key is not Position
        }:
            self._entities.add(entity, differing)

    def _recreate(self, missing: dict[int, Stored | None]) -> None:
        # Those that share a template are made together. A template is known by its `id`.
        groups: dict[int, tuple[Template, dict[int, Cell]]] = {}
        for entity, stored in missing.items():
            if stored is None:
                continue
            template, cell = stored
            if cell is None:
                self._entities.create(entity, template)
            elif group := groups.get(id(template)):
                group[1][entity] = cell
            else:
                groups[id(template)] = template, {entity: cell}
        for template, cells in groups.values():
            self._entities.create_many(template, cells)

    def _differing_from(self, saved: SavedEntities) -> dict[int, Stored | None]:
        """The entities that may not be as they were, each with what it was if it was static."""
        changed = self._changes.take() | self._dynamic
        differing = {each: saved.static.get(each // _CHUNK_SIZE, _EMPTY).get(each) for each in changed}
        for number in () if self._static is saved.static else self._static.keys() | saved.static.keys():
            ours, theirs = self._static.get(number, _EMPTY), saved.static.get(number, _EMPTY)
            if ours is not theirs:
                differing |= dict.fromkeys(ours.keys() - theirs.keys())
                differing |= {each: stored for each, stored in theirs.items() if ours.get(each) is not stored}
        return differing

    def _store_changes(self) -> None:
        """Snapshots share the chunks, so one that changes is replaced."""
        chunks: dict[int, Chunk] = {}
        templates: dict[tuple[int, ...], Template | None] = {}
        for entity in self._changes.take():
            stored, number = self._as_static(entity, templates), entity // _CHUNK_SIZE
            if stored is None and entity in self._entities.tables:
                self._dynamic.add(entity)
            else:
                self._dynamic.discard(entity)
            if stored or entity in self._static.get(number, _EMPTY):
                if number not in chunks:
                    chunks[number] = self._static.get(number, _EMPTY).copy()
                if stored:
                    chunks[number][entity] = stored
                else:
                    del chunks[number][entity]
        if chunks:
            self._static = {number: chunk for number, chunk in (self._static | chunks).items() if chunk}

    def _as_static(self, entity: int, templates: dict[tuple[int, ...], Template | None]) -> Stored | None:
        """Entities with the very same components get one template between them."""
        # An entity with no components may be deleted unnoticed, so it counts as dynamic.
        if not (components := self._entities.tables.get(entity)):
            return None
        template, cell = _split(components)
        key = (*map(id, template), *map(id, template.values()))
        if key not in templates:
            templates[key] = template if all(map(is_immutable, template.values())) else None
        shared = templates[key]
        return None if shared is None else (shared, cell)


def _split(components: Components) -> Stored:
    template = components.copy()
    if Position not in components:
        return template, None
    template[Position] = None
    return template, components[Position].cell
