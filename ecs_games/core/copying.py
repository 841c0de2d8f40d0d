"""Copies of components, for spawning and for snapshots. A component needs no save code of its own."""

import copy
from collections import deque
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from ecs_games.components import Position
from ecs_games.core.errors import GameError

T = TypeVar("T")
_ATOMS = frozenset({int, float, bool, str, bytes, frozenset, type(None)})
_PLAN = "__copied_fields__"


def _fields_to_copy(cls: Any) -> tuple[str, ...] | None:
    """No names for a type that never changes, and None for one that only deepcopy understands."""
    if not is_dataclass(cls):
        return None
    if _PLAN not in vars(cls):
        any_class: Any = cls
        names: tuple[str, ...] | None = tuple(field.name for field in fields(cls))
        if any_class.__dataclass_params__.frozen:
            names = ()
        elif "__slots__" not in vars(cls):
            names = None
        setattr(cls, _PLAN, names)
    return vars(cls)[_PLAN]  # type: ignore[no-any-return]


def never_changes(cls: type) -> bool:
    return _fields_to_copy(cls) == ()


def duplicate(component: T) -> T:
    """A copy that shares nothing that can change."""
    try:
        return _copy(component)  # type: ignore[no-any-return]
    except (TypeError, copy.Error, RecursionError) as error:
        raise GameError(
            f"the component {type(component).__name__} cannot be captured ({error}); "
            "keep only plain data in it, such as numbers, text, lists and entity ids"
        ) from None


def _copy(value: Any) -> Any:
    cls = type(value)
    if cls is tuple or cls is list or cls is deque:
        if _ATOMS.issuperset(map(type, value)):
            return value if cls is tuple else value.copy()
        items = [item if type(item) in _ATOMS else _copy(item) for item in value]
        return deque(items, value.maxlen) if cls is deque else cls(items)
    if cls is dict:
        return {key: item if type(item) in _ATOMS else _copy(item) for key, item in value.items()}
    if cls is Position:
        return Position(value.x, value.y)
    names = cls.__dict__.get(_PLAN)
    if names is None and (names := _fields_to_copy(cls)) is None:
        return copy.deepcopy(value)
    if not names:
        return value
    twin = object.__new__(cls)
    for name in names:
        item = getattr(value, name)
        setattr(twin, name, item if type(item) in _ATOMS else _copy(item))
    return twin
