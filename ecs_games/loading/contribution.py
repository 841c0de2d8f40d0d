"""What some Python adds to a game."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

import esper

from ecs_games.components.declare import declaration_of, key_for
from ecs_games.core.pack import Pack, Part, is_built_in
from ecs_games.core.schedule import as_system
from ecs_games.loading.finding import installed_pack
from ecs_games.loading.problems import Problem, Spot, fault
from ecs_games.loading.slips import slips_in_class


@dataclass(eq=False)
class Contribution:
    """A pack, with what is needed to explain a slip in it."""

    recipe: tuple[Callable[..., "Contribution"], tuple[Any, ...]]
    """The call that makes it. It is pickled as that, so that another process runs the Python first."""
    pack: Pack = field(default_factory=lambda: Pack("own"))
    kinds: list[Path | Mapping[str, Any]] = field(default_factory=list)
    """The kinds of its packs, with their files found."""
    undeclared: dict[str, type] = field(default_factory=dict)
    """Its plain classes, by the keys that they would have as components."""
    files: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def take(self, things: Iterable[Any], folder: Path) -> None:
        """Keep those that can be part of a game."""
        for thing in {id(each): each for each in things}.values():
            if isinstance(thing, Pack):
                self._take_pack(thing, folder)
            elif isinstance(thing, esper.Processor):
                self.pack.add(as_system(thing))
            elif isinstance(thing, Part) or declaration_of(thing):
                self.pack.add(thing)
            elif isinstance(thing, type) and not is_built_in(thing) and thing.__module__ != "builtins":
                self.undeclared |= {key_for(thing): thing, thing.__name__: thing}

    def _take_pack(self, pack: Pack, folder: Path) -> None:
        self.pack.add(pack)
        for each in pack.kinds:
            kinds = each if isinstance(each, Mapping) else _kinds_file(pack, each, folder)
            self.kinds += [] if kinds in self.kinds else [kinds]
            self.take(component_types_in(kinds) if isinstance(kinds, Mapping) else (), folder)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe


def contribution_of(things: list[Any], folder: Path) -> Contribution:
    found = Contribution((contribution_of, (things, folder)))
    found.take(things, folder)
    for cls in (*found.pack.components.values(), *found.pack.resources.values()):
        found.problems += () if is_built_in(cls) else slips_in_class(cls)
    return found


def installed_contribution(name: str) -> Contribution:
    found = Contribution((installed_contribution, (name,)))
    found.take([installed_pack(name)], Path())
    return found


def component_types_in(kinds: Mapping[str, Any]) -> list[type]:
    """In Python, a kind may be a list of the components themselves."""
    return [type(each) for kind in kinds.values() if isinstance(kind, list | tuple) for each in kind]


def is_the_frameworks(thing: object) -> bool:
    if isinstance(thing, Pack):
        return any(pack is thing and name.startswith("ecs_games.") for name, _, pack in _packs_in_modules())
    return thing.built_in if isinstance(thing, Part) else isinstance(thing, type) and is_built_in(thing)


def _kinds_file(pack: Pack, name: str | Path, folder: Path) -> Path:
    """Beside the module that named it, which may be that of a pack within this one, or else in `folder`."""
    homes = (home for _, home, held in _packs_in_modules() if any(each is name for each in held.kinds))
    path = next(homes, folder) / name
    if not path.is_file():
        message = f'there is no such file; check the kinds of the pack "{pack.name}"'
        raise fault(Spot(str(path)), message, "no-file")
    return path


def _packs_in_modules() -> Iterator[tuple[str, Path, Pack]]:
    """With each module's name and folder. A pack's maker comes before any module that imported it."""
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType and (file := vars(module).get("__file__")):
            packs = [thing for thing in vars(module).values() if issubclass(type(thing), Pack)]
            yield from ((name, Path(file).parent, pack) for pack in packs)
