"""Values as short text, for the inspector."""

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


def format_entity(world: World, entity: int) -> str:
    kind = world.find(entity, Kind)
    return f"{kind.name if kind else ''}#{entity}"


def format_cells(cells: Sequence[Cell]) -> str:
    return " ".join(map(format_value, cells[:_MOST_CELLS])) + " .." * (len(cells) > _MOST_CELLS)


def format_direction(direction: Direction) -> str:
    return _DIRECTION_NAMES.get((direction[0], direction[1])) or format_value(direction)


def format_time(world: World, ticks: int) -> str:
    return f"{ticks / world.rate:.1f} s" if world.rate > 1 else f"{ticks} turn{'s' * (ticks != 1)}"


def format_value(value: object, depth: int = 0) -> str:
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
            pairs = (f"{format_value(key, 1)}:{format_value(each, 2)}" for key, each in value.items())
            return "{" + ", ".join(pairs) + "}"
        case list() | tuple() | deque() | set() | frozenset():
            return "[" + ", ".join(format_value(each, depth + 1) for each in value) + "]"
    return str(value)[:_MOST_CHARACTERS] or '""'


def format_fields(world: World, thing: object) -> dict[str, str]:
    """Each field's value in words. A built-in component leaves out fields that are at their defaults."""
    if not is_dataclass(thing):
        return {name: format_value(value) for name, value in getattr(thing, "__dict__", {}).items()}
    texts, is_own = {}, not is_built_in(type(thing))
    for field in fields_of(type(thing)):
        value = getattr(thing, field.name, None)
        if not is_own and value == field.default:
            continue
        if field.annotation == tuple[Direction, ...] and isinstance(value, tuple):
            texts[field.name] = format_value(list(map(format_direction, value)))
        elif Direction in (field.annotation, *get_args(field.annotation)) and isinstance(value, tuple):
            texts[field.name] = format_direction(value)
        elif field.name in _ENTITY_FIELDS and type(value) is int:
            texts[field.name] = format_entity(world, value)
        else:
            texts[field.name] = format_value(value) + "s" * (field.annotation == Seconds and world.rate > 1)
    return texts


def format_component(name: str, texts: Mapping[str, str]) -> str:
    return " ".join([name, *(f"{field}={value}" for field, value in texts.items())])
