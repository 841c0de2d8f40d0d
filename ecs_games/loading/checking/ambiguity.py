"""Names and effects that could be read in two ways."""

from collections.abc import Iterator

from ecs_games.components import Landmarks
from ecs_games.components.description import is_built_in
from ecs_games.loading.checking.analysis import Analysis, Scope
from ecs_games.loading.checking.terms import TermUse, warn
from ecs_games.loading.problems import Problem
from ecs_games.rules.effects import variables, verbs
from ecs_games.rules.firing import WHO_WORDS
from ecs_games.rules.language.aggregates import EACH, EntityCount
from ecs_games.rules.language.expressions import FieldOf, Variable
from ecs_games.rules.language.fields import COORDINATES, field_named
from ecs_games.rules.language.lexer import TokenStream
from ecs_games.rules.rulebook import EffectCall, Rule

_CODE = "two-readings"
_CHANGED_BY_ORDER = {"-": "+-", "*": "+-/%", "/": "+-*/%", "%": "+-*/%"}
"""For each sign of an effect, the later signs with which working from the left would give another result."""


def name_in_expression(analysis: Analysis, use: TermUse) -> Iterator[Problem]:
    term, tested = use.term, use.scope.get(EACH)
    if isinstance(term, Variable):
        field = field_named(term.name, analysis.components)
        owners = (
            [owner.component for owner in field.owners]
            if field and (field.is_own or term.name in COORDINATES)
            else []
        )
        if tested and any(
            term.name in COORDINATES or variant.may_have(owner) for variant in tested for owner in owners
        ):
            remedy = f"for the field, write {use.tested}.{term.name}; else rename the variable"
            yield warn(use.source, f"{term.name} is the variable here, and not the field; {remedy}", _CODE)
        elif term.name in analysis.kinds:
            remedy = f"for how many there are, write count({term.name}); else rename the variable"
            yield warn(use.source, f"{term.name} is the variable here, and not the kind; {remedy}", _CODE)
    elif isinstance(term, FieldOf) and term.who == EACH and term.field.name in analysis.kinds:
        name = term.field.name
        remedy = f"for how many there are, write count({name}); else rename the field"
        yield warn(use.source, f"{name} is the field here, and not the kind; {remedy}", _CODE)
    elif isinstance(term, EntityCount) and _is_kind_and_component(analysis, term.selector):
        yield warn(use.source, _kind_wins(term.selector), _CODE)


def names_in_rule(analysis: Analysis, rule: Rule, scope: Scope) -> Iterator[Problem]:
    for key, name in ("who", rule.who), (rule.trigger, rule.subject):
        if key in ("who", "touches", "bumps", "on", "click", "drag") and _is_kind_and_component(analysis, name):
            yield warn(rule.sources[key], _kind_wins(str(name)), _CODE)
    for name in scope:
        if name not in WHO_WORDS and name in analysis.kinds:
            message = f"in this rule {name} is one entity, and not the kind {name}; choose another name for it"
            yield warn(rule.sources[""], message, _CODE)
    landmarks = [found.cells for each in analysis.blueprints if (found := each.find(Landmarks))]
    for call in rule.calls:
        yield from _order_of_signs(call)
        gift, place = call.arguments.get("component"), call.arguments.get("at", call.arguments.get("to"))
        if call.effect in (verbs.give, verbs.take) and _is_kind_and_component(analysis, gift):
            yield warn(
                call.source, f"{gift} is the component here, and not the kind; rename one of them", _CODE
            )
        elif (
            call.effect is not verbs.go
            and place in analysis.kinds
            and any(place in cells for cells in landmarks)
        ):
            message = f"{place} is the kind here, and the landmark only while there is none; rename one of them"
            yield warn(call.source, message, _CODE)


def _is_kind_and_component(analysis: Analysis, name: object) -> bool:
    """Whether the name means two different sets of entities. It is fine if only that kind has the component."""
    if (
        name not in analysis.kinds
        or name not in analysis.components
        or is_built_in(component := analysis.components[name])
    ):
        return False
    return any(variant.may_have(component) != (name in variant.names) for variant in analysis.variants)


def _kind_wins(name: str) -> str:
    return f"{name} is the kind here, and not the component; rename one of them"


def _order_of_signs(call: EffectCall) -> Iterator[Problem]:
    """`score - 3 - 2` subtracts 1, since everything after the first sign is calculated first."""
    sign, text = call.arguments.get("sign"), call.source.text
    if call.effect not in (variables.change, variables.change_field) or sign not in _CHANGED_BY_ORDER:
        return
    target, _, rest = text.partition(sign)
    reader, depth, follows_operand = TokenStream(rest), 0, False
    while (token := reader.next()).sort != "end" and (depth or token.text not in ("=", "if", "and", "or")):
        if not depth and follows_operand and token.sort == "sign" and token.text in _CHANGED_BY_ORDER[sign]:
            meaning, other = f"{target.strip()} {sign}({rest.strip()})", f"{target.strip()} = {text}"
            yield warn(call.source, f'this is read as "{meaning}"; write that, or else "{other}"', _CODE)
            return
        depth += (token.text == "(") - (token.text == ")")
        follows_operand = token.sort != "sign" or token.text == ")"
