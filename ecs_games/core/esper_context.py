"""One world's esper context. This is the only file that imports esper.

esper keeps the entities, and they are made, changed and deleted by its public functions. Its private names
are used for four things that it has no function for, each under a test in `test_esper_context.py`:

- reading a context's tables, and its index of components, while another context is current;
- choosing an entity's number, which restoring a snapshot needs;
- hearing of the `esper.*` calls in a game's own code, so that queries and cells can follow them;
- keeping `esper.process` from running processors that the schedule runs.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import esper

from ecs_games.core import limits
from ecs_games.core.errors import GameError

Processor = esper.Processor
Components = dict[type, Any]
"""One entity's components, by their types."""
NOTHING: Components = {}

_private: Any = esper
# esper's current context is global, so threads take turns with it.
_lock = threading.RLock()
_recording: list["EsperContext"] = []


class EsperContext:
    """`with context:` makes it esper's current one, and afterwards the one that was current before.

    esper lists it only meanwhile. A listed context would keep alive any world that one of its components
    or processors refers to.
    """

    def __init__(self) -> None:
        self.holders: dict[type, set[int]] = defaultdict(set)
        """For each type of component, the entities that have one.

        This is esper's own index. A set that esper drops for being empty is put back, as others hold on to it.
        """
        self.next_id = 1
        self.edits: dict[int, Components | None] = {}
        """For each entity that a game's own code has changed: its components before, or None if it is new."""
        self.recording = 0
        """Above 0 while a game's own code is running in this context."""
        self._name, self._unlisted = f"ecs-games {id(self)}", None
        self._outer_names: list[str] = []
        with self:
            self.tables: dict[int, Components] = _private._entities
            self.doomed: set[int] = _private._dead_entities
            """Those that `esper.delete_entity` has put off deleting."""
            self.processors: list[Processor] = _private._processors
            self.as_listed = _private._processors = _ListedProcessors(self.processors)
            self._processor_of_type: dict[type, Processor] = _private._processors_dict
            self.handlers = esper.event_registry
            _private._components = self.holders

    def __enter__(self) -> None:
        _lock.acquire()
        if self._unlisted:
            _private._context_map[self._name], self._unlisted = self._unlisted, None
        self._outer_names.append(esper.current_world)
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def __exit__(self, *_: object) -> None:
        outer_name = self._outer_names.pop()
        if esper.current_world != outer_name:
            esper.switch_world(outer_name)
        if not self._outer_names:
            self._unlisted = _private._context_map.pop(self._name)
        _lock.release()

    # The world's own edits. It knows of these already, so they are not left in `edits`.

    def create(self, entities: Iterable[int], components: Iterable[Iterable[object]]) -> None:
        """Make entities with these numbers, each from the next group of components."""
        with self:
            usual = _private._entity_count, _private._components
            _private._entity_count, _private._components = iter(entities), self.holders
            for each in components:
                esper.create_entity(*each)
            _private._entity_count, _private._components = usual

    def add(self, entity: int, components: Mapping[type, object]) -> None:
        with self:
            for component_type, component in components.items():
                esper.add_component(entity, component, component_type)
        self.edits.pop(entity, None)

    def remove(self, entity: int, component_type: type) -> None:
        holders = self.holders[component_type]
        with self:
            esper.remove_component(entity, component_type)
        self.holders[component_type] = holders
        self.edits.pop(entity, None)

    def delete(self, entities: Iterable[int]) -> None:
        holders = dict(self.holders)
        with self:
            for entity in entities:
                esper.delete_entity(entity, immediate=True)
                self.edits.pop(entity, None)
        if len(self.holders) < len(holders):
            self.holders.update(holders)

    def delete_all(self) -> None:
        holders, next_id = dict(self.holders), self.next_id
        with self:
            esper.clear_database()
        self.next_id, self.edits = next_id, {}
        self.holders.update(holders)
        for entities in holders.values():
            entities.clear()

    # A game's own code

    def start_recording(self) -> None:
        """Let `esper.*` calls act on this context, and note in `edits` what they do."""
        self.__enter__()
        if len(_recording) > limits.NESTING:
            self.__exit__()
            raise GameError(
                "this system steps a world in which it runs too, without end; to look ahead, "
                "run only the systems that you need, as in world.clone().run(movement)"
            )
        _recording.append(self)
        self.recording += 1
        _private._components = _private._entity_count = _Recorder(self)

    def stop_recording(self) -> None:
        _recording.pop()
        self.recording -= 1
        if not self.recording:
            # The game's code may have left another context current.
            if esper.current_world != self._name:
                esper.switch_world(self._name)
            _private._components = self.holders
            self.adopt_handlers(self.handlers)
        self.__exit__()

    def take_edits(self) -> dict[int, Components | None]:
        if self.doomed:
            with self:
                self.doomed.difference_update([each for each in self.doomed if each not in self.tables])
                esper.clear_dead_entities()
        edits, self.edits = self.edits, {}
        return edits

    def has_processor(self, processor: Processor) -> bool:
        return any(each is processor for each in self.processors)

    def set_processors(self, processors: list[Processor]) -> None:
        """esper removes processors by type, which cannot tell two of one type apart."""
        self.processors[:] = processors
        self._processor_of_type.clear()
        self._processor_of_type.update({type(each): each for each in processors})

    def adopt_handlers(self, handlers: dict[str, Any]) -> None:
        """When a handler dies, esper would look for it in whichever context is current, and not in its own."""
        for name, references in list(handlers.items()):
            alive = [(type(each), function) for each in list(references) if (function := each()) is not None]
            own = self.handlers.setdefault(name, set())
            own.clear()
            own.update(make_reference(function, own.discard) for make_reference, function in alive)


