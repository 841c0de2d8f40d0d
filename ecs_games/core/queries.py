"""Queries whose rows are in order of entity, and are kept up to date as entities change.

esper's own come in an order that depends on history, and any edit makes it work them all out again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

from ecs_games.core.checks.arguments import not_a_query
from ecs_games.core.esper_context import NOTHING, Components

Row = tuple[Any, ...]
Archetype = tuple[type, ...]
"""The types of an entity's components."""


class Query:
    """The entities that have all of some types of component, and none of some others."""

    __slots__ = ("_by_entity", "_fetch", "_is_sorted", "_newest", "rows", "types", "without")

    def __init__(self, types: tuple[type, ...], without: tuple[type, ...]) -> None:
        self.types, self.without = frozenset(types), frozenset(without)
        self.rows: list[Row] | None = None
        """None after a change, until `sort_rows`."""
        self._fetch: Any = itemgetter(*types) if len(types) > 1 else lambda components: (components[types[0]],)
        self._by_entity: dict[int, Row] = {}
        self._newest, self._is_sorted = 0, True

    def matches(self, components: Components) -> bool:
        present = components.keys()
        return present >= self.types and present.isdisjoint(self.without)

    def put(self, entity: int, components: Components) -> None:
        if entity > self._newest:
            self._newest = entity
        elif entity not in self._by_entity:
            self._is_sorted = False
        self._by_entity[entity], self.rows = (entity, *self._fetch(components)), None

    def discard(self, entity: int) -> None:
        if self._by_entity.pop(entity, None):
            self.rows = None

    def clear(self) -> None:
        self._by_entity, self.rows, self._newest, self._is_sorted = {}, None, 0, True

    def sort_rows(self) -> list[Row]:
        if not self._is_sorted:
            self._by_entity, self._is_sorted = dict(sorted(self._by_entity.items())), True
            self._newest = max(self._by_entity, default=0)
        self.rows = list(self._by_entity.values())
        return self.rows


class Queries:
    """Every query that has been asked of one world."""

    def __init__(self, tables: Mapping[int, Components], holders: Mapping[type, set[int]]) -> None:
        self.known: dict[object, Query] = {}
        """By `(types, without)`, or just by the types."""
        self._tables, self._holders = tables, holders
        self._by_archetype: dict[Archetype, list[Query]] = {}
        self._by_type: dict[type, list[Query]] = defaultdict(list)
        """Those that ask for a type, or against it."""

    def add(self, types: Archetype, without: type | Archetype) -> Query:
        unwanted = without if isinstance(without, tuple) else (without,)
        if not types or not all(isinstance(each, type) for each in (*types, *unwanted)):
            raise not_a_query()
        query = self.known[(types, without) if without else types] = Query(types, unwanted)
        for each in query.types | query.without:
            self._by_type[each].append(query)
        self._by_archetype.clear()
        rarest = min([self._holders[each] for each in types], key=len)
        for entity in sorted(rarest):
            if query.matches(self._tables[entity]):
                query.put(entity, self._tables[entity])
        return query

    def rows_among(self, entities: Iterable[int], types: Archetype, without: type | Archetype) -> list[Row]:
        """The rows for just these entities, which are looked up one by one."""
        rows, unwanted = [], without if isinstance(without, tuple) else (without,)
        for entity in sorted(entities):
            components = self._tables.get(entity, NOTHING)
            row: Row = (entity,)
            for each in types:
                if each not in components:
                    break
                row += (components[each],)
            else:
                if not unwanted or components.keys().isdisjoint(unwanted):
                    rows.append(row)
        return rows

    def matching(self, components: Components) -> list[Query]:
        """The queries that an entity with these components is in."""
        archetype = tuple(components)
        queries = self._by_archetype.get(archetype)
        if queries is None:
            queries = self._by_archetype[archetype] = [
                each for each in self.known.values() if each.matches(components)
            ]
        return queries

    def recheck(self, entity: int, components: Components, changed: type) -> None:
        """The entity has gained, lost or replaced its component of one type."""
        for query in self._by_type.get(changed, ()):
            if query.matches(components):
                query.put(entity, components)
            else:
                query.discard(entity)
