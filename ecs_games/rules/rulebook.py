"""Rules as the loader leaves them, and what the rules system remembers between ticks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ecs_games.components import Cell, resource
from ecs_games.core.pack import Part
from ecs_games.rules.conditions import Condition

EVENT_TRIGGERS = ("touches", "bumps", "moves", "event")
POLLED_TRIGGERS = ("action", "click", "every", "after", "on")
TRIGGERS = (*EVENT_TRIGGERS, *POLLED_TRIGGERS, "when")
EDGE = "edge"
ANYTHING = "anything"


class Effect(Part):
    """A verb for a rule's `do`."""

    sort = "effect"


def effect(function: Callable[..., None], /) -> Effect:
    """Make a function a verb for a rule's `do`.

    It takes a Firing, then the words after the verb, converted by their annotations.
    A keyword-only parameter is written as its name and a value, as `at` is in `spawn food at random`.
    """
    made = Effect(function.__name__, function)
    made.check_call("firing", partly=True)
    return made


@dataclass(frozen=True, slots=True)
class Step:
    effect: Effect
    arguments: dict[str, Any]
    variables: tuple[str, ...] = ()
    """The arguments that name a variable, whose value is passed in their place."""


@dataclass(frozen=True, slots=True)
class Rule:
    number: int
    label: str
    """Where it is written, for messages and the inspector."""
    trigger: str
    subject: Any
    """What follows the trigger: a selector, a name, a time or a condition."""
    who: str | None
    guard: Condition | None
    chance: float
    once: bool
    steps: tuple[Step, ...]


@resource(frozen=True, cosmetic=True)
class Rulebook:
    rules: tuple[Rule, ...] = ()
    win: Condition | None = None
    lose: Condition | None = None
    win_counts_at_start: bool = False
    """A win by a variable does. One by the board, such as "no pellet", must first have been untrue."""


@dataclass(slots=True)
class Postponed:
    """The rest of a rule that has met a `wait` or a `freeze`."""

    rule: int
    step: int
    entity: int | None
    other: int | None
    cell: Cell | None
    ticks: int
    through_freeze: bool


@dataclass(slots=True)
class RuleMemory:
    clock: int = 0
    """Ticks of play on this level, without the freezes."""
    postponed: list[Postponed] = field(default_factory=list)
    holding: frozenset[tuple[int, int | None]] = frozenset()
    """The `when` rules, and the entities, for which the condition held when last tested."""
    spent: frozenset[int] = frozenset()
    may_win: bool = True
