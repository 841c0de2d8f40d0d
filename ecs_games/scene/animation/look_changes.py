"""Notice when a look or a label that follows an expression comes out differently."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ecs_games.components import Label, Look, Looks
from ecs_games.core.world import World
from ecs_games.rules.language.expressions import Reads
from ecs_games.rules.language.fields import homes_in
from ecs_games.rules.language.templates import phrase
from ecs_games.scene.poses import is_selector, look_of, words_on


def is_fickle(world: World, entity: int) -> bool:
    """Whether its look or its words can change with no change to its parts or its cell."""
    looks = world.find(entity, Looks)
    states = looks.when.items() if looks else ()
    return world.has(entity, Label) or not all(
        is_selector(world, state) and isinstance(entry, Look) for state, entry in states
    )


@dataclass(slots=True)
class _Sighting:
    guise: object
    fields: list[tuple[Any, str]] | None
    """Those of its own that may be written to. None if its guise may follow another's too."""
    values: list[object]
    era: int


class Guises:
    """Python writes to a field without a word, and the pointer moves without one, so each frame must look.

    While nothing else has happened, it is enough to look at an entity's own fields.
    """

    def __init__(self) -> None:
        self.sightings: dict[int, _Sighting] = {}
        self.era = 0
        """Rises whenever anything but a field may have changed."""
        self._circumstances: object = None

    def note(self, world: World, entity: int) -> None:
        fields = _own_fields(world, entity) if _minds_only_itself(world, entity) else None
        values = [getattr(*field) for field in fields or ()]
        self.sightings[entity] = _Sighting(_guise(world, entity), fields, values, self.era)

    def altered(self, world: World, entities: Iterable[int]) -> list[int]:
        circumstances = world.tick, world.controls.pointer, world.variables.copy()
        self.era += circumstances != self._circumstances
        self._circumstances, found = circumstances, []
        for entity in entities:
            last = self.sightings[entity]
            values = [getattr(component, name) for component, name in last.fields or ()]
            if last.fields is None or last.era != self.era or values != last.values:
                if _guise(world, entity) == last.guise:
                    last.values, last.era = values, self.era
                else:
                    found.append(entity)
        return found


def _guise(world: World, entity: int) -> object:
    return id(look_of(world, entity)[0]), words_on(world, entity)


def _minds_only_itself(world: World, entity: int) -> bool:
    label, states = world.find(entity, Label), (world.find(entity, Looks) or Looks()).when
    phrases = [phrase(world, label.text)] if label else []
    for state, entry in states.items():
        if isinstance(entry, dict) or not is_selector(world, state):
            phrases.append(phrase(world, state, as_words=False))
    return not any(each.reads & (Reads.ANYTHING | Reads.TURN) for each in phrases)


def _own_fields(world: World, entity: int) -> list[tuple[Any, str]]:
    changeable = (each for each in world.components(entity) if not _is_frozen(each))
    return [(each, name) for each in changeable for name in homes_in(type(each))]


def _is_frozen(component: Any) -> bool:
    """What is no dataclass has no fields for an expression to read."""
    return not hasattr(component, "__dataclass_params__") or component.__dataclass_params__.frozen
