"""`rules`: each table is a trigger, some guards and a list of effects."""

from pathlib import PurePath
from typing import Any

from ecs_games.components.values import ActionName, Chance, Direction, Seconds, Selector
from ecs_games.loading.language.arguments import parameters_of
from ecs_games.loading.language.condition_words import parse_condition
from ecs_games.loading.language.convert import Converter, each_of, list_of, table_of
from ecs_games.loading.language.effect_words import parse_effect
from ecs_games.loading.problems import fault, no_such
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.conditions import Condition, Describe, Joined, Not
from ecs_games.rules.rulebook import ANYTHING, EDGE, TRIGGERS, Rule, Step

RULE_KEYS = {
    "who": "The kind or component that the rule is about, or a list of them. It is `self` in the effects.",
    "touches": "Trigger: `who` has just come to share a cell with this, or passed through it. It is `other`.",
    "bumps": "Trigger: `who` was blocked by this, by the `edge` or by `anything`.",
    "moves": "Trigger: `who` has taken a step in this direction, or with `true` in any.",
    "on": "Trigger: every tick that `who` shares a cell with this. Beside another trigger, it is a guard.",
    "every": "Trigger: each time that this many seconds have passed.",
    "after": "Trigger: once, this many seconds into the level.",
    "action": "Trigger: the player pressed this action.",
    "click": "Trigger: the player clicked on this, or on `anything`. With no `who`, that is `self`.",
    "event": "Trigger: this signal came, from `emit`, from a system or from the level's `start`.",
    "when": "Trigger: this condition has become true.",
    "if": "Guard: a condition that must hold, or a list of them.",
    "unless": "Guard: a condition that must not hold, or a list of them.",
    "unless_on": "Guard: `who` must not share a cell with this.",
    "chance": "Guard: the odds that it fires, from 0 to 1.",
    "once": "Guard: fire only once in a level.",
    "do": "The effects, in order.",
}
RULE_HINTS = {"who": Selector, "action": ActionName, "event": str, "chance": Chance, "once": bool}
RULE_HINTS |= {"every": Seconds, "after": Seconds}
_NEED_WHO = ("touches", "bumps", "moves", "on", "unless_on")
_OWN_SELF = ("click", "event")
_HAVE_OTHER = ("touches", "bumps", "on", "click", "event")


def read_rule(number: int, node: Node, converter: Converter) -> Rule:
    table = table_of(node, "a rule")
    values = dict(zip(table, each_of(table, lambda key: _value(key, table[key], converter)), strict=True))
    triggers = [key for key in table if key in TRIGGERS]
    if len(triggers) > 1 and "on" in triggers:
        triggers.remove("on")
    if len(triggers) != 1:
        spot = table[triggers[1]].key_spot if triggers else node.spot
        raise fault(
            spot, f"a rule has one trigger, and this has {len(triggers)}; use one of {', '.join(TRIGGERS)}"
        )
    if "do" not in table:
        raise fault(node.spot, 'this rule does nothing; add its effects, as in do = ["score +10"]')
    for key in _NEED_WHO:
        if key in table and "who" not in table and not (key.endswith("on") and triggers[0] in _OWN_SELF):
            raise fault(
                table[key].key_spot, f'{key} needs someone to be about; add who = "player" or another kind'
            )
    trigger = triggers[0]
    for step, written in zip(values["do"], list_of(table["do"]), strict=True):
        _check_pronouns(step, written, trigger, has_self="who" in table or trigger in _OWN_SELF)
    guards: list[Condition] = [values[key] for key in ("if", "unless", "unless_on") if key in values]
    if "on" in values and trigger != "on":
        guards.append(Describe("some", "self", "has", values["on"]))
    return Rule(
        number,
        f"{PurePath(node.spot.file).name}:{node.spot.line}",
        trigger,
        values[trigger],
        values.get("who"),
        Joined("and", tuple(guards)) if guards else None,
        values.get("chance", 1.0),
        values.get("once", False),
        tuple(values["do"]),
    )


def _value(key: str, node: Node, converter: Converter) -> Any:
    if key not in RULE_KEYS:
        raise no_such(node.key_spot, "rule key", key, RULE_KEYS)
    if key == "do":
        return each_of(list_of(node), lambda item: parse_effect(item, converter))
    if key in ("when", "if"):
        return parse_condition(node, converter)
    if key == "unless":
        return Not(parse_condition(node, converter, "or"))
    if key == "moves":
        return node.value is True or converter.value(node, Direction)
    if key == "unless_on":
        return Describe("no", "self", "has", converter.value(node, Selector))
    if (node.value == ANYTHING and key in ("touches", "bumps", "click")) or (node.value, key) == (
        EDGE,
        "bumps",
    ):
        return node.value
    return converter.value(node, RULE_HINTS.get(key, Selector))


def _check_pronouns(step: Step, node: Node, trigger: str, has_self: bool) -> None:
    """An effect on somebody that the rule does not have would silently do nothing."""
    defaults = {slot.parameter: slot.default for slot in parameters_of(step.effect).values()}
    meant = {
        value for name, value in (defaults | step.arguments).items() if name != "text" and type(value) is str
    }
    if "other" in meant and trigger not in _HAVE_OTHER:
        raise fault(node.spot, f'a rule with {trigger} has no "other"; name a kind in its place')
    if meant & {"self", "here", "ahead", "behind", "around", "nearby"} and not has_self:
        raise fault(
            node.spot, 'this acts on "self" or where it is, and the rule has none; add who, or name a kind'
        )
