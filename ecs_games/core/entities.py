"""A world's entities. esper stores them, and each edit here then updates the queries, cells and names."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import repeat
from typing import Any

from ecs_games.components import Attached, Board, Cell, Collider, Edge, Kind, Position
from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import is_built_in
from ecs_games.components.position import is_in_use, positions_of
from ecs_games.components.values import EITHER, Selector
from ecs_games.core.changes import ChangeReader, Changes
from ecs_games.core.checks.arguments import missing_call, not_a_selector, position_in_use
from ecs_games.core.errors import unknown
from ecs_games.core.esper_context import NOTHING, Components, EsperContext, check_room
from ecs_games.core.queries import Queries
from ecs_games.core.schedule.slot import Sleepers
from ecs_games.core.space import Space, is_plain

Template = Components
"""Components that many entities share, with None in place of the Position that each has of its own."""


class Entities:
    """`world.entities()` lists them, oldest first."""

    def __init__(
        self,
        board: Board,
        kinds: Mapping[str, Kind],
        component_types: dict[str, type],
        sleepers: Sleepers,
        on_new_type: Callable[[type], None],
    ) -> None:
        """`on_new_type` is called once for each type of component, as it comes into use."""
        self.esper = EsperContext()
        self.tables = self.esper.tables
        self.changes = Changes(sleepers)
        self.queries = Queries(self.tables, self.esper.holders)
        self.space = Space(board, self.tables, self.changes)
        self.steering_types: tuple[type, ...] = ()
        """The components in use that are declared with `steers`."""
        self.moving_types: tuple[type, ...] = ()
        """The same, for `moves`."""
        self._kinds, self._component_types = kinds, component_types
        self._of_kind: dict[Selector, set[int]] = defaultdict(set)
        self.types_in_use: set[type] = set()
        """Every type that any entity has had."""
        self._on_new_type = on_new_type

    # Reading

    def __call__(self) -> list[int]:
        self.catch_up()
        return sorted(self.tables)

    def components(self, entity: int) -> Mapping[type, Any]:
        """An entity's components, by their types. One that does not exist has none."""
        return self.tables.get(entity, NOTHING)

    def having(self, component_type: type) -> Collection[int]:
        """The entities with this component, in no order. It stays up to date, so loop over a copy."""
        return self.esper.holders[component_type]

    def named(self, selector: Selector) -> Collection[int]:
        """The entities of a kind, or else with a component, in no order. It is good until the next change."""
        if self.esper.recording:
            self.catch_up()
        try:
            if (of_kind := self._of_kind.get(selector)) is not None:
                return of_kind
        except TypeError:
            raise not_a_selector(selector) from None
        if not isinstance(selector, str):
            return self._with_class(selector)
        if selector in self._kinds:
            return ()
        if selector in self._component_types:
            return self.esper.holders[self._component_types[selector]]
        if EITHER not in selector:
            raise KeyError(unknown("kind or component", selector, [*self._kinds, *self._component_types]))
        return {entity for name in selector.split(EITHER) for entity in self.named(name)}

    def _with_class(self, selector: object) -> Collection[int]:
        if isinstance(selector, type):
            return self.esper.holders[selector]
        if isinstance(selector, tuple):
            return {entity for each in selector for entity in self.named(each)}
        raise not_a_selector(selector)

    def watch(self) -> ChangeReader:
        """A reader of changes, to which every entity is new at first."""
        return self.changes.reader(self.tables)

    def mark_changed(self, entity: int) -> None:
        """Tell the readers of changes that one of its fields has been written to."""
        self.changes.edited((entity,))

    def watch_arrivals(self) -> Callable[[], bool]:
        """A test, for later, of whether any entity that exists now has since come to another cell."""
        arrived, first_new = self.space.arrivals.copy(), self.esper.next_id
        return lambda: any(entity < first_new for entity in self.space.arrivals - arrived)

    # Editing

    def new_ids(self, count: int = 1) -> range:
        self.catch_up()
        check_room(len(self.tables) + count)
        first = self.esper.next_id
        self.esper.next_id += count
        return range(first, first + count)

    def create(self, entity: int, components: Components) -> None:
        if Position in components and is_in_use(components[Position]):
            raise position_in_use()
        self.esper.create((entity,), (components.values(),))
        if self.tables[entity].keys() != components.keys():
            self._file_under_aliases(entity, components)
        self._index(entity)

    def create_many(self, template: Template, cells: dict[int, Cell]) -> None:
        """Make an entity in each cell. It is `create` for each, but quicker, and most of a level is made so."""
        if not is_plain(template.get(Collider)) or _has_aliases(template):
            for entity, cell in cells.items():
                self.create(entity, template | {Position: Position(*cell)})
            return
        self.esper.create(cells, self._stamp_out(template, cells))
        self.space.insert_many(cells, template.get(Collider))
        self._meet_types(template)
        for query in self.queries.matching(template):
            for entity in cells:
                query.put(entity, self.tables[entity])
        for name in _names_of(template.get(Kind)):
            self._of_kind[name].update(cells)
        self.changes.edited(cells)

    def add(self, entity: int, components: Components) -> None:
        """Give it these components, in place of any that it has of their types."""
        before = self.tables[entity].copy()
        position = components.get(Position)
        if position is not None and position is not before.get(Position) and is_in_use(position):
            raise position_in_use()
        self.esper.add(entity, components)
        self._reindex(entity, before, components)

    def remove(self, entity: int, component_type: type) -> None:
        before = self.tables[entity].copy()
        self.esper.remove(entity, component_type)
        self._reindex(entity, before, (component_type,))

    def delete(self, entities: Collection[int]) -> None:
        for entity in entities:
            self._unindex(entity, self.tables[entity])
        self.esper.delete(entities)
        self.changes.edited(entities)

    def delete_all(self) -> None:
        """As `delete` would, but much quicker."""
        self.changes.edited(self.tables)
        self.space.clear(self.tables[entity][Position] for entity in self.esper.holders[Position])
        for query in self.queries.known.values():
            query.clear()
        for entities in self._of_kind.values():
            entities.clear()
        self.esper.delete_all()

    def delete_attached_to(self, gone: Collection[int]) -> None:
        while gone and (attached := self.esper.holders[Attached]):
            if gone := {entity for entity in attached if self.tables[entity][Attached].to in gone}:
                self.delete(gone)

    def catch_up(self) -> None:
        """Bring the indexes into line with whatever `esper.*` calls in a game's own code have done."""
        if not (self.esper.edits or self.esper.doomed):
            return
        edits, tables = self.esper.take_edits(), self.tables
        # Positions are let go of first, since one may have passed to another entity.
        for entity, before in edits.items():
            if before and Position in before and before[Position] is not self.components(entity).get(Position):
                self.space.remove(entity, before.pop(Position))
                self.queries.recheck(entity, before, Position)
        mistakes = []
        for entity, before in edits.items():
            if entity in tables:
                mistakes += self._undo_mistakes(entity, before or NOTHING)
            if before is None:
                if entity in tables:
                    self._index(entity)
            elif entity in tables:
                after = tables[entity]
                changed = [each for each in before | after if before.get(each) is not after.get(each)]
                self._reindex(entity, before, changed)
            else:
                self._unindex(entity, before)
                self.changes.edited((entity,))
        self.delete_attached_to({entity for entity in edits if entity not in tables})
        if mistakes:
            raise mistakes[0]

    def _undo_mistakes(self, entity: int, before: Components) -> list[Exception]:
        """esper takes anything for a component."""
        after, mistakes = self.tables[entity], list[Exception]()
        if type in after:
            mistakes.append(missing_call(after[type]))
            self.esper.remove(entity, type)
        if Position in after and Position not in before and is_in_use(after[Position]):
            mistakes.append(position_in_use())
            self.esper.remove(entity, Position)
        return mistakes

    def _stamp_out(self, template: Template, cells: dict[int, Cell]) -> Iterable[Iterable[object]]:
        positions = positions_of(cells, self.space.on_move)
        columns = [positions if key is Position else repeat(each) for key, each in template.items()]
        return zip(*columns, strict=False)

    def _file_under_aliases(self, entity: int, components: Components) -> None:
        """Only `esper.add_component` can file a component under another type than its own."""
        for component_type in list(self.tables[entity]):
            self.esper.remove(entity, component_type)
        self.esper.add(entity, components)

    # The indexes

    def _index(self, entity: int) -> None:
        components = self.tables[entity]
        self._meet_types(components)
        if Position in components:
            self.space.insert(entity, components[Position], components.get(Collider))
        for query in self.queries.matching(components):
            query.put(entity, components)
        for name in _names_of(components.get(Kind)):
            self._of_kind[name].add(entity)
        self.changes.edited((entity,))

    def _unindex(self, entity: int, components: Components) -> None:
        if Position in components:
            self.space.remove(entity, components[Position])
        for query in self.queries.matching(components):
            query.discard(entity)
        for name in _names_of(components.get(Kind)):
            self._of_kind[name].discard(entity)

    def _reindex(self, entity: int, before: Components, changed: Collection[type]) -> None:
        after = self.tables[entity]
        self._meet_types(changed)
        if Position in changed or Collider in changed:
            if Position in before:
                self.space.remove(entity, before[Position])
            if Position in after:
                self.space.insert(entity, after[Position], after.get(Collider))
        elif Edge in changed:
            self.space.rewrap(entity)
        if Kind in changed:
            for name in _names_of(before.get(Kind)):
                self._of_kind[name].discard(entity)
            for name in _names_of(after.get(Kind)):
                self._of_kind[name].add(entity)
        for component_type in changed:
            self.queries.recheck(entity, after, component_type)
        self.changes.edited((entity,))

    def _meet_types(self, types: Collection[type]) -> None:
        """A class that no game file has heard of gets a name too, so that `world.count("coin")` works."""
        if self.types_in_use.issuperset(types):
            return
        for component_type in [each for each in types if each not in self.types_in_use]:
            self.types_in_use.add(component_type)
            self._on_new_type(component_type)
            declaration = declaration_of(component_type)
            if declaration and declaration.steers:
                self.steering_types += (component_type,)
            if declaration and declaration.moves:
                self.moving_types += (component_type,)
            if component_type not in self._component_types.values():
                taken = self._component_types.get(name := key_for(component_type))
                if taken is None or (is_built_in(taken) and not is_built_in(component_type)):
                    self._component_types[name] = component_type


def _names_of(kind: Kind | None) -> tuple[str, ...]:
    return () if kind is None else (kind.name, *kind.ancestors)


def _has_aliases(template: Template) -> bool:
    """Whether a component is filed under another type than its own, as the None for a Position always is."""
    return len(template.keys() - map(type, template.values())) > 1
