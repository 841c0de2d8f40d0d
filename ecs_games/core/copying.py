"""Copies of components, for spawning and for snapshots. A component needs no save code of its own."""

import copy
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from types import BuiltinMethodType, FunctionType, ModuleType
from typing import Any, TypeVar

from ecs_games.components.position import EXACTLY, Position
from ecs_games.core.errors import GameError
from ecs_games.core.pack import is_built_in

T = TypeVar("T")
_ATOMS = frozenset({int, float, bool, str, bytes, type, type(None)})
Copier = Callable[[Any], Any]
Memo = dict[Any, Any]
"""The copies made so far, by the `id` of their originals, so that what was shared stays shared."""


def new_memo() -> Memo:
    return {EXACTLY: True}


def duplicate(component: T, memo: Memo | None = None) -> T:
    """A copy that shares nothing that can change. A field marked `shared` is a table that nobody writes to."""
    cls = type(component)
    copier = cls.__dict__.get("__copier__") or _copier_of(cls)
    try:
        return component if copier is _itself else copier(component, memo or new_memo())
    except Exception as error:  # A class may refuse to be copied with any error at all.
        raise _cannot_capture(cls, error) from None


def _cannot_capture(cls: type, error: Exception) -> GameError:
    return GameError(
        f"the component {cls.__name__} cannot be captured ({error}); "
        "keep only plain data in it, such as numbers, text, lists and entity ids"
    )


class TableCopier:
    """Copies tables of components, all but any Position. It remembers which types need no copying."""

    def __init__(self) -> None:
        self._plans: dict[tuple[type, ...], dict[type, Callable[[Any, Memo], Any]]] = {}

    def to_copy(self, table: dict[type, Any]) -> dict[type, Callable[[Any, Memo], Any]]:
        """The types in it whose values may change, each with how to copy one."""
        types = tuple(table)
        if (plan := self._plans.get(types)) is None:
            copiers = {cls: vars(cls).get("__copier__") or _copier_of(cls) for cls in types}
            copiers.pop(Position, None)
            plan = self._plans[types] = {cls: each for cls, each in copiers.items() if each is not _itself}
        return plan

    def copy(self, table: dict[type, Any], memo: Memo) -> dict[type, Any]:
        twin = table.copy()
        for cls, copier in self.to_copy(table).items():
            try:
                twin[cls] = copier(table[cls], memo)
            except Exception as error:
                raise _cannot_capture(cls, error) from None
        return twin

    def copy_resources(self, resources: dict[type, Any], memo: Memo) -> dict[type, Any]:
        twin = self.copy(resources, memo)
        if Position in twin:
            twin[Position] = duplicate(twin[Position], memo)
        return twin


def never_changes(component: object) -> bool:
    """Whether it is frozen all the way down."""
    cls = type(component)
    copier = cls.__dict__.get("__copier__") or _copier_of(cls)
    return copier is _itself or (copier is _copy_frozen and duplicate(component) is component)


def copier_for(prototype: Any) -> Copier:
    """The quickest way to copy a component that will itself stay as it is."""
    cls = type(prototype)
    if not _is_plain(cls) or any(duplicate(value) is not value for value in _own_values(prototype)):
        return duplicate
    if "__flat_copier__" not in vars(cls):
        cls.__flat_copier__ = _write_copier(cls, deep=False)
    return vars(cls)["__flat_copier__"]  # type: ignore[no-any-return]


def _own_values(component: Any) -> list[Any]:
    return [getattr(component, each.name, []) for each in fields(component) if not each.metadata.get("shared")]


def _is_plain(cls: Any) -> bool:
    """A dataclass that can be assigned to, and whose fields are all that it holds."""
    if not hasattr(cls, "__dataclass_params__") or cls.__dataclass_params__.frozen:
        return False
    slots = {name for each in cls.__mro__ for name in vars(each).get("__slots__", ())}
    return not cls.__dictoffset__ and slots == {each.name for each in fields(cls)}


def _copier_of(cls: Any) -> Callable[[Any, Memo], Any]:
    """It is kept on the class, so that it goes when the class does."""
    if not is_dataclass(cls):
        return _copy if cls in _COPIED_HERE or cls in _ATOMS else _copy_by_library
    declared: Any = cls
    if declared.__dataclass_params__.frozen:
        declared.__copier__ = _itself if is_built_in(cls) else _copy_frozen
    elif _is_plain(cls):
        declared.__copier__ = _write_copier(cls, deep=True) if fields(cls) else _itself
    else:
        declared.__copier__ = _copy_by_library
    return vars(cls)["__copier__"]  # type: ignore[no-any-return]


def _itself(value: T, memo: Memo) -> T:
    return value


def _copy_frozen(value: T, memo: Memo) -> T:
    fixed = all(_copy(item, memo) is item for item in _own_values(value))
    return value if fixed else _copy_by_library(value, memo)


def _copy_by_library(value: T, memo: Memo) -> T:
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


def _write_copier(cls: Any, deep: bool) -> Callable[..., Any]:
    """One line for each field, as dataclasses writes `__init__`. A loop over their names is much slower."""
    lines = ["if id(source) in memo: return memo[id(source)]", "twin = memo[id(source)] = new(cls)"]
    lines = lines if deep else ["twin = new(cls)"]
    lines += [
        f"twin.{each.name} = item if type(item := source.{each.name}) in fixed else _copy(item, memo)"
        if deep and not each.metadata.get("shared")
        else f"twin.{each.name} = source.{each.name}"
        for each in fields(cls)
    ]
    # A built-in component keeps nothing in a tuple that can change.
    fixed = _ATOMS | {tuple, frozenset} if is_built_in(cls) else _ATOMS
    names = {"cls": cls, "new": object.__new__, "fixed": fixed, "_copy": _copy}
    exec("\n    ".join(["def copier(source, memo=None):", *lines, "return twin"]), names)
    return names["copier"]  # type: ignore[no-any-return]


_COPIED_HERE = frozenset({tuple, frozenset, list, deque, dict})


def _copy(value: Any, memo: Memo) -> Any:
    """`copy.deepcopy`, made quick for the usual containers."""
    cls = type(value)
    if cls is tuple or cls is frozenset:
        for item in value:
            if type(item) not in _ATOMS and _copy(item, memo) is not item:
                return memo.setdefault(id(value), cls([_copy(each, memo) for each in value]))
        return value
    if cls not in _COPIED_HERE:
        return value if cls in _ATOMS else (cls.__dict__.get("__copier__") or _copier_of(cls))(value, memo)
    if id(value) in memo:
        return memo[id(value)]
    twin = memo[id(value)] = value.copy()
    if cls is dict and value:
        twin.clear()
        twin.update([(_copy(key, memo), _copy(item, memo)) for key, item in value.items()])
    elif not _ATOMS.issuperset(map(type, value)):
        twin.clear()
        twin.extend([_copy(item, memo) for item in value])
    return twin
