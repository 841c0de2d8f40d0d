"""What some Python adds to a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import is_built_in
from ecs_games.core.esper_context import Processor
from ecs_games.core.pack import Pack, Part
from ecs_games.core.schedule.system import as_system
from ecs_games.loading.finding import installed_pack
from ecs_games.loading.problems import Problem, Spot, fault
from ecs_games.loading.python.validation import problems_in_class


@dataclass(eq=False)
class Contribution:
    """A pack, with what is needed to explain a mistake in it."""

    recipe: tuple[Callable[..., "Contribution"], tuple[Any, ...]]
    """The call that makes it. It is pickled as that, so that another process runs the Python first."""
    pack: Pack = field(default_factory=lambda: Pack("own"))
    undeclared: dict[str, type] = field(default_factory=dict)
    """Its plain classes, by the keys that they would have as components."""
    files: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def take(self, things: Iterable[Any]) -> None:
        """Keep those that can be part of a game."""
        for thing in {id(each): each for each in things}.values():
            if isinstance(thing, Pack):
                self._take_pack(thing)
            elif isinstance(thing, Processor):
                self.pack.add(as_system(thing))
            elif isinstance(thing, Part) or declaration_of(thing):
                self.pack.add(thing)
            elif isinstance(thing, type) and not is_built_in(thing) and thing.__module__ != "builtins":
                self.undeclared |= {key_for(thing): thing, thing.__name__: thing}

    def _take_pack(self, pack: Pack) -> None:
        self.pack.add(pack)
        for kinds in pack.kinds:
            if isinstance(kinds, Path) and not kinds.is_file():
                message = f'there is no such file; check the kinds of the pack "{pack.name}"'
                raise fault(Spot(str(kinds)), message, "no-file")
            self.take(component_types_in(kinds) if isinstance(kinds, Mapping) else ())

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe


def contribution_of(things: list[Any]) -> Contribution:
    found = Contribution((contribution_of, (things,)))
    found.take(things)
    for cls in (*found.pack.components.values(), *found.pack.resources.values()):
        found.problems += () if is_built_in(cls) else problems_in_class(cls)
    return found


def installed_contribution(name: str) -> Contribution:
    found = Contribution((installed_contribution, (name,)))
    found.take([installed_pack(name)])
    return found


def component_types_in(kinds: Mapping[str, Any]) -> list[type]:
    """In Python, a kind may be a list of the components themselves."""
    return [type(each) for kind in kinds.values() if isinstance(kind, list | tuple) for each in kind]


def belongs_to_framework(thing: object) -> bool:
    return thing.built_in if isinstance(thing, Part | Pack) else isinstance(thing, type) and is_built_in(thing)
