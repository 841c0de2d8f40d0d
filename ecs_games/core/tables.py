"""Each entity's table of components, and the indexes that follow those tables.

Most of a level is walls and pellets, which differ only in their cells. Such an entity is *packed*: it shares
one table, a *template*, with the others, and has no Position until somebody asks for one. That makes it cheap
to lay out, to keep in a snapshot and to clone.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Self

from ecs_games.components import Cell, Collider, Edge, Kind, Position, Pushable, Velocity
from ecs_games.components.position import report_moves, reporting
from ecs_games.core.esper_bridge import Components, EsperBridge
from ecs_games.core.query_view import QueryView
from ecs_games.core.schedule import Slot
from ecs_games.core.space import Space

Template = Components
"""A table that nobody writes to, with None in place of any Position."""
_SPATIAL = frozenset({Position, Collider})
# A solid that can move or be pushed closes no way, so these change which ways are open.
_OPENING = frozenset({Velocity, Pushable})


@dataclass(slots=True)
class _Filing:
    """esper's sets, and our views, that entities with one list of component types belong in."""

    holders: list[set[int]]
    views: list[QueryView]
    minding: dict[type, list[QueryView]] = field(default_factory=dict)
    """For each type, those of the views that ask for it or against it."""
    shows_position: bool = False

    def add_view(self, view: QueryView) -> None:
        self.views.append(view)
        for component_type in view.types | view.without:
            self.minding.setdefault(component_type, []).append(view)
        self.shows_position |= Position in view.types


