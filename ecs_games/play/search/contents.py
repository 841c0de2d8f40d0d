"""Inspect what the loader has made of a game: its parsed rules, kinds and resources."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ecs_games.components import Kind
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.core.pack import Pack, Part
from ecs_games.core.schedule.system import Phase, System

_SORTS_OUTSIDE_TICKS = ("shape", "gauge", "bot", "level format")


def within(thing: object, skip: Callable[[Any], bool] | None = None) -> Iterator[Any]:
    """The object and everything nested in it. Whatever `skip` is true of is left out, with its contents."""
    waiting, seen = [thing], set()
    while waiting:
        each = waiting.pop()
        if id(each) in seen or (skip and skip(each)):
            continue
        seen.add(id(each))
        yield each
        if isinstance(each, dict):
            waiting += [*each, *each.values()]
        elif isinstance(each, tuple | list | set | frozenset | deque):
            waiting += each
        elif isinstance(each, Kind):
            waiting += [*each.components, *each.formulas]
        elif not isinstance(each, Part):
            waiting += [getattr(each, field.name, None) for field in fields_of(type(each))]


def words_in(terms: Iterable[object]) -> set[str]:
    """The words of the terms that are text. A place, such as `nearby a`, may have two."""
    return {word for each in terms if isinstance(each, str) for word in each.split()}


def is_cosmetic(cls: type) -> bool:
    """Whether it is one of the built-in components or resources that digests leave out."""
    declaration = declaration_of(cls)
    return declaration is not None and declaration.cosmetic and is_built_in(cls)


def is_in_game_file(cls: type) -> bool:
    """Whether it is one of a game's `tags` or `components`, which hold only numbers and text."""
    return cls.__module__ == "tags"


def is_own_python(thing: object) -> bool:
    """Whether it is a function or a class of a game's own Python, or an instance of such a class."""
    if isinstance(thing, Part):
        return not thing.built_in
    defined: Any = thing if hasattr(thing, "__qualname__") else type(thing)
    is_standard = isinstance(defined, type) and defined.__module__ in ("builtins", "collections")
    return not (is_standard or is_built_in(defined) or is_in_game_file(defined))


def runs_own_python(pack: Pack) -> bool:
    """Whether any of a game's own functions can run in a tick. Drawing, bots and level formats do not."""
    own = (part for parts in pack.parts.values() for part in parts if not part.built_in)
    return any(
        part.phase is not Phase.RENDER if isinstance(part, System) else part.sort not in _SORTS_OUTSIDE_TICKS
        for part in own
    )
