"""Conditions written in Python, and two queries that rules and systems share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecs_games.board.contacts import sharing_a_cell
from ecs_games.board.hitboxes import box_of
from ecs_games.components import Position
from ecs_games.core.pack import Part
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing


def amount(world: World, operand: int | str) -> int:
    """A number, a variable's value, or how many there are of a kind."""
    if isinstance(operand, int):
        return operand
    if operand in world.variables:
        return world.variables[operand]
    return world.count(operand)


def shares_cell(world: World, entity: int, selector: str) -> int | None:
    """An entity of this kind that shares a cell with the given one, or whose box overlaps it."""
    if world.has(entity, Position):
        members = world.entities.named(selector)
        box = box_of(world, entity)
        touching = sorted(box.touching) if box and box.touching is not None else sharing_a_cell(world, entity)
        for other in touching:
            if other in members:
                return other
    return None


class Condition(Part):
    """A function that a rule can name as a condition."""

    sort = "condition"

    @property
    def takes_words(self) -> bool:
        return len(inspect.signature(self.function).parameters) > 1


def condition(function: Callable[..., object], /) -> Condition:
    """Declare a condition for `if`, `when`, `win` and the rest. Its parameters work like an effect's."""
    made = Condition(function.__name__, function)
    made.check_call("firing", partly=True)
    return made


@dataclass(frozen=True, slots=True)
class ConditionCall:
    condition: Condition
    arguments: dict[str, Any]
    computed: dict[str, Any]
    """The arguments that are expressions, and are evaluated at each call."""

    def value(self, firing: Firing) -> int:
        computed = {name: each.value(firing) for name, each in self.computed.items()}
        answer = self.condition.inside(firing.world, firing, **self.arguments | computed)
        return answer if isinstance(answer, int) else bool(answer)
