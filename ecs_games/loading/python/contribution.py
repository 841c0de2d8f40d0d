"""What some Python adds to a game."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import is_built_in
from ecs_games.core.esper_context import Processor, current_processors, is_in_current_context
from ecs_games.core.pack import Pack, Part
from ecs_games.core.schedule.system import as_system, stand_in_for
from ecs_games.loading.finding import installed_pack
from ecs_games.loading.problems import Problem, Spot, fault
from ecs_games.loading.python.discovery import is_processor_class
from ecs_games.loading.python.validation import made_too_early, problems_in_class, redefined
from ecs_games.loading.toml.nodes import Node


@dataclass(eq=False)
class Contribution:
    """The Pack that some Python adds, with what is needed to explain a mistake in it."""

    recipe: tuple[Callable[..., "Contribution"], tuple[Any, ...]]
    """The call that makes it. It is pickled as that, so that another process runs the Python first."""
    pack: Pack = field(default_factory=lambda: Pack("own"))
    undeclared: dict[str, type] = field(default_factory=dict)
    """Its plain classes, by the keys that they would have as components."""
    files: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    awaited: list[type] = field(default_factory=list)
    """Its processor classes that need arguments, so that the game must add them itself."""

    def take(self, things: Iterable[Any]) -> None:
        distinct = {id(each): each for each in things}.values()
        for thing in distinct:
            if isinstance(thing, Pack):
                self._take_pack(thing)
            elif isinstance(thing, Processor):
                self.pack.add(as_system(thing))
            elif isinstance(thing, Part) or declaration_of(thing):
                self.pack.add(thing)
            elif is_processor_class(thing):
                self._take_processor_class(thing, [each for each in distinct if type(each) is thing])
            else:
                self.undeclared |= {key_for(thing): thing, thing.__name__: thing}

    def _take_processor_class(self, cls: type, instances: list[Processor]) -> None:
        """Add a processor class's instances. One is made only if the game has made none, so none runs twice."""
        added = current_processors(cls)
        self.pack.add(*(as_system(each) for each in added if not any(each is known for known in instances)))
        if added or instances:
            return
        try:
            inspect.signature(cls).bind()
        except TypeError:
            self.awaited += [] if cls.__subclasses__() else [cls]
        else:
            self.pack.add(stand_in_for(cls))

    def _take_pack(self, pack: Pack) -> None:
        self.pack.add(pack)
        for kinds in pack.kinds:
            if isinstance(kinds, Path) and not kinds.is_file():
                message = f'there is no such file; check the kinds of the pack "{pack.name}"'
                raise fault(Spot(str(kinds)), message, "no-file")
            if isinstance(kinds, Mapping):
                self.take(kinds_of_pack(kinds, Spot(pack.name))[1])

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe


def contribution_of(things: list[Any]) -> Contribution:
    found = Contribution((contribution_of, (things,)))
    found.take(things)
    for cls in (*found.pack.components.values(), *found.pack.resources.values()):
        found.problems += () if is_built_in(cls) else problems_in_class(cls)
    found.problems += redefined(
        each for each in things if isinstance(each, Part) or declaration_of(each) or is_processor_class(each)
    )
    own = [cls for cls in (*found.pack.components.values(), *found.undeclared.values()) if not is_built_in(cls)]
    found.problems += map(made_too_early, list(filter(is_in_current_context, own))[:1])
    return found


def installed_contribution(name: str) -> Contribution:
    found = Contribution((installed_contribution, (name,)))
    found.take([installed_pack(name)])
    return found


def kinds_of_pack(kinds: Mapping[str, Any], spot: Spot) -> tuple[Node, list[object]]:
    """A pack's kinds as a game file's table, and the classes and parts that they mention."""
    # Few games need these, and every game's launch would wait for them.
    from ecs_games.loading.python.call_site import Site
    from ecs_games.loading.python.translator import Translator

    translator = Translator(str(next(iter(kinds), "")))
    return translator.kinds(kinds, Site(spot, spot)), translator.found
