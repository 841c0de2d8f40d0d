"""The conditions that rules, `win` and `lose` test. The loader parses them from words."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from ecs_games.board.contacts import sharing_a_cell
from ecs_games.board.heading import facing
from ecs_games.components import Direction, Position, Velocity
from ecs_games.core.pack import Part
from ecs_games.core.world import World
from ecs_games.rules.firing import WHO_WORDS, Firing

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}


class Condition(Protocol):
    @property
    def restless(self) -> bool:
        """Whether its answer can change while no variable, entity or component comes, goes or changes."""

    def holds(self, firing: Firing) -> bool: ...


def amount(world: World, operand: int | str) -> int:
    """A number, a variable's value, or how many there are of a kind."""
    if isinstance(operand, int):
        return operand
    if operand in world.variables:
        return world.variables[operand]
    return world.count(operand)


def shares_cell(world: World, entity: int, selector: str) -> int | None:
    """Another entity that the selector matches, in any of this one's cells."""
    if world.has(entity, Position):
        members = world.members(selector)
        for other in sharing_a_cell(world, entity):
            if other in members:
                return other
    return None


@dataclass(frozen=True, slots=True)
class Compare:
    left: int | str
    sign: str
    right: int | str
    restless: ClassVar[bool] = False

    def holds(self, firing: Firing) -> bool:
        return COMPARISONS[self.sign](amount(firing.world, self.left), amount(firing.world, self.right))


@dataclass(frozen=True, slots=True)
class Describe:
    """`every goal has crate`, `no ghost is frightened`, `self faces up`."""

    quantity: str
    subject: str
    verb: str
    complement: str | Direction

    @property
    def restless(self) -> bool:
        return self.verb != "is"

    def holds(self, firing: Firing) -> bool:
        world = firing.world
        subjects = firing.entities(self.subject) if self.subject in WHO_WORDS else world.members(self.subject)
        answers = (self._fits(world, entity) for entity in subjects)
        if self.quantity == "every":
            return all(answers)
        return any(answers) != (self.quantity == "no")

    def _fits(self, world: World, entity: int) -> bool:
        if not isinstance(self.complement, str):
            velocity = world.find(entity, Velocity)
            return velocity is not None and facing(velocity) == self.complement
        if self.verb == "is":
            return world.matches(entity, self.complement)
        return shares_cell(world, entity, self.complement) is not None


@dataclass(frozen=True, slots=True)
class Not:
    condition: Condition

    @property
    def restless(self) -> bool:
        return self.condition.restless

    def holds(self, firing: Firing) -> bool:
        return not self.condition.holds(firing)


@dataclass(frozen=True, slots=True)
class Joined:
    """Conditions joined by `and` or by `or`."""

    word: str
    conditions: tuple[Condition, ...]

    @property
    def restless(self) -> bool:
        return any(each.restless for each in self.conditions)

    def holds(self, firing: Firing) -> bool:
        return (all if self.word == "and" else any)(each.holds(firing) for each in self.conditions)


class Question(Part):
    """A word that can stand as a condition."""

    sort = "condition"


def condition(function: Callable[..., object], /) -> Question:
    """Make a function a condition for `if`, `when`, `win` and the rest. Its parameters are as an effect's."""
    made = Question(function.__name__, function)
    made.check_call("firing", partly=True)
    return made


@dataclass(frozen=True, slots=True)
class Ask:
    question: Question
    arguments: dict[str, Any]
    variables: tuple[str, ...] = ()
    restless: ClassVar[bool] = True

    def holds(self, firing: Firing) -> bool:
        values = {name: firing.world.variables[self.arguments[name]] for name in self.variables}
        return bool(self.question.inside(firing.world, firing, **self.arguments | values))
