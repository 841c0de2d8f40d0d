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
from ecs_games.rules.rulebook import Rule, Source, Step


def field_read(analysis: Analysis, use: TermUse) -> Iterator[Problem]:
    if isinstance(use.term, FieldOf):
        variants = analysis.called(use.term.who, use.scope)
        yield from _field(analysis, use.term.field, variants, use.source, "so it is always 0")


def useless_effects(analysis: Analysis, rule: Rule, scope: Scope) -> Iterator[Problem]:
    for step in rule.steps:
        if step.effect is variables.change_field:
            variants = analysis.called(step.arguments["who"], scope)
            yield from _field(
                analysis, step.arguments["field"], variants, step.source, "so this changes nothing"
            )
        elif need := _need_of(analysis, step):
            who, component = need
            variants = analysis.called(who, scope)
            if variants and _never_have(analysis, variants, component):
                remedy = "" if variants == [CELL] else f"give it {key_for(component)}, or "
                message = (
                    f"no {list_names(variants)} has {key_for(component)}, so {_useless_word(step)} does nothing"
                )
                yield warn(
                    step.source, f"{message}; {remedy}name another target{_spawn_hint(rule, step)}", "no-effect"
                )


def _need_of(analysis: Analysis, step: Step) -> tuple[str, type] | None:
    """Which entities need which component, for this effect to do anything."""
    arguments = step.arguments
    if step.effect is verbs.spawn and arguments.get("heading"):
        return arguments["kind"], Velocity
    if step.effect is verbs.go and arguments["level"] in ("self", "other"):
        return arguments["level"], Leads
    if step.effect is verbs.take and arguments["component"] not in analysis.kinds:
        return str(step.target), analysis.components[arguments["component"]]
    return (step.target, step.effect.needs) if step.target and step.effect.needs else None


def _useless_word(step: Step) -> str:
    return "heading" if step.effect is verbs.spawn else step.effect.name


def _spawn_hint(rule: Rule, step: Step) -> str:
    """The usual cause is an effect that was meant for what the rule has just made."""
    earlier = rule.steps[: rule.steps.index(step)]
    kinds = [each.arguments["kind"] for each in earlier if each.effect is verbs.spawn and not each.made]
    if not kinds or step.target != "self" or step.effect is verbs.take:
        return ""
    return f'. For the new {kinds[-1]}, write "spawn it:{kinds[-1]}", and add "it" to this effect'


def _never_have(analysis: Analysis, variants: list[Variant], component: type) -> bool:
    return analysis.is_predictable(component) and not any(variant.may_have(component) for variant in variants)


def _field(
    analysis: Analysis, field: Field, variants: Variants, source: Source, outcome: str
) -> Iterator[Problem]:
    homes = [home.component for home in field.homes]
    if not variants or (field.name in COORDINATES and len(homes) > 1) or key_for(homes[0]) == "position":
        return
    if all(_never_have(analysis, variants, home) for home in homes):
        if variants == [CELL]:
            yield warn(source, f"a cell has no {field.name}, {outcome}; name what is in it", "no-effect")
        else:
            remedy = f"give it {key_for(homes[0])}, or name another target"
            yield warn(source, f"no {list_names(variants)} has {field.name}, {outcome}; {remedy}", "no-effect")
    for variant in variants:
        try:
            field.home_among({home: None for home in homes if variant.has(home)})
        except GameError as error:
            yield warn(source, f"in {with_article(variant.name)}, {error}", "two-readings")
