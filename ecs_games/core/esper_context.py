"""An esper context that belongs to one world. Every use of esper's private names is in this file."""

import threading
from typing import Any

import esper

_private: Any = esper
# esper's current context is global, so threads take turns with it.
_turn = threading.RLock()


class _Untouched:
    """A key in esper's query cache. An `esper.*` edit flags the cache, and the next query empties it."""


class EsperContext:
    """The tables of one esper context.

    esper knows of it only while it is entered, so a world that is dropped leaves nothing behind.
    """

    def __init__(self) -> None:
        self.next_entity = 1
        self.entities: dict[int, dict[type, Any]] = {}
        self.holders: dict[type, set[int]] = {}
        self.doomed: set[int] = set()
        self.processors: list[esper.Processor] = []
        self.entered = False
        self._name = f"ecs-games {id(self)}"
        self._outer: list[str] = []
        self._caches: tuple[dict[Any, Any], dict[Any, Any]] = ({}, {})
        self._rest: tuple[Any, ...] = (self.processors, {}, False, {}, {})

    def __next__(self) -> int:
        """Stand in for esper's entity counter, which cannot be read or restored."""
        self.next_entity += 1
        return self.next_entity - 1

    def enter(self) -> None:
        _turn.acquire()
        self._outer.append(esper.current_world)
        if not self.entered:
            tables = (self, self.holders, self.entities, self.doomed, *self._caches, *self._rest)
            _private._context_map[self._name] = tables
        esper.switch_world(self._name)
        if not self.entered:
            self.entered = True
            self.mark_seen()

    def leave(self) -> None:
        esper.switch_world(self._outer.pop())
        if not self._outer:
            self.entered = False
            del _private._context_map[self._name]
        _turn.release()

    def edited(self) -> bool:
        """Whether `esper.*` calls have added or removed anything since `mark_seen`."""
        current = esper.current_world == self._name
        flagged = _private._cache_dirty if current else _private._context_map[self._name][8]
        return bool(flagged or self.doomed or _Untouched not in self._caches[0])

    def mark_seen(self) -> None:
        """Drop esper's cached queries, and watch for the next edit."""
        for cache in self._caches:
            cache.clear()
        self._caches[0][_Untouched] = []
        if esper.current_world == self._name:
            _private._cache_dirty = False
