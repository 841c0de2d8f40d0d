"""Entities and their components. They live in esper's tables, and the views and index follow them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, TypeVar, overload

from ecs_games.components import Collider, Edge, Kind, Position, Velocity
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.esper_context import EsperContext
from ecs_games.core.query_view import QueryView
from ecs_games.core.schedule import Slot
from ecs_games.core.space import Space

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Components = dict[type, Any]
_NOTHING: Components = {}


class Store:
    """The entity half of a World."""

    # Python's quick path for attributes gives up at 30 of them, and a World has that many.
    __slots__ = (
        "__weakref__",
        "_context",
        "_entities",
        "_of_kind",
        "_shapes",
        "_sleepers",
        "_told",
        "_views",
        "revision",
        "space",
    )

    def __init__(self) -> None:
        self.space = Space()
        self.revision = 0
        self._context = EsperContext()
        self._entities = self._context.entities
        # What the views and index were last told, which shows what a plain `esper.*` call has changed.
        self._told: dict[int, Components] = {}
        self._views: dict[tuple[type, ...], QueryView] = {}
        self._shapes: dict[tuple[type, ...], tuple[list[set[int]], list[QueryView]]] = {}
        self._sleepers: list[Slot] = []
        """The systems that wait for anything to come, go or change parts."""
        self._of_kind: dict[str, set[int]] = defaultdict(set)

    def spawn(self, *components: object) -> int:
        """Make an entity of these components."""
        parts = {type(component): component for component in components}
        if type in parts:
            raise _missing_call(parts[type])
        if str in parts:
            raise TypeError(f'spawn takes components; for a kind, write place("{parts[str]}", x, y)')
        return self._create(parts)

    def _create(self, parts: Components) -> int:
        if len(self._entities) >= limits.ENTITIES:
            raise GameError(f"the world is full: it holds {limits.ENTITIES:,} entities")
        self._catch_up()
        entity = next(self._context)
        self._insert(entity, parts)
        return entity

    def despawn(self, entity: int) -> None:
        """Remove an entity at once. One that is already gone is left alone."""
        self._catch_up()
        if entity in self._entities:
            self._erase(entity)

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any that it has of that type."""
        if isinstance(component, type):
            raise _missing_call(component)
        self._catch_up()
        if entity not in self._entities:
            raise KeyError(f"cannot add {type(component).__name__}: there is no entity {entity}")
        self._swap(entity, type(component), component)

    def remove(self, entity: int, component_type: type) -> None:
        """Take a component from an entity, if it has one."""
        self._catch_up()
        if component_type in self._entities.get(entity, _NOTHING):
            self._swap(entity, component_type, None)

    def exists(self, entity: int) -> bool:
        return entity in self._entities and entity not in self._context.doomed

    def has(self, entity: int, component_type: type) -> bool:
        if component_type in self._entities.get(entity, _NOTHING):
            return True
        if type(component_type) is str:  # type: ignore[comparison-overlap]
            raise TypeError(f'has takes a class; for a name, write matches(entity, "{component_type}")')
        return False

    def find(self, entity: int, component_type: type[A]) -> A | None:
        """The entity's component of this type, or None."""
        return self._entities.get(entity, _NOTHING).get(component_type)

    def get(self, entity: int, component_type: type[A]) -> A:
        """The entity's component of this type, which it must have."""
        try:
            return self._entities[entity][component_type]  # type: ignore[no-any-return]
        except KeyError:
            why = f"has no {component_type.__name__}" if entity in self._entities else "does not exist"
            raise KeyError(f"entity {entity} {why}") from None

    def components(self, entity: int) -> tuple[object, ...]:
        return tuple(self._entities.get(entity, _NOTHING).values())

    def entities(self) -> list[int]:
        self._catch_up()
        return sorted(self._entities)

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[int, A, B, C]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], d: type[D], /) -> list[tuple[int, A, B, C, D]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /
    ) -> list[tuple[int, A, B, C, D, E]]: ...
    def query(self, *types: type) -> list[Any]:
        """A row of (entity, component, ...) for each entity that has all these, oldest entity first.

        The list is shared: read it, and do not change it. Spawning and despawning in a loop over it is safe.
        """
        if self._context.entered:
            self._catch_up()
        try:
            view = self._views[types]
        except (KeyError, TypeError):
            view = self._new_view(types)
        rows = view.rows
        return view.refresh() if rows is None else rows

    def watch(self, name: str) -> set[int]:
        """A set that holds every entity now, and gains each that later comes, goes, moves or changes parts."""
        changed = self.space.journals[name] = set(self._entities)
        return changed

    def _first_of_type(self, component_type: type) -> None:
        """Called at least once for each type, as it comes into use."""

    def _changed(self, entity: int) -> None:
        self.revision += 1
        for journal in self.space.journals.values():
            journal.add(entity)
        for slot in self._sleepers:
            slot.due = True
        if self._context.entered:
            self._context.mark_seen()

    def _new_view(self, types: tuple[type, ...]) -> QueryView:
        if not types or not all(isinstance(each, type) for each in types):
            raise TypeError("a query takes component classes, as in query(Position, Velocity)")
        view = self._views[types] = QueryView(types)
        self._shapes.clear()
        rarest: Collection[int] = min((self._context.holders.get(each, ()) for each in types), key=len)
        for entity in sorted(rarest):
            if view.types <= self._entities[entity].keys():
                view.put(entity, self._entities[entity])
        return view

    def _filing(self, parts: Components) -> tuple[list[set[int]], list[QueryView]]:
        """esper's sets, and our views, that an entity with these parts belongs in."""
        shape = tuple(parts)
        try:
            return self._shapes[shape]
        except KeyError:
            holders = [self._context.holders.setdefault(each, set()) for each in shape]
            for component_type in shape:
                self._first_of_type(component_type)
            found = self._shapes[shape] = holders, [v for v in self._views.values() if v.types <= parts.keys()]
            return found

    def _insert(self, entity: int, parts: Components) -> None:
        if Position in parts:
            self.space.insert(entity, parts[Position], parts.get(Collider))
        self._entities[entity] = parts
        self._told[entity] = parts.copy()
        all_holders, views = self._filing(parts)
        for holders in all_holders:
            holders.add(entity)
        for view in views:
            view.put(entity, parts)
        if Kind in parts:
            self._file(entity, parts[Kind])
        self._changed(entity)

    def _erase(self, entity: int) -> None:
        self._entities.pop(entity, None)
        parts = self._told.pop(entity)
        all_holders, views = self._filing(parts)
        for holders in all_holders:
            holders.discard(entity)
        for view in views:
            view.drop(entity)
        if Position in parts:
            self.space.discard(entity, parts[Position])
        if Kind in parts:
            self._unfile(entity, parts[Kind])
        self._changed(entity)

    def _swap(self, entity: int, component_type: type, component: Any) -> None:
        """Add or replace one component, or with None remove it."""
        parts, told = self._entities[entity], self._told[entity]
        spatial = component_type is Position or component_type is Collider
        if component_type is Edge or (component_type is Velocity and entity in self.space.bodies):
            # Both change which ways are open: a solid that moves closes none.
            self.space.terrain_version += 1
        if spatial and Position in told:
            self.space.discard(entity, told[Position])
        if component_type is Kind and Kind in told:
            self._unfile(entity, told[Kind])
        if component is None:
            for view in self._filing(told)[1]:
                if component_type in view.types:
                    view.drop(entity)
            parts.pop(component_type, None)
            del told[component_type]
            self._context.holders[component_type].discard(entity)
        else:
            parts[component_type] = told[component_type] = component
            for view in self._filing(told)[1]:
                if component_type in view.types:
                    view.put(entity, told)
            self._context.holders[component_type].add(entity)
            if component_type is Kind:
                self._file(entity, component)
        if spatial and Position in told:
            self.space.insert(entity, told[Position], told.get(Collider))
        self._changed(entity)

    def _file(self, entity: int, kind: Kind) -> None:
        self._of_kind[kind.name].add(entity)
        for name in kind.ancestors:
            self._of_kind[name].add(entity)

    def _unfile(self, entity: int, kind: Kind) -> None:
        self._of_kind[kind.name].discard(entity)
        for name in kind.ancestors:
            self._of_kind[name].discard(entity)

    def _catch_up(self) -> None:
        """Bring the views and the index into line with whatever plain `esper.*` calls have done."""
        context = self._context
        if not (context.entered and context.edited()):
            return
        # esper drops a set that it has emptied.
        self._shapes.clear()
        for entity in context.doomed:
            for component_type in self._entities.pop(entity, ()):
                context.holders[component_type].discard(entity)
        context.doomed.clear()
        for holders in context.holders.values():
            # esper.add_component on a missing entity raises, but leaves the entity listed here.
            holders.intersection_update(self._entities)
        for entity in self._told.keys() - self._entities.keys():
            self._erase(entity)
        for entity, parts in list(self._entities.items()):
            told = self._told.get(entity)
            if type in parts:
                raise _missing_call(parts.pop(type))
            if told is None:
                self._insert(entity, parts)
                continue
            for component_type in [each for each in told if each not in parts]:
                self._swap(entity, component_type, None)
            for component_type, component in list(parts.items()):
                if told.get(component_type) is not component:
                    self._swap(entity, component_type, component)
        for component_type in context.holders:
            self._first_of_type(component_type)
        context.mark_seen()


def _missing_call(cls: Any) -> TypeError:
    return TypeError(f"{cls.__name__} is a class; a component is an instance, so write {cls.__name__}()")
