"""`rules`: each table is a trigger, some guards, perhaps a pattern, and a list of effects."""

import re
from pathlib import PurePath
from typing import Any, Literal

from ecs_games.components.values import ActionName, Chance, Count, Direction, Seconds, Selector
from ecs_games.loading.language.arguments import parameters_of, read_condition, read_expression
from ecs_games.loading.language.convert import Converter, each_of, is_number, list_of, locating_errors, table_of
from ecs_games.loading.language.effects import entity_words, read_effects, source_of, spot_of
from ecs_games.loading.problems import fault, no_such, warning
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.effects.verbs import DELAYING
from ecs_games.rules.firing import RELATIVE_PLACES, WHO_WORDS
from ecs_games.rules.language.aggregates import Predicate
from ecs_games.rules.language.expressions import Expression, Number, Reads, Wording, joined
from ecs_games.rules.language.grammar import AMOUNTS, NO_IMPACT
from ecs_games.rules.patterns.pattern import WAYS, Pattern, parse_pattern
from ecs_games.rules.rulebook import ANY_WAY, ANYTHING, EDGE, TRIGGERS, EffectCall, Rule, Search

RULE_KEYS = {
    "who": "The kind or component that the rule is about, or a list of them. It is `self` in the effects.",
    "touches": "Trigger: `who` has just come to share a cell with this, or passed through it. It is `other`.",
    "bumps": "Trigger: `who` was blocked by this, by the `edge` or by `anything`.",
    "moves": "Trigger: `who` has taken a step in this direction, or with `true` in any.",
    "on": "Trigger: every tick that `who` shares a cell with this. Beside another trigger, it is a guard.",
    "every": "Trigger: each time that this many seconds have passed.",
    "after": "Trigger: once, this many seconds into the level, or with `who`, after each was made.",
    "action": "Trigger: the player pressed this action, or with `any_way`, any direction.",
    "click": "Trigger: the player clicked on this, or on `anything`. With no `who`, that is `self`.",
    "button": "With `click`: `left`, which is the default, or `right`.",
    "drag": "Trigger: the player dragged this, or `anything`. That is `self`, and its target is `other`.",
    "event": "Trigger: this signal was sent, by `emit` or by a system. `start` is sent as a level begins.",
    "when": "Trigger: this condition has become true. Being true as the level begins does not count.",
    "match": "A pattern of cells. The rule acts wherever it fits. With no other trigger, in every tick.",
    "way": "The directions in which to try `match`: one, a list, `four`, `eight`, `diagonal`, or `input` for "
    "the one just pressed. With `bumps`, it is the direction in which `who` was going.",
    "into": "What each match becomes: a pattern of its shape, a list to choose from, or a table of weights.",
    "pick": "`one` acts on one match, at random. The default is `all`.",
    "repeat": "Fire this many times, or with `true`, until nothing changes.",
    "if": "Guard: a condition that must hold, or a list of them.",
    "unless": "Guard: a condition that must not hold, or a list of them.",
    "unless_on": "Guard: `who` must not share a cell with this.",
    "chance": "Guard: the probability that it fires, from 0 to 1. To calculate one, use `if` with `roll`.",
    "once": "Guard: fire only once in a level.",
    "do": "The effects, in order.",
    "else": "The effects for when the trigger happens, but a guard fails or the pattern fits nowhere.",
}
RULE_HINTS: dict[str, Any] = {
    "who": Selector,
    "action": ActionName,
    "event": str,
    "chance": Chance,
    "once": bool,
    "every": Seconds,
    "after": Seconds,
    "button": Literal["left", "right"],
    "pick": Literal["all", "one"],
}
STEP = "step"
"""The trigger of a rule in `[steps]`."""
_NEED_WHO = ("touches", "bumps", "moves", "on", "unless_on")
_OWN_SELF = ("click", "drag", "event", STEP)
_HAVE_OTHER = ("touches", "bumps", "on", *_OWN_SELF)
_GO_WITH = {"way": "match", "into": "match", "pick": "match", "button": "click"}
_SPECIAL_SUBJECTS = {
    "touches": [ANYTHING],
    "bumps": [ANYTHING, EDGE],
    "click": [ANYTHING],
    "drag": [ANYTHING],
    "action": [ANY_WAY],
}
_NEED_SELF = {"self", "here", "ahead", "behind", "around", "nearby"}


