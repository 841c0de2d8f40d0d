"""A copy of a guard that says why it failed. It is evaluated only once, so it draws the same random numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ecs_games.components.description import fields_of
from ecs_games.rules.firing import Firing
from ecs_games.rules.language import expressions as terms
from ecs_games.rules.language.expressions import Expression, Term, Wording

_COMPOUND = (terms.Arithmetic, terms.Comparison, terms.Joined, terms.Not, terms.Conditional, terms.Exact)
Values = dict[str, object]


@dataclass(frozen=True, slots=True)
class _Probe:
    term: Term
    text: str
    values: Values

    def value(self, firing: Firing) -> Any:
        value = self.values[self.text] = self.term.value(firing)
        return value


class _WatchedGuard:
    def __init__(self, wording: Wording, on_failure: Callable[[Firing, str, Values], None]) -> None:
        self._on_failure, self._values = on_failure, Values()
        self._texts = {id(term): text for text, term in wording.operands}
        self._clauses = [(text, self._with_probes(term)) for text, term in wording.clauses]

    def value(self, firing: Firing) -> bool:
        for text, term in self._clauses:
            self._values.clear()
            if not term.value(firing):
                self._on_failure(firing, text, self._values)
                return False
        return True

    def _with_probes(self, part: Any) -> Any:
        if id(part) in self._texts:
            return _Probe(part, self._texts[id(part)], self._values)
        if isinstance(part, tuple):
            return tuple(map(self._with_probes, part))
        if isinstance(part, _COMPOUND):
            names = (field.name for field in fields_of(type(part)))
            return replace(part, **{name: self._with_probes(getattr(part, name)) for name in names})
        return part


def watched(guard: Expression, on_failure: Callable[[Firing, str, Values], None]) -> Expression:
    wording = guard.wording or Wording([("its condition", guard.term)], [])
    return replace(guard, term=_WatchedGuard(wording, on_failure))


def explain(clause: str, values: Values) -> str:
    """As in `self.hp > 5: self.hp is 3`."""
    facts = [
        _fact(text, value, is_whole=clause.removeprefix("unless ") == text) for text, value in values.items()
    ]
    return f"{clause}: {', '.join(facts) or ('it holds' if 'unless' in clause else 'it does not hold')}"


def _fact(text: str, value: object, is_whole: bool) -> str:
    if isinstance(value, bool):
        subject = "it" if is_whole else f"({text})" if " " in text else text
        return f"{subject} {'holds' if value else 'does not hold'}"
    return f"{text} is {value:.6g}" if isinstance(value, float) else f"{text} is {value}"