class Tables:
    """The part of a World that every change to an entity goes through."""

    # Python's quick path for attributes gives up at 30 of them, and a World has that many.
    __slots__ = (
        "__weakref__",
        "_entities",
        "_filings",
        "_of_kind",
        "_packed",
        "_sleepers",
        "_types_seen",
        "_views",
        "bridge",
        "revision",
        "space",
    )

    def __init__(self) -> None:
        self.bridge = EsperBridge(self._unpack_all)
        self.space = Space(self._spread, self.bridge.holders)
        self.revision = 0
        self._entities = self.bridge.tables
        self._packed: dict[int, Cell] = {}
        self._views: dict[object, QueryView] = {}
        self._filings: dict[tuple[type, ...], _Filing] = {}
        self._types_seen: set[type] = set()
        self._sleepers: list[Slot] = []
        """The systems that wait for anything to come, go or change parts."""
        self._of_kind: dict[str, set[int]] = defaultdict(set)

    def _first_of_type(self, component_type: type) -> None:
        """Called once for each type, as it comes into use."""

    def _spread(self, entity: int, collider: Collider, origin: Cell) -> list[Cell]:
        raise NotImplementedError

    def _changed(self, entity: int) -> None:
        self.revision += 1
        for journal in self.space.journals.values():
            journal.add(entity)
        for slot in self._sleepers:
            slot.due = True
        if self.bridge.entered:
            self.bridge.forget_queries()

    def _all_changed(self, entities: Collection[int]) -> None:
        if entities:
            for journal in self.space.journals.values():
                journal.update(entities)
            self._changed(next(iter(entities)))

    def _unpack(self, entity: int) -> Components:
        parts = self._entities[entity] = self._entities[entity].copy()
        parts[Position] = reporting(self._packed.pop(entity), entity, self.space.on_move)
        return parts

    def _unpack_all(self) -> None:
        if self._packed:
            for entity in list(self._packed):
                self._unpack(entity)
            self._packed = {}

    def _filing(self, parts: Components) -> _Filing:
        try:
            return self._filings[tuple(parts)]
        except KeyError:
            filing = self._filings[tuple(parts)] = _Filing([self.bridge.holders[each] for each in parts], [])
        for component_type in [each for each in parts if each not in self._types_seen]:
            self._types_seen.add(component_type)
            self._first_of_type(component_type)
        for view in self._views.values():
            if view.takes(parts):
                filing.add_view(view)
        return filing

    def _add_view(self, key: object, view: QueryView) -> None:
        self._views[key] = view
        for types, filing in self._filings.items():
            if view.takes(types):
                filing.add_view(view)
        rarest: Collection[int] = min([self.bridge.holders.get(each, ()) for each in view.types], key=len)
        for entity in sorted(rarest):
            if view.takes(parts := self._entities[entity]):
                needs_unpacking = entity in self._packed and Position in view.types
                view.put(entity, self._unpack(entity) if needs_unpacking else parts)

    def _insert(self, entity: int, parts: Components, cell: Cell | None = None) -> None:
        """With a `cell`, the parts are a template."""
        filing = self._filing(parts)
        parts, cell = self._seat(entity, parts, cell, filing)
        for holders in filing.holders:
            holders.add(entity)
        if cell is not None:
            self.space.insert(entity, parts.get(Collider), cell)
        if Kind in parts:
            self._file(entity, parts[Kind])
        self._changed(entity)

    def _seat(
        self, entity: int, parts: Components, cell: Cell | None, filing: _Filing
    ) -> tuple[Components, Cell | None]:
        """Put its table in the store and in the views."""
        if cell is None:
            if Position in parts:
                cell = self._tie(entity, parts[Position])
            self._entities[entity] = parts
        else:
            self._entities[entity], self._packed[entity] = parts, cell
            if filing.shows_position or self.bridge.entered:
                parts = self._unpack(entity)
        for view in filing.views:
            view.put(entity, parts)
        return parts, cell

    def _insert_many(self, template: Template, cells: dict[int, Cell]) -> None:
        """Entities of one kind, each of one cell."""
        filing, kind = self._filing(template), template[Kind]
        if filing.views or self.bridge.entered:
            for entity, cell in cells.items():
                self._seat(entity, template, cell, filing)
        else:
            self._entities.update(dict.fromkeys(cells, template))
            self._packed.update(cells)
        for holders in filing.holders:
            holders.update(cells)
        for name in (kind.name, *kind.ancestors):
            self._of_kind[name].update(cells)
        self.space.insert_many(template.get(Collider), cells)
        self._all_changed(cells)

    def _replace(self, entity: int, parts: Components, cell: Cell | None = None) -> None:
        """As erasing and inserting it would, but sparing the indexes what has stayed the same."""
        old = self._entities[entity]
        if Position not in old or old.keys() != parts.keys() or not _sits_alike(old, parts):
            self._erase(entity, self._entities.pop(entity))
            self._insert(entity, parts, cell)
            return
        was = self._untie(entity, old)
        _, cell = self._seat(entity, parts, cell, self._filing(parts))
        if cell is not None and cell != was:
            self.space.on_move(entity, was, cell)
        self._changed(entity)

    def _erase(self, entity: int, parts: Components) -> None:
        """Forget an entity that has been taken out of the table."""
        if Position in parts:
            self.space.discard(entity, self._untie(entity, parts))
        filing = self._filing(parts)
        for holders in filing.holders:
            holders.discard(entity)
        for view in filing.views:
            view.drop(entity)
        if Kind in parts:
            self._unfile(entity, parts[Kind])
        self._changed(entity)

    def _erase_all(self) -> None:
        for entity in self.bridge.holders.get(Position, set()).difference(self._packed):
            self._untie(entity, self._entities[entity])
        self._all_changed(self._entities)
        for members in (*self.bridge.holders.values(), *self._of_kind.values()):
            members.clear()
        for view in self._views.values():
            view.clear()
        self._entities.clear()
        self._packed.clear()
        self.space.clear()

    def _swap(self, entity: int, component_type: type, component: Any) -> None:
        """Add or replace one component, or with None remove it."""
        parts = self._unpack(entity) if entity in self._packed else self._entities[entity]
        spatial = component_type in _SPATIAL
        if component_type in _OPENING and entity in self.space.bodies:
            self.space.terrain_version += 1
        if spatial and Position in parts:
            self.space.discard(entity, self._untie(entity, parts))
        if component_type is Kind and Kind in parts:
            self._unfile(entity, parts[Kind])
        before, replaced = self._filing(parts), component is not None and component_type in parts
        if component is None:
            del parts[component_type]
            self.bridge.holders[component_type].discard(entity)
        else:
            parts[component_type] = component
            self.bridge.holders[component_type].add(entity)
            if component_type is Kind:
                self._file(entity, component)
        for view in () if replaced else before.minding.get(component_type, ()):
            view.drop(entity)
        for view in (before if replaced else self._filing(parts)).minding.get(component_type, ()):
            view.put(entity, parts)
        if spatial and Position in parts:
            self.space.insert(entity, parts.get(Collider), self._tie(entity, parts[Position]))
        elif component_type is Edge and entity in self.space.covered:
            self.space.refold()
        self._changed(entity)

    def _take_after(self, other: Self, entities: dict[int, Template], cells: dict[int, Cell]) -> None:
        """Take a copy of another's indexes, and all its entities, packed."""
        self._entities.update(entities)
        self._packed, self._types_seen = cells, other._types_seen.copy()
        self.bridge.holders.update({each: held.copy() for each, held in other.bridge.holders.items()})
        self._of_kind.update({name: members.copy() for name, members in other._of_kind.items()})
        self.space.take_after(other.space)

    def _tie(self, entity: int, position: Position) -> Cell:
        if position._on_move is not None:
            raise ValueError("this Position already belongs to an entity; give each entity its own")
        report_moves(position, entity, self.space.on_move)
        return position.cell

    def _untie(self, entity: int, parts: Components) -> Cell:
        position: Position | None = parts[Position]
        if position is None:
            return self._packed.pop(entity)
        report_moves(position, entity, None)
        return position.cell

    def _file(self, entity: int, kind: Kind) -> None:
        self._of_kind[kind.name].add(entity)
        for name in kind.ancestors:
            self._of_kind[name].add(entity)

    def _unfile(self, entity: int, kind: Kind) -> None:
        self._of_kind[kind.name].discard(entity)
        for name in kind.ancestors:
            self._of_kind[name].discard(entity)


def _sits_alike(old: Components, new: Components) -> bool:
    return (
        old.get(Kind) is new.get(Kind)
        and old.get(Collider) is new.get(Collider)
        and old.get(Edge) is new.get(Edge)
    )
