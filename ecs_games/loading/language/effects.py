"""Read effects such as `score +10`, `other.hp -self.power` and `spawn food at random`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ecs_games.components.description import settings_of
from ecs_games.components.values import Meaning
from ecs_games.loading.language.arguments import bind, read_expression, split
from ecs_games.loading.language.convert import Converter, each_of, list_of, locating_errors
from ecs_games.loading.problems import Spot, fault, no_such, warning
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.effects.variables import change, change_field
from ecs_games.rules.effects.verbs import give, spawn
from ecs_games.rules.firing import RESERVED_PLACES, WHO_WORDS
from ecs_games.rules.language.fields import field_named
from ecs_games.rules.language.grammar import SUMS, Parser
from ecs_games.rules.language.lexer import ParseError, TokenStream
from ecs_games.rules.rulebook import EffectCall, Source

_NAMING = re.compile(r"\s*spawn\b.*?\s([^\W\d]\w*):")
_LONGEST_TARGET = 200
"""Enough characters to hold the left side of an assignment. The rest of an effect may be any text."""
_SIGNS = ("=", "==", "+", "-", "*", "/", "%")


def read_effects(node: Node, converter: Converter, is_else: bool = False) -> list[EffectCall]:
    """A name that a `spawn` gives can be used by the effects after it."""
    names = converter.names

    def read(item: Node) -> EffectCall:
        try:
            return replace(_read_effect(item, converter), is_else=is_else, source=source_of(item))
        finally:
            # Even after a fault, so that its uses are not reported too.
            if isinstance(item.value, str) and (given := _NAMING.match(item.value)):
                names.bound += (given[1],)

    with names.binding():
        return each_of(list_of(node), read)


def spot_of(source: Source) -> Spot:
    return Spot(source.file, source.line, source.column)


def source_of(node: Node) -> Source:
    return Source(*node.spot, " ".join(node.value.split()) if isinstance(node.value, str) else "")


def _read_effect(node: Node, converter: Converter) -> EffectCall:
    text, names = converter.value(node, str), converter.names
    with locating_errors(node):
        reader = TokenStream(text, 0, min(len(text), _LONGEST_TARGET))
    first, second = reader.peek(), reader.peek(1)
    is_verb = first.text in names.effects and first.text not in (*names.variables, *names.bound)
    is_field = second.text == "." and second.offset == first.offset + len(first.text)
    verb, *words = split(node) or [node]
    is_variable = verb.value in names.variables and verb.value not in names.effects
    if is_variable or (first.sort == "name" and (is_field or (second.text in _SIGNS and not is_verb))):
        with locating_errors(node):
            return _assignment(node, reader, converter)
    if verb.value not in names.effects:
        raise no_such(verb.spot, "effect", verb.value, names.effects)
    effect = names.effects[verb.value]
    made = _take_name(words, converter) if effect is spawn else ""
    arguments, computed = bind(effect, words, node, converter)
    used = entity_words(arguments).intersection(names.bound).union(*(each.names for each in computed.values()))
    call = EffectCall(effect, arguments, computed, frozenset(used), made)
    gift = names.components.get(arguments["component"]) if call.effect is give else None
    if gift and any(field.is_required for field, _ in settings_of(gift).values()):
        name = arguments["component"]
        raise fault(
            node.spot, f"{name} needs settings; make a kind such as gift = {{ {name} = ... }}, and give that"
        )
    return call


def entity_words(arguments: Mapping[str, Any]) -> set[str]:
    """The arguments that may name an entity. For a place such as `nearby a`, that is its last word."""
    return {
        value.split()[-1] if name in ("at", "to") and value else value
        for name, value in arguments.items()
        if isinstance(value, str) and name != "text"
    }


def _take_name(words: list[Node], converter: Converter) -> str:
    """The `d` of `d:dart`, which is taken off its word."""
    for at, word in enumerate(words):
        name, colon, kind = word.value.partition(":")
        if colon and name.isidentifier():
            if name in (*WHO_WORDS, *RESERVED_PLACES, *converter.names.bound):
                raise fault(
                    word.spot, f'the name "{name}" already has a meaning here; choose another', "bad-name"
                )
            words[at : at + 1] = [word.holding(kind, len(name) + 1)] if kind else []
            return str(name)
    return ""


def _assignment(node: Node, reader: TokenStream, converter: Converter) -> EffectCall:
    names, target = converter.names, reader.next()
    arguments: dict[str, Any]
    if reader.peek().text == ".":
        parser = Parser(reader, names.vocabulary())
        who, (field, word) = parser.who(target), parser.field()
        if field.is_text:
            message = f"{word.text} holds text, which a rule cannot change; give a kind that sets it"
            raise ParseError(message, word.offset)
        effect, arguments, is_exact = change_field, {"who": who, "field": field}, field.is_fractional
    else:
        namesake = field_named(target.text, names.components)
        if namesake and namesake.is_own and target.text not in names.variables:
            message = f"{target.text} is a field; say whose, as in self.{target.text}"
            raise ParseError(message, target.offset, "unknown-name")
        names.check(Meaning.VARIABLE, target.text, node.spot)
        effect, arguments, is_exact = change, {"name": target.text}, False
    if reader.peek().text == "==":
        converter.warnings.append(
            warning(node.spot, "in an effect, == sets a value; write =, or test it in if", "syntax")
        )
    if not (sign := reader.take(*_SIGNS)[:1]):
        raise reader.unexpected(
            f'say how it changes, as in "{node.value[: reader.peek().offset].strip()} +1" or with = 0'
        )
    reader.take("=")
    by = read_expression(node, converter, reader.peek().offset, SUMS, exact=is_exact)
    used = by.names | ({arguments.get("who", "")} & set(names.bound))
    return EffectCall(effect, arguments | {"sign": sign}, {"by": by}, used)
