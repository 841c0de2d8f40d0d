"""Copies of components, for spawning and for snapshots. A component needs no save code of its own."""

import copy
import operator
from collections import deque
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from ecs_games.components import Position
from ecs_games.core.errors import GameError

T = TypeVar("T")
_ATOMS = frozenset({int, float, bool, str, bytes, frozenset, type(None)})
Copier = Callable[[Any], Any]


def _itself(value: T) -> T:
    return value


def _copier_of(cls: Any) -> Copier:
    """It is kept on the class, so that it goes when the class does."""
    if cls is Position:
        return lambda position: Position(position.x, position.y)
    if not is_dataclass(cls):
        return copy.deepcopy
    if "__copier__" not in vars(cls):
        declared: Any = cls
        if declared.__dataclass_params__.frozen:
            declared.__copier__ = _itself
        else:
            declared.__copier__ = _write_copier(cls, deep=True) if "__slots__" in vars(cls) else copy.deepcopy
    return vars(cls)["__copier__"]  # type: ignore[no-any-return]


def _write_copier(cls: Any, deep: bool) -> Copier:
    """One line for each field, as dataclasses writes `__init__`. A loop over their names is much slower."""
    lines = [
        f"    twin.{each.name} = item if type(item := source.{each.name}) in _ATOMS else _copy(item)"
        if deep and not each.metadata.get("shared")
        else f"    twin.{each.name} = source.{each.name}"
        for each in fields(cls)
    ]
    names = {"cls": cls, "new": object.__new__, "_ATOMS": _ATOMS, "_copy": _copy}
    exec("\n".join(["def copier(source):", "    twin = new(cls)", *lines, "    return twin"]), names)
    return names["copier"]  # type: ignore[no-any-return]


def never_changes(cls: type) -> bool:
    return (cls.__dict__.get("__copier__") or _copier_of(cls)) is _itself


def copier_for(prototype: Any) -> Copier:
    """The quickest way to copy a component that will itself stay as it is."""
    cls = type(prototype)
    if _copier_of(cls) is copy.deepcopy or cls is Position:
        return duplicate
    values = [getattr(prototype, each.name) for each in fields(cls) if not each.metadata.get("shared")]
    if any(duplicate(value) is not value for value in values):
        return duplicate
    if "__flat_copier__" not in vars(cls):
        cls.__flat_copier__ = _write_copier(cls, deep=False)
    return vars(cls)["__flat_copier__"]  # type: ignore[no-any-return]


def duplicate(component: T) -> T:
    """A copy that shares nothing that can change. A field marked `shared` is a table that nobody writes to."""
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
        if cls is tuple and all(map(operator.is_, items, value)):
            return value
        return deque(items, value.maxlen) if cls is deque else cls(items)
    if cls is dict:
        return {key: item if type(item) in _ATOMS else _copy(item) for key, item in value.items()}
    return value if cls in _ATOMS else (cls.__dict__.get("__copier__") or _copier_of(cls))(value)
