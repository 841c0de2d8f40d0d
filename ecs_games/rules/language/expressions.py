"""The terms of a parsed expression. Each has a `value` method.

A value is a whole number, unless a time or a speed is wanted or it reads a field that has fractions. A
condition holds when its value is not 0.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from itertools import product
from typing import Any, Protocol

from ecs_games.board.hitboxes import lies_over
from ecs_games.components import Kind, Velocity
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Blocked
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.fields import COORDINATES, Field
from ecs_games.rules.turns import changes_this_turn

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}
_FAR = 1_000_000
"""What `apart` is when there is nothing to measure to."""
_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}


class Reads(Flag):
    """What an expression depends on, which decides when it must be evaluated again."""

    NOTHING = 0
    VARIABLES = auto()
    COUNTS = auto()
    """Which entities there are, and which components they have."""
    NAMED = auto()
    """The cells and fields of the entities that it names."""
    ANYTHING = auto()
    TURN = auto()
    POINTER = auto()
    IMPACT = auto()


class Term(Protocol):
    def value(self, firing: Firing) -> Any: ...


class Wording:
    """How an expression is written, so that a trace can quote it."""

    def __init__(self, clauses: list[tuple[str, Term]], operands: list[tuple[str, Term]]) -> None:
        self.clauses = clauses
        """The conditions that must all hold, in the order in which they are asked."""
        self.operands = operands
        """The parts whose values are worth showing, such as `self.hp` or `count(coin nearby self)`."""


@dataclass(frozen=True, slots=True)
class Expression:
    term: Term
    reads: Reads = Reads.NOTHING
    names: frozenset[str] = frozenset()
    """Which of `self`, `other` and a pattern's names it uses."""
    wording: Wording | None = field(default=None, compare=False, repr=False)

    @property
    def is_volatile(self) -> bool:
        """Whether its value can change while the variables and the set of entities and components do not."""
        return bool(self.reads & ~(Reads.VARIABLES | Reads.COUNTS))

    def value(self, firing: Firing) -> Any:
        return self.term.value(firing)

    def holds(self, firing: Firing) -> bool:
        return bool(self.term.value(firing))

    def rounded(self) -> "Expression":
        return replace(self, term=Function("round", (self.term,)))

    def negated(self) -> "Expression":
        term, wording = Not(self.term), _wording_of(self)
        text = " and ".join(text for text, _ in wording.clauses)
        return Expression(term, self.reads, self.names, Wording([(f"unless {text}", term)], wording.operands))


def _wording_of(expression: Expression) -> Wording:
    return expression.wording or Wording([("the condition", expression.term)], [])


def joined(word: str, expressions: list[Expression]) -> Expression:
    """Join expressions with `and` or `or`."""
    reads = Reads.NOTHING
    for each in expressions:
        reads |= each.reads
    terms = tuple(each.term for each in expressions)
    names = frozenset(name for each in expressions for name in each.names)
    term = terms[0] if len(terms) == 1 else Joined(word == "or", terms)
    wordings = list(map(_wording_of, expressions))
    clauses = [clause for each in wordings for clause in each.clauses]
    if word == "or":
        clauses = [(" or ".join(text for text, _ in clauses), term)]
    operands = [operand for each in wordings for operand in each.operands]
    return Expression(term, reads, names, Wording(clauses, operands))


def calculate(left: Any, sign: str, right: int) -> Any:
    """As in Python, where `/` between whole numbers is `//`."""
    if sign in "/%" and not right:
        raise GameError("this divides by 0; guard the rule with `if`, or divide by max(1, ...)")
    is_exact = sign == "/" and float in (type(left), type(right))
    result = left / right if is_exact else _ARITHMETIC[sign](left, right)
    if abs(result) > limits.LARGEST_NUMBER:
        raise GameError(f"a number has run away, past {limits.LARGEST_NUMBER:,}; cap it with `limit` or min()")
    return result


@dataclass(frozen=True, slots=True)
class Number:
    number: float

    def value(self, firing: Firing) -> float:
        return self.number


@dataclass(frozen=True, slots=True)
class Exact:
    """A divisor that makes `/` exact, so that it does not round down."""

    term: Term

    def value(self, firing: Firing) -> float:
        return float(self.term.value(firing))


@dataclass(frozen=True, slots=True)
class Pair:
    column: Term
    row: Term

    def value(self, firing: Firing) -> tuple[int, int]:
        return round(self.column.value(firing)), round(self.row.value(firing))


class Blank:
    """The missing `else` of a text, as in `{n if n > 0}`."""

    def value(self, firing: Firing) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class Variable:
    name: str

    def value(self, firing: Firing) -> int:
        return firing.world.variables[self.name]


