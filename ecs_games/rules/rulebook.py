"""Rules as the loader leaves them, and what the rules system remembers between ticks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ecs_games.components import Cell, Direction, resource
from ecs_games.core.pack import Part
from ecs_games.rules.language.expressions import Expression
from ecs_games.rules.patterns.pattern import Pattern

EVENT_TRIGGERS = ("touches", "bumps", "moves", "event")
POLLED_TRIGGERS = ("action", "click", "every", "after", "on", "drag", "match")
TRIGGERS = (*EVENT_TRIGGERS, *POLLED_TRIGGERS, "when")
EDGE = "edge"
ANYTHING = "anything"
ANY_WAY = "any_way"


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
    """One effect of a rule, with the words that follow it."""

    effect: Effect
    arguments: dict[str, Any]
    late: dict[str, Expression] = field(default_factory=dict)
    """The arguments that are worked out each time."""
    names: frozenset[str] = frozenset()
    """Those of its pattern's names that it uses."""


@dataclass(frozen=True, slots=True)
class Search:
    """A rule's `match`, `way`, `into` and `pick`."""

    pattern: Pattern
    ways: tuple[Direction, ...] | None
    """None is the way that was pressed or dragged."""
    results: tuple[tuple[Pattern, int], ...] = ()
    """What a match may turn into, each with its weight."""
    picks_one: bool = False


@dataclass(frozen=True, slots=True)
class Rule:
    number: int
    label: str
    """Where it is written, for messages and the inspector."""
    trigger: str
    subject: Any
    """What follows the trigger: a selector, a name, a time or a condition."""
    who: str | None
    guard: Expression | None
    chance: float
    once: bool
    steps: tuple[Step, ...]
    search: Search | None = None
    repeat: Expression | bool = False
    """How many times it runs, or with True, until it changes nothing."""
    button: str = "left"
    remembers: bool = False
    """Its effects use fields of `self` or `other`, which an earlier effect may have removed."""
    sides: tuple[Direction, ...] = ()
    """The directions in which a bump counts. With none, any does."""


@resource(frozen=True, cosmetic=True)
class Rulebook:
    rules: tuple[Rule, ...] = ()
    win: Expression | None = None
    lose: Expression | None = None
    win_counts_at_start: bool = False
    """A win by a variable does. One by the board, such as "no pellet", must first have been untrue."""
    named: Mapping[str, tuple[Rule, ...]] = field(default_factory=dict)
    """The `[steps]`. Their rules are among `rules` too, with the trigger `step`."""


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
    names: tuple[tuple[str, int | None, Cell | None], ...] = ()
    """What its pattern's names stood for."""


@dataclass(slots=True)
class RuleMemory:
    clock: int = 0
    """Ticks of play on this level, without the freezes."""
    postponed: list[Postponed] = field(default_factory=list)
    holding: frozenset[tuple[int, int | None]] = frozenset()
    """The `when` rules, and the entities, for which the condition held when last tested."""
    spent: frozenset[int] = frozenset()
    may_win: bool = True
