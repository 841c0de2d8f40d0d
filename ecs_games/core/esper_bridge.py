"""The one bridge to esper: a context that belongs to one world, and a note of what `esper.*` calls do to it."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import esper

from ecs_games.core import limits
from ecs_games.core.errors import GameError

Processor = esper.Processor
Components = dict[type, Any]
_private: Any = esper
# esper's current context is global, so threads take turns with it.
_turn = threading.RLock()
_outer_contexts: list[str] = []


class _Holders:
    """The entities with one type of component, as esper sees them. It comes here before it edits an entity."""

    def __init__(self, bridge: "EsperBridge", entities: set[int]) -> None:
        self._bridge, self._entities = bridge, entities

    def add(self, entity: int) -> None:
        if self._bridge.note(entity):
            self._entities.add(entity)

    def discard(self, entity: int) -> None:
        self._bridge.note(entity)
        self._entities.discard(entity)

    def __len__(self) -> int:
        return len(self._entities)

    def __iter__(self) -> Iterator[int]:
        return iter(self._entities)


class _HoldersByType:
    """Stands in for esper's dict of sets. esper drops a set that it has emptied, but ours stay for good."""

    def __init__(self, bridge: "EsperBridge") -> None:
        self._bridge = bridge

    def __getitem__(self, component_type: type) -> _Holders:
        return _Holders(self._bridge, self._bridge.holders[component_type])

    get = __getitem__

    def __contains__(self, component_type: type) -> bool:
        return True

    def __delitem__(self, component_type: type) -> None:
        pass

    def clear(self) -> None:
        for entity in self._bridge.tables:
            self._bridge.note(entity)
        for holders in self._bridge.holders.values():
            holders.clear()
        _private._entity_count = self._bridge.count_from_one()


class EsperBridge:
    """esper knows of these tables only while they are entered, so a dropped world leaves nothing behind."""

    def __init__(self, unpack_all: Callable[[], None]) -> None:
        self.next_entity, self._unpack_all = 1, unpack_all
        self.tables: dict[int, Components] = {}
        self.holders: dict[type, set[int]] = defaultdict(set)
        self.doomed: set[int] = set()
        self.processors: list[Processor] = []
        self.edited: dict[int, Components | None] = {}
        """For each entity that esper has touched, its table as it was, or None if it is new."""
        self.entered = 0
        self._name = f"ecs-games {id(self)}"
        self._by_type: dict[type, Processor] = {}
        self.handlers: dict[str, Any] = {}

    @property
    def entities(self) -> dict[int, Components]:
        """The tables as esper expects them, with none packed."""
        self._unpack_all()
        return self.tables

    def __next__(self) -> int:
        """Stand in for esper's entity counter, which cannot be read or restored."""
        if len(self.tables) >= limits.ENTITIES:
            raise GameError(f"the world is full: it holds {limits.ENTITIES:,} entities")
        self.edited[self.next_entity] = None
        self.next_entity += 1
        return self.next_entity - 1

    def count_from_one(self) -> Iterator[int]:
        """As esper does after `clear_database`, but past any number that the world has given out since."""
        for entity in count(1):
            if entity not in self.tables:
                self.edited.setdefault(entity, None)
                yield entity

    def note(self, entity: int) -> bool:
        """False for an entity that does not exist, on which esper is about to raise."""
        if entity not in self.edited and entity in self.tables:
            self.edited[entity] = self.tables[entity].copy()
        return entity in self.edited

    def holds(self, processor: Processor) -> bool:
        return any(each is processor for each in self.processors)

    def set_processors(self, processors: list[Processor]) -> None:
        self.processors[:] = processors
        self._by_type.clear()
        self._by_type.update({type(each): each for each in processors})

    def take_handlers(self, handlers: dict[str, Any]) -> None:
        """esper would look for a handler that has died in whichever world is current, and not in its own."""
        for name, references in list(handlers.items()):
            alive = [(type(each), function) for each in list(references) if (function := each()) is not None]
            own = self.handlers.setdefault(name, set())
            own.clear()
            own.update(refer(function, own.discard) for refer, function in alive)

    def enter(self) -> None:
        _turn.acquire()
        if len(_outer_contexts) > limits.NESTING:
            _turn.release()
            raise GameError(
                "this system steps a world in which it runs too, without end; to look ahead, "
                "run only the systems that you need, as in world.clone().run(movement)"
            )
        _outer_contexts.append(esper.current_world)
        if not self.entered:
            tables: tuple[Any, ...] = (
                self,
                _HoldersByType(self),
                self.entities,
                self.doomed,
                {},
                {},
                self.processors,
                self._by_type,
            )
            _private._context_map[self._name] = (*tables, False, {}, self.handlers)
        self.entered += 1
        esper.switch_world(self._name)

    def leave(self) -> None:
        esper.switch_world(_outer_contexts.pop())
        self.entered -= 1
        if not self.entered:
            del _private._context_map[self._name]
            if self.handlers:
                self.take_handlers(self.handlers)
        _turn.release()

    def forget_queries(self) -> None:
        """The store has made a change, so esper's cached answers are stale."""
        if esper.current_world == self._name:
            esper.clear_cache()
        else:
            for cache in _private._context_map[self._name][4:6]:
                cache.clear()
