"""Expressions in a game file, and the words that follow an effect or a condition, whose signature is their
grammar."""

import inspect
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product
from typing import Any, NamedTuple, get_type_hints

from ecs_games.components.values import ArrivalName, Count, LevelName, Meaning, PlaceName, Seconds, Text, Who
from ecs_games.core.errors import dash_in
from ecs_games.core.pack import Part
from ecs_games.loading.language.convert import (
    Converter,
    each_of,
    gather,
    is_number,
    list_of,
    locating_errors,
    most_helpful,
    spot_in,
    words_of,
)
from ecs_games.loading.problems import LoadError, fault, warning
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.firing import RELATIVE_PLACES, Place
from ecs_games.rules.language.expressions import Expression, Function, Number, Variable, joined
from ecs_games.rules.language.grammar import FORMS, Parser, parse_cell
from ecs_games.rules.language.lexer import ParseError, TokenStream
from ecs_games.rules.language.templates import parse_template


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
        return self.hint in (int, int | None, float, Count, Seconds, Seconds | None)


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


def read_expression(
    node: Node, converter: Converter, start: int = 0, forms: str = FORMS, **scope: Any
) -> Expression:
    def arguments(question: Part, offset: int, text: str) -> tuple[dict[str, Any], dict[str, Expression]]:
        return bind(question, split(node.holding(text, offset)), node, converter)

    text = converter.value(node, str)
    with locating_errors(node):
        parser = Parser(
            TokenStream(text, start), converter.names.vocabulary(arguments=arguments, **scope), forms
        )
        expression = parser.expression()
        parser.reader.finish(forms)
    return expression


def read_condition(node: Node, converter: Converter, joiner: str = "and") -> Expression:
    """A list of conditions is joined by `joiner`."""
    if not list_of(node):
        raise fault(node.spot, f"this list of conditions is empty; {FORMS}")
    return joined(joiner, each_of(list_of(node), lambda item: read_expression(item, converter)))


def split(node: Node) -> list[Node]:
    """Its words, each as if it stood in quotes of its own. Brackets keep an expression together."""
    words, opened = [], None
    for word in words_of(node):
        offset = max(word.spot.column - node.spot.column - 1, 0)
        is_quoted = node.value[offset] in "'\"" and not node.value.startswith(word.value, offset)
        start, end = offset if opened is None else opened, offset + len(word.value)
        text = node.value[start:end]
        is_open = not is_quoted and text.count("(") > text.count(")") and ")" in node.value[end:]
        opened = start if is_open else None
        if not is_open:
            words.append(node.holding(word.value, offset + 1) if is_quoted else node.holding(text, start))
    return words


def bind(
    part: Part, words: list[Node], whole: Node, converter: Converter
) -> tuple[dict[str, Any], dict[str, Expression]]:
    """The arguments, and those of them that are worked out each time."""
    parameters = parameters_of(part)
    keyed: dict[str, Node] = {}
    loose: list[Node] = []
    remaining = iter(words)
    for word in remaining:
        is_keyword = word.value in parameters and parameters[word.value].keyword
        if is_keyword and (following := next(remaining, None)):
            keyed[word.value] = following
        else:
            loose.append(word)
    places = [name for name, each in parameters.items() if not each.keyword]
    centres = _take_centres(parameters, words, keyed, loose, converter)
    if len(loose) > len(places):
        extra = loose[len(places)]
        remedy = (
            f"write {usage(part)}, with single quotes around any text of several words, and () around a sum"
        )
        remedy = (dash_in(extra.value) if extra.value[1:2].isdecimal() else "") or remedy
        raise fault(spot_in(extra, 0), f'"{extra.value}" is one word too many; {remedy}')
    values: dict[str, Any] = {}
    late: dict[str, Expression] = {}

    def take(word: Node, names: list[str]) -> None:
        """Give a word to the first of these that is still empty and will have it."""
        empty, errors = [name for name in names if name not in values], []
        for name in empty:
            try:
                values[name], worked_out = _argument(word, parameters[name], converter)
                late.update({parameters[name].parameter: worked_out} if worked_out else {})
                return
            except LoadError as error:
                errors.append(error)
        # So that the next word is not blamed for this one's place.
        values[empty[0]] = None
        is_all_there_is = len(loose) == 1 and parameters[empty[0]].required
        raise most_helpful(errors[:1] if is_all_there_is else errors, word)

    gather(
        [
            *(partial(take, word, places) for word in loose),
            *(partial(take, word, [name]) for name, word in keyed.items()),
        ]
    )
    for name, centre in centres.items():
        values[name] += f" {centre}"
    if any(each.required and name not in values for name, each in parameters.items()):
        raise fault(whole.spot, f"this {part.sort} is not complete; write {usage(part)}")
    return {parameters[name].parameter: value for name, value in values.items()}, late


def _take_centres(
    parameters: dict[str, Parameter],
    words: list[Node],
    keyed: dict[str, Node],
    loose: list[Node],
    converter: Converter,
) -> dict[str, str]:
    """Whom each place is taken from, as `a` in `at nearby a`. Those words are taken out of `loose`."""
    names, centres = converter.names, {}
    relative = [
        *RELATIVE_PLACES,
        *(name for name, each in names.pack.named(Place).items() if not each.built_in),
    ]
    slots = [each.hint for each in parameters.values() if not each.keyword]
    for (word, following), (key, place) in product(pairwise(words), keyed.items()):
        is_place = word is place and parameters[key].hint in (PlaceName, PlaceName | None)
        if not (is_place and following in loose and place.value in relative):
            continue
        if Who in slots and len(loose) <= len(slots):
            remedy = (
                f'put it before "{key}", or to take the place from it, say before "{key}" whom this acts on'
            )
            message = f"this acts on {following.value}, and the place is taken from self; {remedy}"
            converter.warnings.append(warning(following.spot, message, "two-readings"))
        elif len(loose) > len(slots) or following.value in names.known(Meaning.WHO):
            names.check(Meaning.WHO, following.value, following.spot)
            centres[key] = following.value
            loose.remove(following)
    return centres


def _argument(word: Node, parameter: Parameter, converter: Converter) -> tuple[Any, Expression | None]:
    names, text = converter.names, word.value
    # A kind's name alone is who is meant, and not how many of them there are.
    is_somebody = text not in names.variables and text in names.known(Meaning.WHO)
    if parameter.is_number and not is_number(word) and not is_somebody:
        is_exact = parameter.hint in (float, Seconds, Seconds | None)
        expression = read_expression(word, converter, exact=is_exact)
        is_signed = parameter.hint == int | None or (
            parameter.hint in (int, float) and not isinstance(expression.term, Variable)
        )
        if not is_signed:
            expression = replace(expression, term=Function("max", (expression.term, Number(0))))
        return text, expression if is_exact else expression.rounded()
    if text.startswith("(") and parameter.hint in (PlaceName, PlaceName | None):
        with locating_errors(word):
            return text, parse_cell(text, names.vocabulary())
    value = converter.value(word.holding(text, 1), parameter.hint)
    if parameter.hint not in (Text, LevelName, ArrivalName) or "{" not in value:
        return value, None

    def excuse(error: ParseError) -> None:
        if parameter.hint is not Text:
            raise fault(spot_in(word, error.offset), str(error), error.code)
        # A plain word may be a variable that only Python knows of, or just a word in braces.
        if error.code != "unknown-name" or "." in text:
            converter.warnings.append(
                warning(spot_in(word, error.offset), f"{error}; this is shown as it is", error.code)
            )

    return value, parse_template(text, names.vocabulary(), excuse)
