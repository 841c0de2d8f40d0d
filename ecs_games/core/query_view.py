"""A query's answer, kept up to date as entities come and go."""

import sys
from bisect import bisect_left
from collections.abc import Collection
from operator import itemgetter
from typing import Any

# A long list is mended in place for a few changes, which is cheaper than making it anew.
_LONG, _MOST_MENDS = 200, 32
_ENTITY = itemgetter(0)


class QueryView:
    __slots__ = ("_by_entity", "_fetch", "_mends", "_newest", "_sorted", "rows", "types", "without")

    def __init__(self, types: tuple[type, ...], without: tuple[type, ...]) -> None:
        self.types, self.without = frozenset(types), frozenset(without)
        self.rows: list[Any] | None = None
        """None when it must be made anew. A list that anyone still holds is never altered."""
        self._fetch: Any = itemgetter(*types) if len(types) > 1 else lambda parts: (parts[types[0]],)
        self._by_entity: dict[int, tuple[Any, ...]] = {}
        self._newest = self._mends = 0
        self._sorted = True

    def takes(self, types: Collection[type]) -> bool:
        return self.types.issubset(types) and self.without.isdisjoint(types)

    def put(self, entity: int, parts: dict[type, Any]) -> None:
        fetch, by_entity = self._fetch, self._by_entity
        row = (entity, *fetch(parts))
        if not by_entity or (len(by_entity) == 1 and entity in by_entity):
            # Many queries find one thing only, such as the player.
            self.rows = [row]
        elif self._mends and entity > self._newest and (rows := self._to_mend()):
            rows.append(row)
        else:
            self.rows = None
            if entity < self._newest and entity not in by_entity:
                self._sorted = False
        by_entity[entity] = row
        if entity > self._newest:
            self._newest = entity

    def drop(self, entity: int) -> None:
        del self._by_entity[entity]
        if self._mends and (rows := self._to_mend()):
            del rows[bisect_left(rows, entity, key=_ENTITY)]
        else:
            self.rows = None if self._by_entity else []

    def clear(self) -> None:
        if self._by_entity:
            self._by_entity, self.rows, self._newest, self._sorted = {}, None, 0, True

    def refresh(self) -> list[Any]:
        if not self._sorted:
            self._by_entity = dict(sorted(self._by_entity.items()))
            self._sorted = True
        self.rows = list(self._by_entity.values())
        self._mends = _MOST_MENDS if len(self.rows) >= _LONG else 0
        return self.rows

    def _to_mend(self) -> list[Any] | None:
        self._mends -= 1
        # The two are this attribute and the argument. A loop that is under way would be a third.
        return self.rows if sys.getrefcount(self.rows) == 2 else None