def read_rule(number: int, node: Node, converter: Converter, in_step: bool = False) -> Rule:
    table, names = table_of(node, "a rule"), converter.names
    each_of((key for key in table if key not in RULE_KEYS), lambda key: _refuse(key, table[key]))
    trigger = _trigger(table, node, in_step)
    _check_keys(table, node, trigger)
    has_self = "who" in table or trigger in _OWN_SELF
    with names.binding(*["self"] * has_self, *["other"] * (trigger in _HAVE_OTHER)):
        search = _search(table, converter) if "match" in table else None
        made = [name for result, _ in search.results for name in result.names] if search else []
        with names.binding(*(search.pattern.names if search else ())):

            def value(key: str) -> Any:
                with names.binding(*(made if key == "do" else ())):
                    return _value(key, table[key], converter)

            keys = [key for key in table if key not in ("match", "way", "into", "pick", "else")]
            values = dict(zip(keys, each_of(keys, value), strict=True))
        otherwise = read_effects(table["else"], converter, is_else=True) if "else" in table else []
    calls = (*values.get("do", ()), *otherwise)
    # The signal `start` is about no entity, though other signals can be.
    is_start = values.get("event") == "start" and "who" not in table
    for call in calls:
        has_cell = bool(search) and not call.is_else
        if reason := _missing_entity(call, trigger, has_self, has_cell):
            raise fault(spot_of(call.source), reason)
        # These effects do nothing, but a game that has one can still be played.
        if is_start and (reason := _missing_entity(call, "start", False, has_cell)):
            converter.warnings.append(warning(spot_of(call.source), reason, "invalid"))
        elif (is_start or not has_self) and not has_cell and call.arguments.get("at") in RELATIVE_PLACES:
            converter.warnings.append(warning(spot_of(call.source), _no_self(has_cell), "no-effect"))
    _check_impact(table, values, trigger, otherwise)
    guards: list[Expression] = [values[key] for key in ("if", "unless", "unless_on") if key in values]
    if "on" in values and trigger != "on":
        guards.append(_on_guard("some", values["on"]))
    return Rule(
        number,
        label=f"{PurePath(node.spot.file).name}:{node.spot.line}",
        trigger=trigger,
        subject=values.get(trigger),
        who=values.get("who"),
        guard=joined("and", guards) if guards else None,
        chance=values.get("chance", 1.0),
        once=values.get("once", False),
        calls=calls,
        search=search,
        repeat=values.get("repeat", False),
        button=values.get("button", "left"),
        keeps_components=any(
            computed.reads & Reads.NAMED for call in calls for computed in call.computed.values()
        ),
        sides=(_ways(table["way"], converter) or ()) if "way" in table and not search else (),
        has_else=bool(otherwise),
        sources={key: source_of(each) for key, each in {"": node, **table}.items()},
    )


def _check_impact(
    table: dict[str, Node], values: dict[str, Any], trigger: str, otherwise: list[EffectCall]
) -> None:
    has_bump = trigger in ("bumps", STEP)
    for key, value in values.items():
        if isinstance(value, Expression) and Reads.IMPACT in value.reads and not has_bump:
            raise fault(table[key].spot, NO_IMPACT, "unknown-name")
    for calls in (values.get("do", ()), otherwise):
        is_known = has_bump
        for call in calls:
            if not is_known and any(Reads.IMPACT in each.reads for each in call.computed.values()):
                raise fault(spot_of(call.source), NO_IMPACT, "unknown-name")
            is_known &= call.effect not in DELAYING


def _refuse(key: str, node: Node) -> None:
    raise no_such(node.key_spot, "rule key", key, RULE_KEYS)


def _trigger(table: dict[str, Node], node: Node, in_step: bool) -> str:
    triggers = [key for key in table if key in TRIGGERS]
    # Beside another trigger, these two are guards.
    for weak in ("on", "match"):
        if weak in triggers and (in_step or len(triggers) > 1):
            triggers.remove(weak)
    if in_step and triggers:
        raise fault(
            table[triggers[0]].key_spot,
            f"a rule in a step has no trigger; put {triggers[0]} in the rule that runs it",
        )
    if len(triggers) != 1 and not in_step:
        spot = table[triggers[1]].key_spot if triggers else node.spot
        remedy = f"use one of {', '.join(TRIGGERS)}" + ("" if triggers else "; every = 0 is every tick")
        raise fault(spot, f"a rule has one trigger, and this has {len(triggers)}; {remedy}")
    return triggers[0] if triggers else STEP


def _check_keys(table: dict[str, Node], node: Node, trigger: str) -> None:
    """Refuse a rule that lacks a key, or that has keys which do not go together."""
    if "do" not in table and "into" not in table:
        raise fault(node.spot, 'this rule does nothing; add its effects, as in do = ["score +10"]')
    guards = {"if", "unless", "unless_on", "chance", "match", "on"} - ({"on"} if trigger == "on" else set())
    if "else" in table and guards.isdisjoint(table):
        raise fault(table["else"].key_spot, "this rule has no guard, so its else would never run; add an if")
    for key in _NEED_WHO:
        if key in table and "who" not in table and not (key.endswith("on") and trigger in _OWN_SELF):
            raise fault(table[key].key_spot, f'{key} needs a who; add who = "player" or another kind')
    for key, partner in _GO_WITH.items():
        if key in table and partner not in table and not (key == "way" and trigger == "bumps"):
            raise fault(table[key].key_spot, f"{key} goes with {partner}; add that, or delete this")
    if trigger == "click" and "way" in table and table["way"].value == "input":
        raise fault(table["way"].spot, "a click has no direction; name a way, or leave it out for all four")
    if trigger == "drag" and "who" in table:
        raise fault(
            table["who"].key_spot, "in a drag, self is what is dragged; name that in drag, and delete who"
        )


