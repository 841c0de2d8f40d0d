"""Hooks: questions that general code asks about an entity, and that packs answer for their components."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ecs_games.components import Cell
from ecs_games.core.pack import Part

if TYPE_CHECKING:
    from ecs_games.core.world import World


@dataclass(frozen=True, eq=False)
class Hook(Part):
    """Each question is a subclass. Its docstring begins with an answer's parameters, and says what it gives."""

    component: type

    @classmethod
    def on(cls, component: type) -> Callable[[Callable[..., Any]], Self]:
        """Make a function the answer for the entities that have this component."""
        if not isinstance(component, type):
            raise TypeError(f"a hook is for a component's class, as in @{cls.__name__}.on(Player)")

        def declare(function: Callable[..., Any]) -> Any:
            made = cls(function.__name__, function, component)
            if parameters := re.match(r"`\((.*?)\)`", cls.__doc__ or ""):
                made.check_call(*parameters[1].split(", "))
            return made

        return declare

    @classmethod
    def of(cls, world: "World", entity: int) -> list[Callable[..., Any]]:
        found = []
        for holders, function in world.answers[cls]:
            if entity in holders:
                found.append(function)
        return found

    @classmethod
    def everywhere(cls, world: "World") -> list[tuple[int, Callable[..., Any]]]:
        """Each entity that has an answer, with that answer."""
        return [(entity, function) for holders, function in world.answers[cls] for entity in sorted(holders)]


class Crowd(NamedTuple):
    kind: str
    size: int
    cells: Iterable[Cell]


class HoldsCrowd(Hook):
    """`(world, entity)` gives the Crowd that it stands for: things too many to be an entity each."""

    sort = "crowd"


def crowds(world: "World") -> dict[int, Crowd]:
    return {entity: crowd_of(world, entity) for entity, crowd_of in HoldsCrowd.everywhere(world)}
