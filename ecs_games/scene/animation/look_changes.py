"""Notice when a look or a label that follows an expression comes out differently."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ecs_games.components import Label, Look, Looks
from ecs_games.core.world import World
from ecs_games.rules.language.expressions import Reads
from ecs_games.rules.language.fields import scalar_fields
from ecs_games.rules.language.templates import expression_of
from ecs_games.scene.poses import is_selector, look_of, words_on


def has_computed_look(world: World, entity: int) -> bool:
    """Whether its look or its words can change with no change to its parts or its cell."""
    looks = world.find(entity, Looks)
    states = looks.when.items() if looks else ()
    return world.has(entity, Label) or not all(
        is_selector(world, state) and isinstance(entry, Look) for state, entry in states
    )


@dataclass(slots=True)
class _Record:
    appearance: object
    fields: list[tuple[Any, str]] | None
    """Its own fields that may be written to. None if its appearance also depends on other entities."""
    values: list[object]
    version: int


class LookWatcher:
    """Nothing reports a write to a field by Python, or a move of the pointer, so each frame must check.

    While nothing else has happened, it is enough to look at an entity's own fields.
    """

    def __init__(self) -> None:
        self.records: dict[int, _Record] = {}
        self.version = 0
        """Rises whenever anything but a field may have changed."""
        self._context: object = None

    def watch(self, world: World, entity: int) -> None:
        fields = _own_fields(world, entity) if _reads_only_own_fields(world, entity) else None
        values = [getattr(*field) for field in fields or ()]
        self.records[entity] = _Record(_appearance(world, entity), fields, values, self.version)

    def changed(self, world: World, entities: Iterable[int]) -> list[int]:
        context = world.tick, world.controls.pointer, world.variables.copy()
        self.version += context != self._context
        self._context, found = context, []
        for entity in entities:
            last = self.records[entity]
            values = [getattr(component, name) for component, name in last.fields or ()]
            if last.fields is None or last.version != self.version or values != last.values:
                if _appearance(world, entity) == last.appearance:
                    last.values, last.version = values, self.version
                else:
                    found.append(entity)
        return found


def _appearance(world: World, entity: int) -> object:
    return look_of(world, entity)[0], words_on(world, entity)


def _reads_only_own_fields(world: World, entity: int) -> bool:
    label, states = world.find(entity, Label), (world.find(entity, Looks) or Looks()).when
    phrases = [expression_of(world, label.text)] if label else []
    for state, entry in states.items():
        if isinstance(entry, dict) or not is_selector(world, state):
            phrases.append(expression_of(world, state, as_words=False))
    return not any(each.reads & (Reads.ANYTHING | Reads.TURN) for each in phrases)


def _own_fields(world: World, entity: int) -> list[tuple[Any, str]]:
    changeable = (each for each in world.entities.components(entity).values() if not _is_frozen(each))
    return [(each, name) for each in changeable for name in scalar_fields(type(each))]


def _is_frozen(component: Any) -> bool:
    """A class that is not a dataclass counts too, since it has no fields for an expression to read."""
    return not hasattr(component, "__dataclass_params__") or component.__dataclass_params__.frozen
