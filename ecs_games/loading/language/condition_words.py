"""Parse conditions such as `score >= 100`, `no pellet` and `every goal has crate`."""

import re
from typing import Any

from ecs_games.components.values import Direction, Meaning, Selector
from ecs_games.core.errors import quoted
from ecs_games.loading.language.arguments import bind
from ecs_games.loading.language.convert import Converter, each_of, gather, list_of
from ecs_games.loading.problems import fault, no_such
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.conditions import COMPARISONS, Ask, Compare, Condition, Describe, Joined, Not, Question

_TOKEN = re.compile(r"[<>=!]=?|[^\s<>=!]+")
_QUANTITIES = {"every": "every", "all": "every", "some": "some", "any": "some", "no": "no"}
_VERBS = {"is": "is", "has": "has", "on": "has", "faces": "faces"}
_FORMS = '"score >= 100", "no pellet", "some ghost is frightened" or "every goal has crate"'


def parse_condition(node: Node, converter: Converter, joiner: str = "and") -> Condition:
    """A list of conditions is joined by `joiner`. `and` binds more tightly than `or`."""

    def parse(item: Node) -> Condition:
        text = converter.value(item, str)
        words = [item.holding(match[0], match.start() + 1) for match in _TOKEN.finditer(text)]
        return _split(words, ("or", "and"), item, converter)

    if not list_of(node):
        raise fault(node.spot, f"this list of conditions is empty; write one such as {_FORMS}")
    return _joined(joiner, each_of(list_of(node), parse))


def mentions_variable(condition: Condition, variables: list[str]) -> bool:
    if isinstance(condition, Joined):
        return any(mentions_variable(each, variables) for each in condition.conditions)
    if isinstance(condition, Not):
        return mentions_variable(condition.condition, variables)
    return isinstance(condition, Compare) and (condition.left in variables or condition.right in variables)


def operand(word: Node, converter: Converter) -> int | str:
    """A number, a variable, or a kind or component to count."""
    if re.match(r"[-+.\d]", word.value):
        return int(converter.value(word, int))
    names = converter.names
    known = [*names.variables, *names.known(Meaning.SELECTOR)]
    if word.value not in known and word.value == "time":
        raise fault(word.spot, "time is only shown, and cannot be tested; write a rule with after = SECONDS")
    if word.value not in known:
        raise no_such(word.spot, "variable or kind", word.value, known)
    return str(word.value)


def _joined(word: str, conditions: list[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else Joined(word, tuple(conditions))


def _split(words: list[Node], joiners: tuple[str, ...], whole: Node, converter: Converter) -> Condition:
    if not joiners:
        return _simple(words, whole, converter)
    groups: list[list[Node]] = [[]]
    for word in words:
        if word.value == joiners[0]:
            groups.append([])
        else:
            groups[-1].append(word)
    return _joined(joiners[0], each_of(groups, lambda group: _split(group, joiners[1:], whole, converter)))


def _simple(words: list[Node], whole: Node, converter: Converter) -> Condition:
    texts = [word.value for word in words]
    question = converter.names.pack.named(Question).get(texts[0] if texts else "")
    if question and COMPARISONS.keys().isdisjoint(texts):
        return Ask(question, *bind(question, words[1:], whole, converter))
    if len(words) == 3 and (texts[1] in COMPARISONS or texts[1] == "="):
        left, right = each_of(words[::2], lambda word: operand(word, converter))
        return Compare(left, "==" if texts[1] == "=" else texts[1], right)
    if len(words) == 2 and texts[0] in ("no", "some", "any"):
        converter.value(words[1], Selector)
        return Compare(texts[1], "==" if texts[0] == "no" else ">", 0)
    if len(words) == 4 and texts[1:3] == ["is", "not"]:
        return Not(_simple([*words[:2], words[3]], whole, converter))
    quantity = _QUANTITIES.get(texts[0]) if len(words) == 4 else "some"
    if quantity is None or len(words) not in (3, 4) or texts[-2] not in _VERBS:
        spot = words[0].spot if words else whole.spot
        raise fault(spot, f"{quoted(' '.join(texts))} is not a condition; write one such as {_FORMS}")
    subject, verb, last = words[-3], _VERBS[texts[-2]], words[-1]
    complement: Any
    _, complement = gather(
        [
            lambda: converter.names.check(Meaning.WHO, subject.value, subject.spot),
            lambda: converter.value(last, Direction if verb == "faces" else Selector),
        ]
    )
    return Describe(quantity, subject.value, verb, complement)
