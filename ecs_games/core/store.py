"""Entities and their components. They live in esper's tables, and the views and index follow them."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar, overload

from ecs_games.components import Attached, Cell, Look, Position
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.esper_bridge import Components
from ecs_games.core.misfits import misfit_in
from ecs_games.core.query_view import QueryView
from ecs_games.core.slips import missing_call, not_a_class
from ecs_games.core.tables import Tables

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Without = type | tuple[type, ...]
_NOTHING: Components = {}


class Store(Tables):
    """The entity half of a World."""

    __slots__ = ()

    def spawn(self, *components: object) -> int:
        """Make an entity of these components."""
        parts = {type(component): component for component in components}
        if type in parts:
            raise missing_call(parts[type])
        if list in parts:
            raise TypeError("spawn takes components one by one; for a list of them, write spawn(*components)")
        if str in parts:
            raise TypeError(f'spawn takes components; for a kind, write place("{parts[str]}", x, y)')
        if self.bridge.entered:
            self._check(*components)
        return self._create(parts)

    def _create(self, parts: Components, cell: Cell | None = None) -> int:
        if len(self._entities) >= limits.ENTITIES:
            raise GameError(f"the world is full: it holds {limits.ENTITIES:,} entities")
        if self.bridge.entered:
            self._catch_up()
        entity = self.bridge.next_entity
        self.bridge.next_entity += 1
        self._insert(entity, parts, cell)
        return entity

    def despawn(self, entity: int) -> None:
        """Remove an entity at once, with all that is attached to it. One that is already gone is left alone."""
        self._catch_up()
        if entity in self._entities:
            self._erase(entity, self._entities.pop(entity))
            if self.bridge.holders.get(Attached):
                self._drop_attached({entity})

    def despawn_all(self) -> None:
        """Remove every entity at once."""
        self._catch_up()
        self._erase_all()

    def _drop_attached(self, gone: set[int]) -> None:
        while gone := {entity for entity, attached in self.query(Attached) if attached.to in gone}:
            for entity in gone:
                self._erase(entity, self._entities.pop(entity))

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any that it has of that type."""
        if isinstance(component, type):
            raise missing_call(component)
        self._catch_up()
        if entity not in self._entities:
            raise KeyError(f"cannot add {type(component).__name__}: there is no entity {entity}")
        if self.bridge.entered:
            self._check(component)
        self._swap(entity, type(component), component)

    def remove(self, entity: int, component_type: type) -> None:
        """Take a component from an entity, if it has one."""
        self._catch_up()
        if not isinstance(component_type, type):
            raise not_a_class("remove", component_type)
        if component_type in self._entities.get(entity, _NOTHING):
            self._swap(entity, component_type, None)

    def exists(self, entity: int) -> bool:
        return entity in self._entities and entity not in self.bridge.doomed

    def has(self, entity: int, component_type: type) -> bool:
        if component_type in self._entities.get(entity, _NOTHING):
            return True
        if type(component_type) is str:  # type: ignore[comparison-overlap]
            raise not_a_class("has", component_type)
        return False

    def find(self, entity: int, component_type: type[A]) -> A | None:
        """The entity's component of this type, or None."""
        if component_type is Position and entity in self._packed:
            self._unpack(entity)
        return self._entities.get(entity, _NOTHING).get(component_type)

    def get(self, entity: int, component_type: type[A]) -> A:
        """The entity's component of this type, which it must have."""
        if component_type is Position and entity in self._packed:
            self._unpack(entity)
        try:
            return self._entities[entity][component_type]  # type: ignore[no-any-return]
        except KeyError:
            if not isinstance(component_type, type):
                raise not_a_class("get", component_type) from None
            why = f"has no {component_type.__name__}" if entity in self._entities else "does not exist"
            raise KeyError(f"entity {entity} {why}") from None

    def holders(self, component_type: type) -> Collection[int]:
        """The entities that have this component, in no order.

        It stays up to date, so copy it to loop over it.
        """
        return self.bridge.holders[component_type]

    def components(self, entity: int) -> tuple[object, ...]:
        return tuple(self.parts(entity).values())

    def parts(self, entity: int) -> Mapping[type, Any]:
        """The entity's components by their types. One that does not exist has none."""
        return self._unpack(entity) if entity in self._packed else self._entities.get(entity, _NOTHING)

    def cell_of(self, entity: int) -> Cell | None:
        """The cell of its Position, if it has one."""
        position = self._entities.get(entity, _NOTHING).get(Position)
        return self._packed.get(entity) if position is None else position.cell

    def entities(self) -> list[int]:
        self._catch_up()
        return sorted(self._entities)

    @overload
    def query(self, a: type[A], /, *, without: Without = ()) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /, *, without: Without = ()) -> list[tuple[int, A, B]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> list[tuple[int, A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> list[tuple[int, A, B, C, D]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /, *, without: Without = ()
    ) -> list[tuple[int, A, B, C, D, E]]: ...
    def query(self, *types: type, without: Without = ()) -> list[Any]:
        """A row of (entity, component, ...) for each entity that has all these and none of `without`.

        The oldest is first. The list is shared: read it, and do not change it.
        Spawning and despawning in a loop over it is safe.
        """
        if self.bridge.entered:
            self._catch_up()
        try:
            view = self._views[(types, without) if without else types]
        except (KeyError, TypeError):
            view = self._new_view(types, without)
        rows = view.rows
        return view.refresh() if rows is None else rows

    def watch(self, name: str) -> set[int]:
        """A set that holds every entity now, and gains each that later comes, goes, moves or changes parts."""
        changed = self.space.journals[name] = set(self._entities)
        return changed

    def touch(self, entity: int) -> None:
        """Say that one of its fields has changed, to whatever keeps track of changes."""
        self._changed(entity)

    def check_look(self, look: Look) -> None:
        """Called for each look that a game's own Python gives."""

    def _check(self, *components: object) -> None:
        for component in components:
            if isinstance(component, type):
                raise missing_call(component)
            if isinstance(component, Look):
                self.check_look(component)
            if misfit := misfit_in(component):
                raise ValueError(misfit.reason)

    def _new_view(self, types: tuple[type, ...], without: Without) -> QueryView:
        unwanted = without if isinstance(without, tuple) else (without,)
        if not types or not all(isinstance(each, type) for each in (*types, *unwanted)):
            raise TypeError("a query takes component classes, as in query(Position, Velocity, without=Hidden)")
        view = QueryView(types, unwanted)
        self._add_view((types, without) if without else types, view)
        return view

    def _catch_up(self) -> None:
        """Bring the views and the index into line with whatever plain `esper.*` calls have done."""
        bridge = self.bridge
        if not (bridge.edited or bridge.doomed):
            return
        for entity in bridge.doomed & self._entities.keys():
            bridge.note(entity)
            del self._entities[entity]
        bridge.doomed.clear()
        edited, bridge.edited = bridge.edited, {}
        classes = [
            parts.pop(type) for entity in edited if type in (parts := self._entities.get(entity, _NOTHING))
        ]
        # All is taken away before anything is given, since a Position may have passed to another entity.
        wanted = {entity: self._take_away(entity, before) for entity, before in edited.items()}
        for entity in wanted:
            self._give(entity, wanted[entity])
        if gone := {entity for entity, parts in wanted.items() if parts is None}:
            self._drop_attached(gone)
        if classes:
            bridge.holders[type].clear()
            raise missing_call(classes[0])

    def _take_away(self, entity: int, before: Components | None) -> Components | None:
        """Undo what esper has given an entity, redo what it has taken, and return what it is to have."""
        self.bridge.next_entity = max(self.bridge.next_entity, entity + 1)
        parts = self._entities.get(entity)
        if before is None:
            return self._entities.pop(entity, None)
        if parts is None:
            self._erase(entity, before)
            return None
        wanted = parts.copy()
        # A rule that is running may hold this very table.
        parts.clear()
        parts.update(before)
        for component_type, component in before.items():
            if component_type not in wanted or (
                component_type is Position and wanted[Position] is not component
            ):
                self._swap(entity, component_type, None)
        return wanted

    def _give(self, entity: int, wanted: Components | None) -> None:
        if wanted is not None and entity not in self._entities:
            self._insert(entity, wanted)
        for component_type, component in (wanted or _NOTHING).items():
            if self._entities[entity].get(component_type) is not component:
                self._swap(entity, component_type, component)
