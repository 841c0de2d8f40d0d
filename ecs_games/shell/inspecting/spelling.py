"""Values in plain words."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from typing import get_args

from ecs_games.components import Cell, Kind
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.components.values import DIRECTIONS, Direction, Seconds
from ecs_games.core.world import World

_DIRECTION_NAMES = {direction: name for name, direction in DIRECTIONS.items()}
_ENTITY_FIELDS = ("entity", "by", "first", "second", "other")
_MOST_ITEMS, _MOST_CELLS, _MOST_CHARACTERS = 6, 10, 60


def spell_entity(world: World, entity: int) -> str:
    kind = world.find(entity, Kind)
    return f"{kind.name if kind else ''}#{entity}"


def spell_cells(cells: Sequence[Cell]) -> str:
    return " ".join(map(spell, cells[:_MOST_CELLS])) + " .." * (len(cells) > _MOST_CELLS)


def spell_direction(direction: Direction) -> str:
    return _DIRECTION_NAMES.get((direction[0], direction[1])) or spell(direction)


def spell_time(world: World, ticks: int) -> str:
    return f"{ticks / world.rate:.1f} s" if world.rate > 1 else f"{ticks} turn{'s' * (ticks != 1)}"


def spell(value: object, depth: int = 0) -> str:
    match value:
        case bool() | None:
            return str(value).lower()
        case float():
            return f"{round(value, 2) + 0:g}"
        case (int() as x, int() as y) if isinstance(value, tuple):
            return f"({x},{y})" if depth else f"{x},{y}"
        case list() | tuple() | deque() | set() | frozenset() | dict() if depth > 1 or len(value) > _MOST_ITEMS:
            return f"[{len(value)} items]"
        case Mapping():
            return "{" + ", ".join(f"{spell(key, 1)}:{spell(each, 2)}" for key, each in value.items()) + "}"
        case list() | tuple() | deque() | set() | frozenset():
            return "[" + ", ".join(spell(each, depth + 1) for each in value) + "]"
    return str(value)[:_MOST_CHARACTERS] or '""'


def spell_fields(world: World, thing: object) -> dict[str, str]:
    """Each field's value in words. A built-in component leaves out fields that are at their defaults."""
    if not is_dataclass(thing):
        return {name: spell(value) for name, value in getattr(thing, "__dict__", {}).items()}
    spelt, is_own = {}, not is_built_in(type(thing))
    for field in fields_of(type(thing)):
        value = getattr(thing, field.name, None)
        if not is_own and value == field.default:
            continue
        if field.annotation == tuple[Direction, ...] and isinstance(value, tuple):
            spelt[field.name] = spell(list(map(spell_direction, value)))
        elif Direction in (field.annotation, *get_args(field.annotation)) and isinstance(value, tuple):
            spelt[field.name] = spell_direction(value)
        elif field.name in _ENTITY_FIELDS and type(value) is int:
            spelt[field.name] = spell_entity(world, value)
        else:
            spelt[field.name] = spell(value) + "s" * (field.annotation == Seconds and world.rate > 1)
    return spelt


def as_words(name: str, spelt: Mapping[str, str]) -> str:
    return " ".join([name, *(f"{field}={value}" for field, value in spelt.items())])
