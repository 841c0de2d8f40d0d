"""Values that the fields of built-in components cannot hold, such as a heading of "left"."""

from collections.abc import Callable
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from ecs_games.components import Cell, Direction
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import describe, is_built_in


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
    return [(name, wanted) for name in description.names if (wanted := _wanted(description.hints[name]))]


def _wanted(hint: Any) -> _Wanted | None:
    """None where anything may pass. It errs on that side, since a list does as well as a tuple."""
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
    if origin is Annotated:
        return _wanted(arguments[0])
    options = list(filter(None, map(_wanted, arguments))) if origin in (Union, UnionType) else []
    if not options or len(options) < len(arguments):
        return None
    words = ", or ".join(each.words for each in options)
    return _Wanted(lambda value: any(each.fits(value) for each in options), words)


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(isinstance(n, Real) for n in value)
