"""Hooks: questions that general code asks about an entity, and that packs answer for their components."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from ecs_games.components import Cell
from ecs_games.core.cache import Cache
from ecs_games.core.entities import Entities
from ecs_games.core.pack import Pack, Part

Answer = Callable[..., Any]


class HookedWorld(Protocol):
    """What a hook uses of a World."""

    pack: Pack
    entities: Entities
    cache: Cache[Any]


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
    def answers(cls, world: HookedWorld) -> list[tuple[Collection[int], Answer]]:
        """For each answer to this question: the entities that it is for, and its function."""
        return world.cache.get(cls._find_answers)

    @classmethod
    def _find_answers(cls, world: HookedWorld) -> list[tuple[Collection[int], Answer]]:
        return [(world.entities.having(each.component), each.function) for each in world.pack.all(cls)]

    @classmethod
    def of(cls, world: HookedWorld, entity: int) -> list[Answer]:
        """The answers for one entity."""
        return [answer for holders, answer in cls.answers(world) if entity in holders]

    @classmethod
    def everywhere(cls, world: HookedWorld) -> list[tuple[int, Answer]]:
        """Each entity that has an answer, with that answer."""
        return [(entity, answer) for holders, answer in cls.answers(world) for entity in sorted(holders)]


class Crowd(NamedTuple):
    kind: str
    size: int
    cells: Iterable[Cell]


class HoldsCrowd(Hook):
    """`(world, entity)` gives the Crowd that it stands for: things too many to be an entity each."""

    sort = "crowd"


def crowds(world: HookedWorld) -> dict[int, Crowd]:
    return {entity: crowd_of(world, entity) for entity, crowd_of in HoldsCrowd.everywhere(world)}
