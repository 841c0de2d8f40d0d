"""Copies of components, for spawning and for snapshots. A component needs no save code of its own."""

import copy
import sys
from collections import deque
from dataclasses import is_dataclass
from types import BuiltinMethodType, FunctionType, ModuleType
from typing import Any, TypeVar

from ecs_games.components.description import Description, describe
from ecs_games.components.position import EXACTLY
from ecs_games.core.errors import GameError

T = TypeVar("T")
Memo = dict[Any, Any]
"""The copies made so far, by the `id` of their originals, so that what was shared stays shared."""

_CONSTANT: set[type] = {int, float, bool, str, bytes, type, type(None)}
"""Types whose values never change. Built-in frozen components and tags are added as they are met."""
_ORIGINALS, _TARGETS = "originals", "targets"
Originals = list[tuple[Any, Any]]
"""Each copy of a mutable dataclass, with its original."""


def new_memo(write_back: Originals | None = None) -> Memo:
    """A copy in `write_back` is duplicated by writing its fields into its original."""
    targets = {id(twin): original for twin, original in write_back} if write_back else {}
    return {EXACTLY: True, _ORIGINALS: [], _TARGETS: targets}


def originals_in(memo: Memo) -> Originals:
    return memo[_ORIGINALS]  # type: ignore[no-any-return]


def duplicate(component: T, memo: Memo | None = None) -> T:
    """A copy that shares nothing that can change. What cannot change is its own copy."""
    if type(component) in _CONSTANT:
        return component
    try:
        return _copy(component, memo or new_memo())  # type: ignore[no-any-return]
    except Exception as error:  # A class may refuse to be copied with any error at all.
        raise GameError(
            f"the component {type(component).__name__} cannot be captured ({error}); "
            "keep only plain data in it, such as numbers, text, lists and entity ids"
        ) from None


def duplicate_all(components: dict[type, Any], memo: Memo) -> dict[type, Any]:
    return {key: each if type(each) in _CONSTANT else duplicate(each, memo) for key, each in components.items()}


def is_immutable(component: object) -> bool:
    """Whether it is frozen all the way down, or has no fields."""
    if type(component) in _CONSTANT:
        return True
    if not is_dataclass(type(component)):
        return False
    description = describe(type(component))
    return (description.is_frozen or not description.fields) and duplicate(component) is component


def _copy(value: Any, memo: Memo) -> Any:
    """`copy.deepcopy`, made quick for the usual containers and for components."""
    cls = type(value)
    if cls in _CONSTANT:
        return value
    if id(value) in memo:
        return memo[id(value)]
    if hasattr(cls, "__dataclass_fields__"):
        return _copy_dataclass(value, describe(cls), memo)
    if cls is tuple or cls is frozenset:
        if _CONSTANT.issuperset(map(type, value)) or all(_copy(item, memo) is item for item in value):
            return value
        return memo.setdefault(id(value), cls([_copy(item, memo) for item in value]))
    if cls is dict:
        table = memo[id(value)] = {}
        for key, item in value.items():
            table[_copy(key, memo)] = _copy(item, memo)
        return table
    if cls is list or cls is deque:
        items = memo[id(value)] = value.copy()
        if not _CONSTANT.issuperset(map(type, value)):
            items.clear()
            items.extend([_copy(item, memo) for item in value])
        return items
    return _deep_copy(value, memo)


def _copy_dataclass(value: Any, description: Description, memo: Memo) -> Any:
    is_tag = description.has_only_fields and not description.fields
    if description.is_built_in and (description.is_frozen or is_tag):
        _CONSTANT.add(description.cls)
        return value
    if description.is_frozen or is_tag:
        items = [getattr(value, name, []) for name in description.unshared]
        return value if all(_copy(item, memo) is item for item in items) else _deep_copy(value, memo)
    if not description.has_only_fields:
        return _deep_copy(value, memo)
    twin = memo[_TARGETS].get(id(value))
    if twin is None:
        twin = object.__new__(description.cls)
        memo[_ORIGINALS].append((twin, value))
    memo[id(value)] = twin
    # A built-in component keeps nothing in a tuple that can change.
    trusted = (tuple, frozenset) if description.is_built_in else ()
    for name in description.unshared:
        item = getattr(value, name)
        setattr(twin, name, item if type(item) in _CONSTANT or type(item) in trusted else _copy(item, memo))
    for name in description.shared:
        setattr(twin, name, getattr(value, name))
    return twin


def _deep_copy(value: T, memo: Memo) -> T:
    """`copy.deepcopy`, but refusing what it gets wrong without a word."""
    copied = memo.setdefault(id(memo), [])
    known = len(copied)
    twin = copy.deepcopy(value, memo)
    numpy = sys.modules.get("numpy")
    for original in (*copied[known:], [value]):
        if type(original) in (dict, list, tuple):
            for item in original.values() if type(original) is dict else original:
                if type(item) in (FunctionType, BuiltinMethodType):
                    _check_function(item, memo)
        elif numpy and isinstance(original, numpy.ndarray):
            views = memo.setdefault(("views", id(original if original.base is None else original.base)), [])
            if any(numpy.shares_memory(original, each) for each in views):
                raise TypeError("it holds an array that is a view of another, and should hold a .copy()")
            views.append(original)
    return twin


def _check_function(function: Any, memo: Memo) -> None:
    """A function is never copied, so it may hold nothing that can change."""
    if id(function) not in memo:
        memo[id(function)] = function
        held = [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]
        for each in (*held, getattr(function, "__self__", None)):
            if not isinstance(each, ModuleType) and _copy(each, memo) is not each:
                raise TypeError(f"the function {function.__name__} keeps data of its own")
