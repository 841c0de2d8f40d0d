"""Packs: the one door by which a genre, a game or a package adds to the framework."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, TypeVar

from ecs_games.components.declare import declaration_of


@dataclass(frozen=True, eq=False)
class Part:
    """A function that is known by a name. Each sort, such as an effect or a shape, is a subclass."""

    name: str
    function: Callable[..., Any]
    sort: ClassVar[str] = "part"

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)

    @property
    def built_in(self) -> bool:
        return is_built_in(self.function)

    def __deepcopy__(self, memo: object) -> "Part":
        return self

    def __reduce_ex__(self, protocol: Any) -> Any:
        # A decorator has put the part where pickle would look for its function.
        module = sys.modules.get(getattr(self.function, "__module__", ""))
        for name, thing in vars(module).items() if module else ():
            if thing is self:
                return _part_named, (self.function.__module__, name)
        return super().__reduce_ex__(protocol)


def _part_named(module: str, name: str) -> Any:
    __import__(module)
    return getattr(sys.modules[module], name)


def is_built_in(thing: object) -> bool:
    return str(getattr(thing, "__module__", "")).startswith("ecs_games.")


P = TypeVar("P", bound=Part)


class Pack:
    """Components, resources, systems and other parts that belong together.

    It takes those things themselves, other packs, and modules, of which it takes all that they define.
    `kinds` are for games to borrow: a TOML file, or a table as for `Game`.
    `signals` are the names that its systems emit, so that a rule's `event` can be checked.
    """

    def __init__(
        self,
        name: str,
        *things: object,
        kinds: str | Path | Mapping[str, Any] | None = None,
        signals: Iterable[str] = (),
    ) -> None:
        self.name = name
        self.components: dict[str, type] = {}
        self.resources: dict[str, type] = {}
        self.parts: dict[str, list[Any]] = {}
        """Those of each sort, in the order added."""
        self.kinds = [] if kinds is None else [kinds]
        self.signals = list(signals)
        self._by_name: dict[str, dict[str, Any]] = {}
        self.add(*things)

    def add(self, *things: object) -> None:
        """Of two things with one name, the later is the one that a game file means."""
        for thing in things:
            if isinstance(thing, ModuleType):
                self.add(*_defined_in(thing))
            elif isinstance(thing, Pack):
                self.add(*thing.components.values(), *thing.resources.values())
                self.add(*(part for parts in thing.parts.values() for part in parts))
                self.kinds += [each for each in thing.kinds if each not in self.kinds]
                self.signals += [each for each in thing.signals if each not in self.signals]
            elif isinstance(thing, type) and (declaration := declaration_of(thing)):
                (self.resources if declaration.is_resource else self.components)[declaration.name] = thing
            elif not isinstance(thing, Part):
                remedy = "declare it with @component, @system, @effect or the like"
                raise TypeError(f"{getattr(thing, '__name__', thing)!r} cannot be part of a pack; {remedy}")
            elif thing not in self.parts.setdefault(thing.sort, []):
                self.parts[thing.sort].append(thing)
                self._by_name.setdefault(thing.sort, {})[thing.name] = thing

    def named(self, sort: type[P] | str) -> Mapping[str, P]:
        """The parts of one sort, by name."""
        return self._by_name.get(sort if isinstance(sort, str) else sort.sort, {})

    def all(self, sort: type[P]) -> list[P]:
        return self.parts.get(sort.sort, [])

    def __repr__(self) -> str:
        return f"Pack({self.name!r})"


def _defined_in(module: ModuleType) -> list[object]:
    def is_own(thing: object) -> bool:
        declared = thing.function if isinstance(thing, Part) else thing if declaration_of(thing) else None
        return getattr(declared, "__module__", None) == module.__name__

    return list(filter(is_own, vars(module).values()))


STANDARD = Pack("standard")
"""What every game has. `ecs_games.systems` adds the built-in packs, and `loading.formats` the level formats."""
