"""A query's answer, kept up to date as entities come and go."""

from operator import itemgetter
from typing import Any


class View:
    __slots__ = ("_by_entity", "_fetch", "_newest", "_sorted", "rows", "types")

    def __init__(self, types: tuple[type, ...]) -> None:
        self.types = frozenset(types)
        self.rows: list[Any] | None = None
        """None after a change. A list once handed out is never altered, so it is safe to loop over."""
        self._fetch: Any = itemgetter(*types) if len(types) > 1 else lambda parts: (parts[types[0]],)
        self._by_entity: dict[int, tuple[Any, ...]] = {}
        self._newest = 0
        self._sorted = True

    def put(self, entity: int, parts: dict[type, Any]) -> None:
        if entity > self._newest:
            self._newest = entity
        elif entity not in self._by_entity:
            self._sorted = False
        self._by_entity[entity] = (entity, *self._fetch(parts))
        self.rows = None

    def drop(self, entity: int) -> None:
        del self._by_entity[entity]
        self.rows = None

    def refresh(self) -> list[Any]:
        if not self._sorted:
            self._by_entity = dict(sorted(self._by_entity.items()))
            self._sorted = True
        self.rows = list(self._by_entity.values())
        return self.rows