def _value(key: str, node: Node, converter: Converter) -> Any:
    if key == "do":
        return read_effects(node, converter)
    if key in ("when", "if"):
        return read_condition(node, converter)
    if key == "unless":
        return read_condition(node, converter, "or").negated()
    if key == "moves":
        return node.value is True or converter.value(node, Direction)
    if key == "unless_on":
        return _on_guard("no", converter.value(node, Selector))
    if key in ("every", "after", "repeat") and isinstance(node.value, str) and not is_number(node):
        if key != "repeat" and "self" in converter.names.bound and re.search(r"\bself\b", node.value):
            remedy = f'write {key} = 0, and begin the effects with "wait ({node.value})"'
            raise fault(node.spot, f"this time is the same for every entity, so it cannot use self; {remedy}")
        bound = [name for name in converter.names.bound if key == "repeat" and name in WHO_WORDS]
        expression = read_expression(node, converter, forms=AMOUNTS, bound=bound, exact=key != "repeat")
        return expression.rounded() if key == "repeat" else expression
    if key == "repeat":
        return node.value if isinstance(node.value, bool) else Expression(Number(converter.value(node, Count)))
    if node.value in _SPECIAL_SUBJECTS.get(key, []):
        return node.value
    if key == "touches" and node.value == EDGE:
        remedy = "this means whatever has the component edge; for the edge of the board, write bumps"
        converter.warnings.append(warning(node.spot, remedy, "clash"))
    if key == "action" and node.value == "any" and "any" not in converter.names.actions:
        raise fault(node.spot, f'no action "any"; for any direction, write "{ANY_WAY}"', "misspelt")
    if key in ("click", "drag") and node.value == "empty" and "empty" not in converter.names.kinds:
        raise fault(node.spot, f'"empty" is not a kind; write "{ANYTHING}", with if = "self is empty"')
    return converter.value(node, RULE_HINTS.get(key, Selector))


def _on_guard(quantity: str, selector: str) -> Expression:
    term = Predicate(quantity, "self", True, "has", selector)
    wording = Wording([(f"{'unless_on' if quantity == 'no' else 'on'} {selector}", term)], [])
    return Expression(term, Reads.NAMED, frozenset({"self"}), wording)


def _search(table: dict[str, Node], converter: Converter) -> Search:
    def pattern_in(node: Node, replacing: Pattern | None = None) -> Pattern:
        with locating_errors(node):
            return parse_pattern(converter.value(node, str), converter.names.vocabulary(), replacing)

    pattern, into = pattern_in(table["match"]), table.get("into")
    if into and isinstance(into.value, dict):
        choices = [
            (Node(text, item.key_spot, item.key_spot), converter.value(item, Count))
            for text, item in into.value.items()
        ]
    else:
        choices = [(item, 1) for item in list_of(into)] if into else []
    results = tuple(each_of(choices, lambda choice: (pattern_in(choice[0], pattern), choice[1])))
    if into and not sum(weight for _, weight in results):
        raise fault(into.spot, 'there is nothing here to choose from; write into = { "coin" = 9, "gem" = 1 }')
    if into and len({frozenset(result.names) for result, _ in results}) > 1:
        raise fault(into.spot, "these choices give different names; name what is new alike in each, or in none")
    picks_one = "pick" in table and converter.value(table["pick"], RULE_HINTS["pick"]) == "one"
    return Search(
        pattern, _ways(table["way"], converter) if "way" in table else pattern.usual_ways, results, picks_one
    )


def _ways(node: Node, converter: Converter) -> tuple[Direction, ...] | None:
    if node.value == "input":
        return None

    def named(item: Node) -> tuple[Direction, ...]:
        if converter.value(item, str) not in WAYS:
            raise no_such(item.spot, "way", item.value, [*WAYS, "input"])
        return WAYS[item.value]

    if not list_of(node):
        raise fault(node.spot, 'this list of ways is empty; write way = "right" or another')
    return tuple(dict.fromkeys(way for ways in each_of(list_of(node), named) for way in ways))


def _missing_entity(call: EffectCall, trigger: str, has_self: bool, has_cell: bool) -> str:
    """What is wrong, if the effect uses a `self` or an `other` that its rule does not have."""
    defaults = {each.name: each.default for each in parameters_of(call.effect).values()}
    # A signal or a step may be called anything, even `ahead`.
    own_names = ("name", "step") if call.effect.built_in else ()
    used = entity_words(
        {key: each for key, each in (defaults | call.arguments).items() if key not in own_names}
    )
    if "other" in used and trigger not in _HAVE_OTHER:
        return f'a rule with {trigger} has no "other"; name a kind in its place'
    # A match has a cell, so places such as `here` need no self.
    return _no_self(has_cell) if used & ({"self"} if has_cell else _NEED_SELF) and not has_self else ""


def _no_self(has_cell: bool) -> str:
    remedy = (
        'name a cell, as in match = "a:crate", and act on a'
        if has_cell
        else "add who, or name a kind or a cell"
    )
    return f'this acts on "self" or where it is, and the rule has none; {remedy}'
