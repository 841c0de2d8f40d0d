"""Parse effects such as `score +10` and `spawn food at random`. An effect's signature is its grammar."""

import inspect
import re
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from ecs_games.components.values import Count, Meaning, Seconds, VariableName
from ecs_games.loading.language.condition_words import operand
from ecs_games.loading.language.convert import Converter, gather, is_required, settings_of, words_of
from ecs_games.loading.problems import fault, no_such
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.effects import change, give
from ecs_games.rules.rulebook import Effect, Step

_CHANGE = re.compile(r"\s*(\w+)\s*([-+*=])=?\s*(\S+)\s*")


class Parameter(NamedTuple):
    parameter: str
    hint: Any
    keyword: bool
    default: Any

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def is_number(self) -> bool:
        return self.hint in (int, float, Count, Seconds, Seconds | None)

    @property
    def takes(self) -> Any:
        """A variable may stand for a number."""
        return self.hint | VariableName if self.is_number else self.hint


@cache
def parameters_of(effect: Effect) -> dict[str, Parameter]:
    """The effect's parameters after the Firing, by the word that stands for each."""
    hints = get_type_hints(effect.function, include_extras=True)
    parameters = list(inspect.signature(effect.function).parameters.values())[1:]
    return {
        each.name.rstrip("_"): Parameter(
            each.name,
            hints.get(each.name, str if each.default in (each.empty, None) else type(each.default)),
            each.kind is each.KEYWORD_ONLY,
            each.default,
        )
        for each in parameters
    }


def usage(effect: Effect) -> str:
    def spell(word: str, slot: Parameter) -> str:
        what = {"at": "PLACE", "for": "SECONDS", "from": "WHO", "heading": "WAY"}.get(word, word.upper())
        what = "PLACE" if word == "to" and slot.required else "WHO" if word == "to" else what
        text = f"{word} {what}" if slot.keyword else word.upper()
        return text if slot.required else f"[{text}]"

    return " ".join([effect.name, *(spell(word, slot) for word, slot in parameters_of(effect).items())])


def parse_effect(node: Node, converter: Converter) -> Step:
    text, names = converter.value(node, str), converter.names
    found = _CHANGE.fullmatch(text)
    if found and (found[1] in names.variables or found[1] not in names.effects):
        _, value = gather(
            [
                lambda: names.check(Meaning.VARIABLE, found[1], node.spot),
                lambda: operand(node.holding(found[3], found.start(3) + 1), converter),
            ]
        )
        return Step(change, {"name": found[1], "sign": found[2], "operand": value})
    verb, *words = words_of(node) or [node]
    if verb.value in names.variables and verb.value not in names.effects:
        raise fault(node.spot, f'say how it changes, as in "{verb.value} +1" or "{verb.value} = 0"')
    if verb.value not in names.effects:
        raise no_such(verb.spot, "effect", verb.value, names.effects)
    step = _bind(names.effects[verb.value], words, node, converter)
    gift = names.components.get(step.arguments["component"]) if step.effect is give else None
    if gift and any(is_required(field) for field, _ in settings_of(gift).values()):
        name = step.arguments["component"]
        raise fault(
            node.spot, f"{name} needs settings; make a kind such as gift = {{ {name} = ... }}, and give that"
        )
    return step


def _bind(effect: Effect, words: list[Node], whole: Node, converter: Converter) -> Step:
    slots = parameters_of(effect)
    keyed: dict[str, Node] = {}
    loose: list[Node] = []
    remaining = iter(words)
    for word in remaining:
        is_keyword = word.value in slots and slots[word.value].keyword
        if is_keyword and (following := next(remaining, None)):
            keyed[word.value] = following
        else:
            loose.append(word)
    hints = {word: slot.takes for word, slot in slots.items() if not slot.keyword}
    if len(loose) > len(hints):
        extra = loose[len(hints)]
        remedy = f"write {usage(effect)}, with single quotes around any text of several words"
        raise fault(extra.spot, f'"{extra.value}" is one word too many; {remedy}')
    parts = gather(
        [
            lambda: converter.by_position(loose, hints, effect.name),
            *(lambda w=w, n=n: {w: converter.value(n, slots[w].takes)} for w, n in keyed.items()),
        ]
    )
    values = {word: value for part in parts for word, value in part.items()}
    if any(slot.required and name not in values for name, slot in slots.items()):
        raise fault(whole.spot, f"this effect is not complete; write {usage(effect)}")
    late = (
        slots[word].parameter for word, value in values.items() if slots[word].is_number and type(value) is str
    )
    return Step(effect, {slots[word].parameter: value for word, value in values.items()}, tuple(late))
