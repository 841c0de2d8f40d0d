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
from ecs_games.loading.checking.cast import Cast, Role, spell_roles
from ecs_games.loading.checking.findings import warn
from ecs_games.loading.problems import Problem
from ecs_games.rules.effects import verbs
from ecs_games.rules.rulebook import Rule


def impossible_contacts(cast: Cast) -> Iterator[Problem]:
    set_down = cache(lambda: _set_down_anywhere(cast))
    for rule in cast.rules:
        if rule.trigger not in ("touches", "on", "bumps"):
            continue
        movers, others = cast.matching(rule.who) or _by_own(cast, rule.who), cast.matching(rule.subject)
        if not others or not movers:
            continue
        source = rule.sources[rule.trigger]
        if rule.trigger == "bumps":
            if not cast.has_python and not any(map(_may_block, others)) and not _may_collide(movers, others):
                remedy = 'write touches, or give it collider = "solid"'
                yield warn(
                    source, f"no {spell_roles(others)} is solid, so none is bumped; {remedy}", "never-fires"
                )
        elif not any(_may_meet(cast, one, other, set_down()) for one in movers for other in others):
            if all(_is_wall(cast, each) for each in others):
                why, remedy = f"{rule.subject} is solid, and stops whoever comes", "write bumps"
            elif all(_is_wall(cast, each) for each in movers):
                why, remedy = f"{rule.who} is solid, and stops whoever comes", "swap the two, and write bumps"
            else:
                continue
            message = f"{why}, so they never share a cell; {remedy} in place of {rule.trigger}"
            yield warn(source, message, "never-fires")


def _by_own(cast: Cast, selector: str | None) -> list[Role]:
    """Those that begin with a built-in component, which Python could give to others but seldom does."""
    return [role for role in cast.roles if selector in role.own]


def _may_block(role: Role) -> bool:
    collider = role.own.get("collider")
    is_solid = (collider is not None and collider.body == "solid") or "collider" in role.gifts
    return is_solid or any(map(role.may_have, (Pushable, Ledge, Ladder)))


def _may_collide(movers: list[Role], others: list[Role]) -> bool:
    """Of two that move freely, both have bumped if either is solid."""
    is_solid = any(role.moves_freely and _may_block(role) for role in movers)
    return is_solid and any(role.moves_freely for role in others)


def _is_wall(cast: Cast, role: Role) -> bool:
    """Solid to everyone, for good."""
    collider = role.own.get(key_for(Collider))
    is_taken = any(step.arguments["component"] == "collider" for _, step in cast.steps_of(verbs.take))
    is_solid = collider is not None and collider.body == "solid" and not collider.admits
    return is_solid and not (is_taken or role.may_have(Attached) or "collider" in role.gifts)


def _may_meet(cast: Cast, one: Role, other: Role, set_down: set[str] | None) -> bool:
    if set_down is None or not set_down.isdisjoint((one.name, other.name)):
        return True
    for comer, host in (one, other), (other, one):
        if comer.may_have(Attached):
            return True
        is_pushed = comer.may_have(Pushable) and not host.has(Pusher)
        if not _is_wall(cast, host) and (is_pushed or comer.may_have(Velocity) or comer.may_have(Falls)):
            return True
    return not (_is_wall(cast, one) or _is_wall(cast, other))


def _set_down_anywhere(cast: Cast) -> set[str] | None:
    """The kinds that may be put in a cell whatever is there. None if any may."""
    roles: list[list[Role] | None] = []
    made = [
        each.kind for role in cast.roles for each in role.own.values() if isinstance(each, Spawner | Shooter)
    ]
    for rule in cast.rules:
        roles += _moved_by(cast, rule)
        made += [
            step.arguments["kind"]
            for step in rule.steps
            if step.effect in (verbs.spawn, verbs.become) and step.arguments.get("at") != "random"
        ]
    if None in roles:
        return None
    # A shot is made beside the wall, and then flies into it.
    lying = (name for name in made if name in cast.kinds and not cast.kinds[name].find(Velocity))
    return {*lying, *(role.name for each in roles for role in each or ())}


def _moved_by(cast: Cast, rule: Rule) -> Iterator[list[Role] | None]:
    scope = cast.scope_of(rule)
    for step in rule.steps:
        # A leap needs room, except on those whom the rule is about.
        if step.effect is verbs.move and step.arguments["to"] in scope:
            yield cast.called(str(step.target), scope)
    for result, _ in rule.search.results if rule.search else ():
        assert rule.search is not None
        for new, old in zip(result.squares, rule.search.pattern.squares, strict=True):
            if not any(word.sort == "empty" for word in old.words):
                yield from (
                    cast.called(word.text, scope) for word in new.words if word.sort in ("named", "thing")
                )
