"""Parse effects such as `score +10` and `spawn food at random`."""

import re

from ecs_games.components.values import Meaning
from ecs_games.loading.language.arguments import bind
from ecs_games.loading.language.condition_words import operand
from ecs_games.loading.language.convert import Converter, gather, is_required, settings_of, words_of
from ecs_games.loading.problems import fault, no_such
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.effects import give
from ecs_games.rules.rulebook import Step
from ecs_games.rules.variables import change

_CHANGE = re.compile(r"\s*(\w+)\s*([-+*=])=?\s*(\S+)\s*")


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
    step = Step(names.effects[verb.value], *bind(names.effects[verb.value], words, node, converter))
    gift = names.components.get(step.arguments["component"]) if step.effect is give else None
    if gift and any(is_required(field) for field, _ in settings_of(gift).values()):
        name = step.arguments["component"]
        raise fault(
            node.spot, f"{name} needs settings; make a kind such as gift = {{ {name} = ... }}, and give that"
        )
    return step
