"""Fields and effects that are used on an entity that never has the component for them."""

from collections.abc import Iterator

from ecs_games.components import Leads, Velocity
from ecs_games.components.declare import key_for
from ecs_games.core.errors import GameError, with_article
from ecs_games.loading.checking.analysis import CELL, Analysis, Scope, Variant, Variants, list_names
from ecs_games.loading.checking.terms import TermUse, warn
from ecs_games.loading.problems import Problem
from ecs_games.rules.effects import variables, verbs
from ecs_games.rules.language.expressions import FieldOf
from ecs_games.rules.language.fields import COORDINATES, Field
from ecs_games.rules.rulebook import EffectCall, Rule, Source


def field_read(analysis: Analysis, use: TermUse) -> Iterator[Problem]:
    if isinstance(use.term, FieldOf):
        variants = analysis.called(use.term.who, use.scope)
        yield from _field(analysis, use.term.field, variants, use.source, "so it is always 0")


def useless_effects(analysis: Analysis, rule: Rule, scope: Scope) -> Iterator[Problem]:
    for call in rule.calls:
        if call.effect is variables.change_field:
            variants = analysis.called(call.arguments["who"], scope)
            yield from _field(
                analysis, call.arguments["field"], variants, call.source, "so this changes nothing"
            )
        elif need := _need_of(analysis, call):
            who, component = need
            variants = analysis.called(who, scope)
            if variants and _never_have(analysis, variants, component):
                remedy = "" if variants == [CELL] else f"give it {key_for(component)}, or "
                message = (
                    f"no {list_names(variants)} has {key_for(component)}, so {_useless_word(call)} does nothing"
                )
                yield warn(
                    call.source, f"{message}; {remedy}name another target{_spawn_hint(rule, call)}", "no-effect"
                )


def _need_of(analysis: Analysis, call: EffectCall) -> tuple[str, type] | None:
    """Which entities need which component, for this effect to do anything."""
    arguments = call.arguments
    if call.effect is verbs.spawn and arguments.get("heading"):
        return arguments["kind"], Velocity
    if call.effect is verbs.go and arguments["level"] in ("self", "other"):
        return arguments["level"], Leads
    if call.effect is verbs.take and arguments["component"] not in analysis.kinds:
        return str(call.target), analysis.components[arguments["component"]]
    return (call.target, call.effect.needs) if call.target and call.effect.needs else None


def _useless_word(call: EffectCall) -> str:
    return "heading" if call.effect is verbs.spawn else call.effect.name


def _spawn_hint(rule: Rule, call: EffectCall) -> str:
    """The usual cause is an effect that was meant for what the rule has just made."""
    earlier = rule.calls[: rule.calls.index(call)]
    kinds = [each.arguments["kind"] for each in earlier if each.effect is verbs.spawn and not each.made]
    if not kinds or call.target != "self" or call.effect is verbs.take:
        return ""
    return f'. For the new {kinds[-1]}, write "spawn it:{kinds[-1]}", and add "it" to this effect'


def _never_have(analysis: Analysis, variants: list[Variant], component: type) -> bool:
    return analysis.is_predictable(component) and not any(variant.may_have(component) for variant in variants)


def _field(
    analysis: Analysis, field: Field, variants: Variants, source: Source, outcome: str
) -> Iterator[Problem]:
    owners = [owner.component for owner in field.owners]
    if not variants or (field.name in COORDINATES and len(owners) > 1) or key_for(owners[0]) == "position":
        return
    if all(_never_have(analysis, variants, owner) for owner in owners):
        if variants == [CELL]:
            yield warn(source, f"a cell has no {field.name}, {outcome}; name what is in it", "no-effect")
        else:
            remedy = f"give it {key_for(owners[0])}, or name another target"
            yield warn(source, f"no {list_names(variants)} has {field.name}, {outcome}; {remedy}", "no-effect")
    for variant in variants:
        try:
            field.owner_among({owner: None for owner in owners if variant.has(owner)})
        except GameError as error:
            yield warn(source, f"in {with_article(variant.name)}, {error}", "two-readings")
