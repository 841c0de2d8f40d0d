"""Packs: the one door by which a genre, a game or a package adds to the framework."""

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, TypeVar

from ecs_games.components.declare import declaration_of
from ecs_games.components.description import is_built_in
from ecs_games.core.errors import UserCodeError, unknown


@dataclass(frozen=True, eq=False)
class Part:
    """A function that is known by a name. Each sort, such as an effect or a shape, is a subclass."""

    name: str
    function: Callable[..., Any]
    sort: ClassVar[str] = "part"

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)

    @cached_property
    def built_in(self) -> bool:
        return is_built_in(self.function)

    @property
    def source(self) -> tuple[str, int]:
        """The file and line that declare it."""
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        return (code.co_filename, code.co_firstlineno) if code else (self.name, 1)

    def check_call(self, *parameters: str, partly: bool = False) -> None:
        """Refuse a function that cannot be called with these, as it is declared and not in the middle of a
        game."""
        what, wanted = f"the {self.sort} {self.name}", f"write def {self.name}({', '.join(parameters)})"
        if getattr(self.function, "__name__", "") == "<lambda>":
            what, wanted = f"this {self.sort}", f"write lambda {', '.join(parameters)}: ..."
        try:
            signature = inspect.signature(self.function)
            (signature.bind_partial if partly else signature.bind)(*parameters)
        except TypeError:
            raise TypeError(f"{what} has the wrong parameters; {wanted}") from None
        if inspect.iscoroutinefunction(self.function):
            raise TypeError(f"{what} would never run, since it is async; {wanted}")

    def inside(self, world: Any, *arguments: Any, **keywords: Any) -> Any:
        """Call it so that plain `esper.*` calls act on the world. A built-in one makes none."""
        if self.built_in:
            return self.function(*arguments, **keywords)
        with world:
            return self.function(*arguments, **keywords)

    def as_cell(self, result: Any) -> tuple[int, int]:
        if isinstance(result, tuple | list) and len(result) == 2 and all(isinstance(n, int) for n in result):
            return result[0], result[1]
        raise self.wrong_result(result, "a cell, which is two whole numbers such as (3, 4)")

    def wrong_result(self, result: object, wanted: str) -> UserCodeError:
        return UserCodeError(f"the {self.sort} {self.name} gave {result!r:.60}; return {wanted}", *self.source)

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


P = TypeVar("P", bound=Part)


class Pack:
    """Components, resources, systems and other parts that belong together.

    It takes such parts, other packs, and modules, from which it takes every part that they define. `kinds` are
    for games to borrow: a TOML file beside the module, or a table as for `Game`. `signals` are the names that
    its systems emit, so that a rule's `event` can be checked.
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
        maker = sys._getframe(1).f_globals
        self.built_in = str(maker.get("__name__")).startswith("ecs_games.")
        self.kinds: list[Path | Mapping[str, Any]] = []
        if kinds is not None:
            self.kinds.append(
                kinds if isinstance(kinds, Mapping) else Path(maker.get("__file__", "")).parent / kinds
            )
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
        return self._by_name.get(sort if isinstance(sort, str) else sort.sort) or {}

    def find(self, sort: type[P], name: str) -> P:
        if name not in self.named(sort):
            raise KeyError(unknown(sort.sort, name, self.named(sort)))
        return self.named(sort)[name]

    def all(self, sort: type[P]) -> list[P]:
        return self.parts.get(sort.sort, [])

    def __reduce_ex__(self, protocol: Any) -> Any:
        return "STANDARD" if self is STANDARD else super().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return f"Pack({self.name!r})"


def _defined_in(module: ModuleType) -> list[object]:
    def is_own(thing: object) -> bool:
        declared = thing.function if isinstance(thing, Part) else thing if declaration_of(thing) else None
        return getattr(declared, "__module__", None) == module.__name__

    return list(filter(is_own, vars(module).values()))


STANDARD = Pack("standard")
"""What every game has. `ecs_games.systems` adds the built-in packs, and `loading.formats` the level formats."""
