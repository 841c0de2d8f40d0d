"""A game's rules as the loader compiles them, and what the rules system remembers between ticks."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

from ecs_games.components import Cell, Direction, resource
from ecs_games.components.values import Who
from ecs_games.core.pack import Part
from ecs_games.rules.language.expressions import Expression
from ecs_games.rules.patterns.pattern import Pattern

EVENT_TRIGGERS = ("touches", "bumps", "moves", "event")
POLLED_TRIGGERS = ("action", "click", "every", "after", "on", "drag", "match")
TRIGGERS = (*EVENT_TRIGGERS, *POLLED_TRIGGERS, "when")
EDGE = "edge"
ANYTHING = "anything"
ANY_WAY = "any_way"


@dataclass(frozen=True, eq=False)
class Effect(Part):
    """A verb for a rule's `do`."""

    sort = "effect"
    needs: type | None = None
    """It does nothing to an entity that lacks this component."""

    @cached_property
    def target_parameter(self) -> inspect.Parameter | None:
        """The parameter of a built-in effect that names the entities that it acts on."""
        parameters = inspect.signature(self.function).parameters.values() if self.built_in else ()
        return next((each for each in parameters if each.annotation in (Who, Who | None)), None)


@overload
def effect(function: Callable[..., None], /) -> Effect: ...
@overload
def effect(*, needs: type) -> Callable[[Callable[..., None]], Effect]: ...
def effect(function: Callable[..., None] | None = None, /, *, needs: type | None = None) -> Any:
    """Declare an effect: a verb for a rule's `do`.

    It takes a Firing, then the words after the verb, converted by their annotations.
    A keyword-only parameter is written as its name and a value, as `at` is in `spawn food at random`.
    If it `needs` a component, `check` warns of a rule that uses it on an entity that never has that.
    """

    def declare(function: Callable[..., None]) -> Effect:
        made = Effect(function.__name__, function, needs)
        made.check_call("firing", partly=True)
        return made

    return declare if function is None else declare(function)


class Source:
    """Where a part of a rule is written, and its text. It is only for messages."""

    __slots__ = ("column", "file", "line", "text")

    def __init__(self, file: str = "", line: int = 1, column: int = 1, text: str = "") -> None:
        self.file, self.line, self.column, self.text = file, line, column, text


@dataclass(frozen=True, slots=True)
class EffectCall:
    """One effect of a rule, with the words that follow it."""

    effect: Effect
    arguments: dict[str, Any]
    computed: dict[str, Expression] = field(default_factory=dict)
    """The arguments that are expressions, and are evaluated at each call."""
    names: frozenset[str] = frozenset()
    """The names of the rule that it uses, such as `self` or those of the pattern."""
    made: str = ""
    """The name for what it makes, as in `spawn d:dart`."""
    is_else: bool = False
    """It is one of the rule's `else`, and not of its `do`."""
    source: Source = field(default=Source(), compare=False, repr=False)

    @property
    def target(self) -> str | None:
        """The name or selector of the entities that it acts on, if that is known."""
        if parameter := self.effect.target_parameter:
            return self.arguments.get(parameter.name, parameter.default)  # type: ignore[no-any-return]
        return "self" if self.effect.needs else None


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
    calls: tuple[EffectCall, ...]
    """The effects of `do`, and then those of `else`."""
    search: Search | None = None
    repeat: Expression | bool = False
    """How many times it runs, or with True, until it changes nothing."""
    button: str = "left"
    keeps_components: bool = False
    """Its effects read fields of `self` or `other`, so their components are kept in case they are removed."""
    sides: tuple[Direction, ...] = ()
    """The directions in which a bump counts. With none, any does."""
    has_else: bool = False
    sources: Mapping[str, Source] = field(default_factory=dict, compare=False, repr=False)
    """Where each of its keys is written. The rule as a whole is under ""."""


@resource(frozen=True, cosmetic=True)
class Rulebook:
    rules: tuple[Rule, ...] = ()
    win: Expression | None = None
    lose: Expression | None = None
    win_counts_at_start: bool = False
    """True if `win` reads a variable. A condition such as "no pellet" must first have been false."""
    steps: Mapping[str, tuple[Rule, ...]] = field(default_factory=dict)
    """The `[steps]`. Their rules are among `rules` too, with the trigger `step`."""
    sources: Mapping[str, Source] = field(default_factory=dict, compare=False, repr=False)
    """Where `win` and `lose` are written."""

    def calls(self) -> Iterator[EffectCall]:
        """The effects of all its rules."""
        return (call for rule in self.rules for call in rule.calls)


@dataclass(slots=True)
class Postponed:
    """The rest of a rule that has met a `wait` or a `freeze`."""

    rule: int
    step: int
    """The index of its next effect."""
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
    """The `once` rules that have fired."""
    may_win: bool = True
    births: dict[int, int] = field(default_factory=dict, compare=False)
    """The clock when each entity was made, for those made during play. It is kept only if a rule needs it."""
    next_entity: int | None = field(default=None, compare=False)
    """The first entity number that `births` does not cover yet."""
    delays: dict[tuple[int, int | None], int] = field(default_factory=dict, compare=False)
    """By rule and entity, for a calculated `after`: the ticks that were rolled or else -1, and 0 afterwards."""
