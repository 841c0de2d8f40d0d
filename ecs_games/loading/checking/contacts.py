"""`touches` with what can only be bumped, and `bumps` with what can only be touched."""

from collections.abc import Iterator
from functools import cache

from ecs_games.components import (
    Attached,
    Collider,
    Falls,
    Ladder,
    Ledge,
    Pushable,
    Pusher,
    Shooter,
    Spawner,
    Velocity,
)
from ecs_games.components.declare import key_for
from ecs_games.loading.checking.analysis import Analysis, Variant, list_names
from ecs_games.loading.checking.terms import warn
from ecs_games.loading.problems import Problem
from ecs_games.rules.effects import verbs
from ecs_games.rules.rulebook import Rule


def impossible_contacts(analysis: Analysis) -> Iterator[Problem]:
    placed = cache(lambda: _placed_regardless(analysis))
    for rule in analysis.rules:
        if rule.trigger not in ("touches", "on", "bumps"):
            continue
        movers, others = (
            analysis.matching(rule.who) or _starting_with(analysis, rule.who),
            analysis.matching(rule.subject),
        )
        if not others or not movers:
            continue
        source = rule.sources[rule.trigger]
        if rule.trigger == "bumps":
            if (
                not analysis.has_python
                and not any(map(_may_block, others))
                and not _may_collide(movers, others)
            ):
                remedy = 'write touches, or give it collider = "solid"'
                yield warn(
                    source, f"no {list_names(others)} is solid, so none is bumped; {remedy}", "never-fires"
                )
        elif not any(_may_meet(analysis, one, other, placed()) for one in movers for other in others):
            if all(_is_wall(analysis, each) for each in others):
                why, remedy = f"{rule.subject} is solid, and stops whoever comes", "write bumps"
            elif all(_is_wall(analysis, each) for each in movers):
                why, remedy = f"{rule.who} is solid, and stops whoever comes", "swap the two, and write bumps"
            else:
                continue
            message = f"{why}, so they never share a cell; {remedy} in place of {rule.trigger}"
            yield warn(source, message, "never-fires")


def _starting_with(analysis: Analysis, selector: str | None) -> list[Variant]:
    """The variants that start with a component. Python could give it to others, but seldom does."""
    return [variant for variant in analysis.variants if selector in variant.own]


def _may_block(variant: Variant) -> bool:
    collider = variant.own.get("collider")
    is_solid = (collider is not None and collider.body == "solid") or "collider" in variant.gifts
    return is_solid or any(map(variant.may_have, (Pushable, Ledge, Ladder)))


def _may_collide(movers: list[Variant], others: list[Variant]) -> bool:
    """A moving solid bumps a body that it pins or knocks, though the body is not solid."""
    moving = (
        each for each in movers if each.moves_freely or any(map(each.may_have, (Velocity, Falls, Pushable)))
    )
    is_solid = any(map(_may_block, moving))
    return is_solid and any(variant.moves_freely for variant in others)


def _is_wall(analysis: Analysis, variant: Variant) -> bool:
    """Whether it is solid to every mover, and stays so."""
    collider = variant.own.get(key_for(Collider))
    is_taken = any(call.arguments["component"] == "collider" for _, call in analysis.calls_of(verbs.take))
    is_solid = collider is not None and collider.body == "solid" and not collider.admits
    return is_solid and not (is_taken or variant.may_have(Attached) or "collider" in variant.gifts)


def _may_meet(analysis: Analysis, one: Variant, other: Variant, placed: set[str] | None) -> bool:
    if placed is None or not placed.isdisjoint((one.name, other.name)):
        return True
    for visitor, host in (one, other), (other, one):
        if visitor.may_have(Attached):
            return True
        is_pushed = visitor.may_have(Pushable) and not host.has(Pusher)
        if not _is_wall(analysis, host) and (
            is_pushed or visitor.may_have(Velocity) or visitor.may_have(Falls)
        ):
            return True
    return not (_is_wall(analysis, one) or _is_wall(analysis, other))


def _placed_regardless(analysis: Analysis) -> set[str] | None:
    """The kinds that may be put in a cell whatever is there. None if any may."""
    variants: list[list[Variant] | None] = []
    made = [
        each.kind
        for variant in analysis.variants
        for each in variant.own.values()
        if isinstance(each, Spawner | Shooter)
    ]
    for rule in analysis.rules:
        variants += _moved_by(analysis, rule)
        made += [
            call.arguments["kind"]
            for call in rule.calls
            if call.effect in (verbs.spawn, verbs.become) and call.arguments.get("at") != "random"
        ]
    if None in variants:
        return None
    # A shot is made beside the wall, and then flies into it.
    lying = (name for name in made if name in analysis.kinds and not analysis.kinds[name].find(Velocity))
    return {*lying, *(variant.name for each in variants for variant in each or ())}


def _moved_by(analysis: Analysis, rule: Rule) -> Iterator[list[Variant] | None]:
    scope = analysis.scope_of(rule)
    for call in rule.calls:
        # A leap needs room, unless it is onto one of the rule's own entities.
        if call.effect is verbs.move and call.arguments["to"] in scope:
            yield analysis.called(str(call.target), scope)
    for result, _ in rule.search.results if rule.search else ():
        assert rule.search is not None
        for new, old in zip(result.squares, rule.search.pattern.squares, strict=True):
            if not any(word.sort == "empty" for word in old.words):
                yield from (
                    analysis.called(word.text, scope) for word in new.words if word.sort in ("named", "thing")
                )
