"""The words that follow an effect or a condition. A function's signature is its grammar."""

import inspect
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from ecs_games.components.values import Count, Seconds, VariableName
from ecs_games.core.pack import Part
from ecs_games.loading.language.convert import Converter, gather
from ecs_games.loading.problems import fault
from ecs_games.loading.toml.nodes import Node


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
def parameters_of(effect: Part) -> dict[str, Parameter]:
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


def usage(effect: Part) -> str:
    def spell(word: str, slot: Parameter) -> str:
        what = {"at": "PLACE", "for": "SECONDS", "from": "WHO", "heading": "WAY"}.get(word, word.upper())
        what = "PLACE" if word == "to" and slot.required else "WHO" if word == "to" else what
        text = f"{word} {what}" if slot.keyword else word.upper()
        return text if slot.required else f"[{text}]"

    return " ".join([effect.name, *(spell(word, slot) for word, slot in parameters_of(effect).items())])


def bind(
    effect: Part, words: list[Node], whole: Node, converter: Converter
) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The arguments, and which of them name a variable."""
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
        raise fault(whole.spot, f"this {effect.sort} is not complete; write {usage(effect)}")
    late = (
        slots[word].parameter for word, value in values.items() if slots[word].is_number and type(value) is str
    )
    return ({slots[word].parameter: value for word, value in values.items()}, tuple(late))
