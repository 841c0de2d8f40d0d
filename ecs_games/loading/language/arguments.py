"""Read expressions, and the words that follow an effect or a condition. Its signature is its grammar."""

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
from ecs_games.rules.firing import RELATIVE_PLACES, RESERVED_PLACES, Place
from ecs_games.rules.language.expressions import Expression, Function, Number, Variable, joined
from ecs_games.rules.language.grammar import AMOUNTS, FORMS, Parser, parse_cell
from ecs_games.rules.language.lexer import SEVERAL_EFFECTS, ParseError, TokenStream
from ecs_games.rules.language.templates import parse_template


class Parameter(NamedTuple):
    name: str
    hint: Any
    keyword: bool
    default: Any

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def is_place(self) -> bool:
        return self.hint in (PlaceName, PlaceName | None)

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
    def arguments(condition: Part, offset: int, text: str) -> tuple[dict[str, Any], dict[str, Expression]]:
        return bind(condition, split(node.holding(text, offset)), node, converter)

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
    """Split a string into words, each with its own place in the file. Brackets keep an expression together."""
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
    """Match words to a part's parameters. Return all the arguments, and then those that are expressions."""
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
    positional = [name for name, each in parameters.items() if not each.keyword]
    centres = _take_centres(parameters, words, keyed, loose, converter)
    _refuse_stray_words(part, keyed, loose, len(positional))
    values: dict[str, Any] = {}
    computed: dict[str, Expression] = {}

    def take(word: Node, names: list[str]) -> None:
        """Give a word to the first of these parameters that has no value yet and accepts it."""
        empty, errors = [name for name in names if name not in values], []
        for name in empty:
            try:
                values[name], expression = _argument(word, parameters[name], converter)
                computed.update({parameters[name].name: expression} if expression else {})
                return
            except LoadError as error:
                errors.append(error)
        # Mark the parameter as taken, so that the next word is not reported too.
        values[empty[0]] = None
        is_all_there_is = len(loose) == 1 and parameters[empty[0]].required
        raise most_helpful(errors[:1] if is_all_there_is else errors, word)

    gather(
        [
            *(partial(take, word, positional) for word in loose),
            *(partial(take, word, [name]) for name, word in keyed.items()),
        ]
    )
    for name, centre in centres.items():
        values[name] += f" {centre}"
    if any(each.required and name not in values for name, each in parameters.items()):
        raise fault(whole.spot, f"this {part.sort} is not complete; write {usage(part)}")
    return {parameters[name].name: value for name, value in values.items()}, computed


def _refuse_stray_words(part: Part, keyed: dict[str, Node], loose: list[Node], positions: int) -> None:
    """Refuse a place that lacks its `at` or `to`, and any word that no parameter is left for."""
    parameters = parameters_of(part)
    for key, parameter in parameters.items():
        if parameter.keyword and parameter.is_place and key not in keyed:
            for word in loose if parameter.required else loose[positions:]:
                if word.value in RESERVED_PLACES and word.value != "other":
                    raise fault(spot_in(word, 0), f'"{word.value}" is a place; write "{key} {word.value}"')
    if len(loose) <= positions:
        return
    extra, remedy = loose[positions], f"write {usage(part)}"
    if extra.value in parameters and parameters[extra.value].keyword:
        raise fault(spot_in(extra, 0), f'nothing follows "{extra.value}"; {remedy}')
    if extra.value[1:2].isdecimal() and (dash := dash_in(extra.value)):
        remedy = dash
    elif any(each.hint in (Text, str, LevelName) for each in parameters.values()):
        remedy += ", with single quotes around any text of several words"
    elif any(word.value in ("and", "then") or word.value.endswith((",", ";")) for word in loose):
        remedy = SEVERAL_EFFECTS
    elif any(each.is_number for each in parameters.values()):
        remedy += ", with () around a sum"
    raise fault(spot_in(extra, 0), f'"{extra.value}" is one word too many; {remedy}')


def _take_centres(
    parameters: dict[str, Parameter],
    words: list[Node],
    keyed: dict[str, Node],
    loose: list[Node],
    converter: Converter,
) -> dict[str, str]:
    """The entity that each place is relative to, as `a` in `at nearby a`. Its word is removed from `loose`."""
    names, centres = converter.names, {}
    relative = [
        *RELATIVE_PLACES,
        *(name for name, each in names.pack.named(Place).items() if not each.built_in),
    ]
    slots = [each.hint for each in parameters.values() if not each.keyword]
    for (word, following), (key, place) in product(pairwise(words), keyed.items()):
        if not (word is place and parameters[key].is_place and following in loose and place.value in relative):
            continue
        if Who in slots and len(loose) <= len(slots):
            remedy = f'put it before "{key}", or to take the place from it, name a target before "{key}"'
            message = f"this acts on {following.value}, and the place is taken from self; {remedy}"
            converter.warnings.append(warning(following.spot, message, "two-readings"))
        elif len(loose) > len(slots) or following.value in names.known(Meaning.WHO):
            names.check(Meaning.WHO, following.value, following.spot)
            centres[key] = following.value
            loose.remove(following)
    return centres


def _argument(word: Node, parameter: Parameter, converter: Converter) -> tuple[Any, Expression | None]:
    names, text = converter.names, word.value
    # A kind's name by itself means its entities, and not how many there are.
    names_entities = text not in names.variables and text in names.known(Meaning.WHO)
    if parameter.is_number and not is_number(word) and not names_entities:
        is_exact = parameter.hint in (float, Seconds, Seconds | None)
        expression = read_expression(word, converter, forms=AMOUNTS, exact=is_exact)
        is_signed = parameter.hint == int | None or (
            parameter.hint in (int, float) and not isinstance(expression.term, Variable)
        )
        if not is_signed:
            expression = replace(expression, term=Function("max", (expression.term, Number(0))))
        return text, expression if is_exact else expression.rounded()
    if text.startswith("(") and parameter.is_place:
        with locating_errors(word):
            return text, parse_cell(text, names.vocabulary())
    value = converter.value(word.holding(text, 1), parameter.hint)
    if parameter.hint not in (Text, LevelName, ArrivalName) or "{" not in value:
        return value, None

    def warn_or_refuse(error: ParseError) -> None:
        if parameter.hint is not Text:
            raise fault(spot_in(word, error.offset), str(error), error.code)
        # A plain word may be a variable that only Python knows of, or just a word in braces.
        if error.code != "unknown-name" or "." in text:
            converter.warnings.append(
                warning(spot_in(word, error.offset), f"this is shown as it is: {error}", error.code)
            )

    return value, parse_template(text, names.vocabulary(), warn_or_refuse)