class _ListedProcessors:
    """Takes the place of esper's list of processors, and passes esper's changes on to it."""

    def __init__(self, processors: list[Processor]) -> None:
        self._processors = processors
        self.append, self.remove, self.sort = processors.append, processors.remove, processors.sort
        self.is_hidden = False
        """True while a system runs, so that `esper.process` in it finds none to run a second time."""

    def __iter__(self) -> Iterator[Processor]:
        return iter(() if self.is_hidden else self._processors)


class _Recorder:
    """Takes the place of esper's id counter and its index of components, to hear of each edit.

    esper goes to one of those just before it changes an entity, so the entity can still be copied as it was.
    """

    def __init__(self, context: EsperContext) -> None:
        self._context = context
        self._newborn: int | None = None
        """The entity that esper is in the middle of making."""

    def __next__(self) -> int:
        context = self._context
        check_room(len(context.tables) + 1)
        entity, context.next_id = context.next_id, context.next_id + 1
        context.edits.setdefault(entity, None)
        self._newborn = entity
        return entity

    def __getitem__(self, component_type: type) -> "_RecordingSet":
        return _RecordingSet(self, self._context.holders[component_type])

    get = __getitem__

    def __contains__(self, component_type: type) -> bool:
        return True

    def __delitem__(self, component_type: type) -> None:
        pass

    def clear(self) -> None:
        """`esper.clear_database` calls this, just after it has put in a counter of its own."""
        for entity in self._context.tables:
            self.note(entity)
        for holders in self._context.holders.values():
            holders.clear()
        self._context.next_id, _private._entity_count = 1, self

    def note(self, entity: int) -> bool:
        """False for an entity that does not exist, on which esper is about to raise."""
        edits, tables = self._context.edits, self._context.tables
        if entity not in edits and entity in tables:
            edits[entity] = tables[entity].copy()
        if entity == self._newborn and entity in tables:
            self._newborn = None
        return entity in tables or entity == self._newborn


class _RecordingSet:
    def __init__(self, recorder: _Recorder, entities: set[int]) -> None:
        self._recorder, self._entities = recorder, entities

    def add(self, entity: int) -> None:
        if self._recorder.note(entity):
            self._entities.add(entity)

    def discard(self, entity: int) -> None:
        self._recorder.note(entity)
        self._entities.discard(entity)

    def __len__(self) -> int:
        return len(self._entities)

    def __iter__(self) -> Iterator[int]:
        return iter(self._entities)


def current_processors(cls: Any) -> list[Any]:
    """Those of this class that plain `esper.add_processor` calls have added, outside any world."""
    return [each for each in _private._processors if type(each) is cls]


def is_in_current_context(component_type: type) -> bool:
    """Whether plain `esper.*` calls have given an entity this component, outside any world."""
    return bool(esper.get_component(component_type))


def check_room(entities: int) -> None:
    if entities > limits.ENTITIES:
        raise GameError(f"the world is full: it holds {limits.ENTITIES:,} entities")
