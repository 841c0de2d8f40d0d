"""Values that the fields of built-in components cannot hold, such as a heading of "left" or a speed of -1."""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from ecs_games.components import Cell, Direction
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import describe, is_built_in
from ecs_games.components.values import Between


class BadValue(NamedTuple):
    field: str
    value: object
    reason: str


class _Wanted(NamedTuple):
    fits: Callable[[Any], bool]
    words: str


def bad_value_in(component: object) -> BadValue | None:
    cls: Any = type(component)
    for name, wanted in _checked_fields(cls) if is_built_in(cls) and declaration_of(cls) else ():
        if not wanted.fits(value := getattr(component, name)):
            return BadValue(
                name, value, f"{cls.__name__}.{name} cannot be {value!r:.60}; give it {wanted.words}"
            )
    return None


@cache
def _checked_fields(cls: Any) -> list[tuple[str, _Wanted]]:
    description = describe(cls)
    hints = description.hints
    return [
        (each.name, wanted)
        for each in description.fields
        if (wanted := _wanted(hints[each.name], each.is_setting))
    ]


def _wanted(hint: Any, is_setting: bool) -> _Wanted | None:
    """None where anything may pass. It errs on that side, since a list does as well as a tuple.

    A field that a game file can set has the range that it has there.
    """
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in (Direction, Cell):
        return _Wanted(
            _is_pair, "a direction such as LEFT or (-1, 0)" if hint != Cell else "a cell such as (3, 4)"
        )
    if hint in (int, float):
        return _Wanted(lambda value: isinstance(value, int | float | Real), "a number")
    if hint is NoneType:
        return _Wanted(lambda value: value is None, "None")
    if origin is Literal:
        return _Wanted(arguments.__contains__, "one of " + ", ".join(f'"{each}"' for each in arguments))
    if is_setting and (ranged := _in_range(hint)):
        return ranged
    if origin is Annotated:
        return _wanted(arguments[0], is_setting)
    choices = arguments if origin in (Union, UnionType) else ()
    options = [wanted for each in choices if (wanted := _wanted(each, is_setting))]
    if not options or len(options) < len(arguments):
        return None
    words = ", or ".join(each.words for each in options)
    return _Wanted(lambda value: any(each.fits(value) for each in options), words)


def _in_range(hint: Any) -> _Wanted | None:
    """For a number that has a range, or a tuple or dict of such numbers."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated and isinstance(limits := arguments[1], Between):
        return _Wanted(
            lambda value: isinstance(value, int | float | Real) and limits.least <= float(value) <= limits.most,
            f"a number from {limits.least:,} to {limits.most:,}",
        )
    if origin is tuple and arguments[-1:] == (...,) and (item := _in_range(arguments[0])):
        return _Wanted(
            lambda value: isinstance(value, Collection) and all(map(item.fits, value)),
            f"a tuple in which each is {item.words}",
        )
    if origin is dict and (entry := _in_range(arguments[1])):
        return _Wanted(
            lambda value: isinstance(value, Mapping) and all(map(entry.fits, value.values())),
            f"a dict in which each value is {entry.words}",
        )
    return None


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(isinstance(n, Real) for n in value)
