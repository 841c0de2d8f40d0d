"""How entities and worlds print, in errors and in failing tests."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ecs_games.components import AI, Collider, Kind, Look, Player, Position, Start, Velocity
from ecs_games.components.description import is_built_in

_MOST_NAMED = 12
_COMMON = (AI, Velocity, Collider, Look, Position, Start)
"""Each says less about an entity than the one before it."""


def name_for(components: Mapping[type, Any]) -> str:
    """What an entity is: its kind, or else the class that says most about it."""
    if Kind in components:
        return str(components[Kind].name)
    return min(components, key=_vagueness).__name__ if components else "entity"


def _vagueness(cls: type) -> tuple[bool, bool, int]:
    return is_built_in(cls), cls is not Player, _COMMON.index(cls) if cls in _COMMON else -1


def print_entity(entity: int, components: Mapping[type, Any]) -> str:
    """As in `hero#3`."""
    return f"{name_for(components)}#{entity}"


def print_census(tables: Mapping[int, Mapping[type, Any]]) -> str:
    """As in `2 coin, 1 hero`."""
    counts = Counter(map(name_for, tables.values())).most_common()
    words = [f"{count} {name}" for name, count in counts[:_MOST_NAMED]]
    others = sum(count for _, count in counts[_MOST_NAMED:])
    return ", ".join([*words, f"{others} more"] if others else words) or "no entities"