@dataclass(frozen=True, slots=True)
class Fact:
    """A built-in value: `width`, `height`, `changed`, `hovered`, or the pointer's `x` or `y`."""

    name: str

    def value(self, firing: Firing) -> int:
        world = firing.world
        if self.name == "changed":
            return changes_this_turn(world)
        if self.name in COORDINATES:
            return (world.controls.pointer or (-1, -1))[self.name == "y"]
        if self.name == "hovered":
            pointer = world.controls.pointer
            return pointer is not None and lies_over(world, firing.entity or 0, pointer)
        return world.board.width if self.name == "width" else world.board.height


@dataclass(frozen=True, slots=True)
class FieldOf:
    who: str
    field: Field

    def value(self, firing: Firing) -> Any:
        bound, name = firing.bound(self.who), self.field.name
        if not bound.components and bound.found_at and name in COORDINATES:
            return bound.found_at[name == "y"]
        found = self.field.read(bound.components)
        if self.field.is_fractional:
            return float(found)
        return round(found) if type(found) is float else found


class Impact:
    """How fast `self` was going into what it has bumped. For a mover on the grid, that is its speed."""

    def value(self, firing: Firing) -> float:
        velocity, pair = firing.bound("self").components.get(Velocity), (firing.entity, firing.other)
        speed = float(velocity.speed if velocity else 0)
        impacts = (bump.impact for bump in firing.world.events(Blocked) if (bump.entity, bump.by) == pair)
        return max((speed if each is None else each for each in impacts), default=0.0)


@dataclass(frozen=True, slots=True)
class KindOf:
    """A number that is the same for two entities of one kind, and 0 for none."""

    who: str

    def value(self, firing: Firing) -> int:
        kind, names = firing.bound(self.who).components.get(Kind), list(firing.world.kinds)
        return names.index(kind.name) + 1 if kind and kind.name in names else 0


@dataclass(frozen=True, slots=True)
class Arithmetic:
    first: Term
    rest: tuple[tuple[str, Term], ...]

    def value(self, firing: Firing) -> Any:
        result = self.first.value(firing)
        for sign, term in self.rest:
            result = calculate(result, sign, term.value(firing))
        return result


@dataclass(frozen=True, slots=True)
class Comparison:
    """`a < b < c` is a chain, as in Python."""

    first: Term
    rest: tuple[tuple[str, Term], ...]

    def value(self, firing: Firing) -> bool:
        left = self.first.value(firing)
        for sign, term in self.rest:
            right = term.value(firing)
            if not COMPARISONS[sign](left, right):
                return False
            left = right
        return True


@dataclass(frozen=True, slots=True)
class Joined:
    """`and` or `or`. As in Python, its value is that of the first term that decides it, or else the last."""

    settled_by: bool
    terms: tuple[Term, ...]

    def value(self, firing: Firing) -> Any:
        for term in self.terms:
            if bool(result := term.value(firing)) == self.settled_by:
                break
        return result


@dataclass(frozen=True, slots=True)
class Not:
    term: Term

    def value(self, firing: Firing) -> bool:
        return not self.term.value(firing)


@dataclass(frozen=True, slots=True)
class Conditional:
    condition: Term
    if_so: Term
    if_not: Term

    def value(self, firing: Firing) -> Any:
        return (self.if_so if self.condition.value(firing) else self.if_not).value(firing)


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    terms: tuple[Term, ...]

    def value(self, firing: Firing) -> Any:
        values = [term.value(firing) for term in self.terms]
        match self.name:
            case "min":
                return min(values)
            case "max":
                return max(values)
            case "abs":
                return abs(values[0])
            case "round":
                return round(values[0])
        if (sides := round(values[0])) < 1:
            raise GameError(f"roll({sides}) has nothing to choose from; give it 1 or more")
        return firing.world.random.below(sides)


@dataclass(frozen=True, slots=True)
class Apart:
    """The distance between two entities, along rows and columns. A kind stands for the nearest of that kind."""

    first: str
    second: str

    def value(self, firing: Firing) -> int:
        firsts, seconds = firing.all_called(self.first), firing.all_called(self.second)
        firing.spend(len(firsts) * len(seconds))
        is_by_kind = not (firing.has_name(self.first) and firing.has_name(self.second))
        steps = (
            abs(one.cell[0] - two.cell[0]) + abs(one.cell[1] - two.cell[1])
            for one, two in product(firsts, seconds)
            if one.cell and two.cell and not (is_by_kind and one.entity == two.entity)
        )
        return min(steps, default=_FAR)
