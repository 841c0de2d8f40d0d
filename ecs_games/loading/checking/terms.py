"""What the checks share: walking through the terms of a rule's expressions, and making a warning."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ecs_games.components.description import fields_of
from ecs_games.core.pack import Part
from ecs_games.loading.checking.analysis import CELL, Analysis, Scope
from ecs_games.loading.language.effects import spot_of
from ecs_games.loading.problems import Problem, warning
from ecs_games.rules.language.aggregates import EACH, Aggregate, MatchCount
from ecs_games.rules.language.expressions import Expression
from ecs_games.rules.rulebook import Rule, Source


class TermUse(NamedTuple):
    """One part of an expression, with what the names mean where it stands."""

    term: Any
    scope: Scope
    source: Source
    tested: str = ""
    """In the `if` of a count, what is being counted."""


def warn(source: Source, message: str, code: str) -> Problem:
    return warning(spot_of(source), message, code)


def uses_in_rule(analysis: Analysis, rule: Rule, scope: Scope) -> Iterator[TermUse]:
    guard = next((key for key in ("if", "unless") if key in rule.sources), "")
    for key, expression in {rule.trigger: rule.subject, guard: rule.guard, "repeat": rule.repeat}.items():
        if isinstance(expression, Expression):
            yield from uses_in(analysis, expression, scope, rule.sources[key])
    for call in rule.calls:
        yield from uses_in(analysis, tuple(call.computed.values()), scope, call.source)


def uses_in(analysis: Analysis, part: Any, scope: Scope, source: Source, tested: str = "") -> Iterator[TermUse]:
    if isinstance(part, Aggregate):
        tested = part.selector or ""
        scope = scope | {EACH: [CELL] if part.selector is None else analysis.matching(part.selector)}
    elif isinstance(part, MatchCount):
        scope = scope | analysis.names_in(part.search.pattern, scope)
    if isinstance(part, tuple | dict):
        inner = list(part.values() if isinstance(part, dict) else part)
    else:
        yield TermUse(part, scope, source, tested)
        fields = () if isinstance(part, Part) else fields_of(type(part))
        inner = [getattr(part, field.name) for field in fields if field.is_compared]
    for each in inner:
        yield from uses_in(analysis, each, scope, source, tested)
