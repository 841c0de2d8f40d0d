"""The pairs of entities that `world.touches` and `world.bumps` give."""

from collections.abc import Callable, Iterator
from typing import Any

from ecs_games.components.values import Selector
from ecs_games.core.entities import Entities
from ecs_games.core.event_queue import EventQueue
from ecs_games.core.events import Respawned


class Pairs(list[Any]):
    """A list whose loop skips each pair of which one has been removed or respawned meanwhile."""

    def __init__(self, entities: Entities, events: EventQueue) -> None:
        self._entities, self._events, self._made_at = entities, events, len(events.log)

    def __iter__(self) -> Iterator[Any]:
        respawned, read = set[int](), self._made_at
        for pair in super().__iter__():
            self._entities.catch_up()
            log = self._events.log
            respawned.update(event.entity for event in log[read:] if type(event) is Respawned)
            read = len(log)
            if respawned.isdisjoint(pair) and all(
                each is None or each in self._entities.tables for each in pair
            ):
                yield pair


def selector_test(entities: Entities, selector: Selector) -> Callable[[int | None], bool]:
    """A test of whether an entity is of a kind or has a component. None stands for the edge of the board."""
    entities.catch_up()
    if selector == "anything":
        return lambda entity: entity is None or entity in entities.tables
    if selector == "edge":
        return lambda entity: entity is None
    if isinstance(selector, tuple):
        tests = [selector_test(entities, each) for each in selector]
        return lambda entity: any(test(entity) for test in tests)
    return entities.named(selector).__contains__
