"""Words with numbers in them: `{score}`, `{a.n * 2}`, and `{turn: RED|BLUE}`, which picks by counting from
0."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.expressions import Expression, Reads, joined
from ecs_games.rules.language.grammar import Parser, parse_expression
from ecs_games.rules.language.lexer import Reader, Vocabulary, WordError

SHOWN: dict[str, Any] = {"bound": ("self",), "own_fields": True, "only_shown": True}
"""The scope of a label, and of a key of `looks`."""
_BRACES = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")


@dataclass(frozen=True, slots=True)
class Wording:
    pieces: tuple[str | tuple[Expression, tuple[str, ...]], ...]

    def value(self, firing: Firing) -> str:
        text = ""
        for piece in self.pieces:
            if isinstance(piece, str):
                text += piece
                continue
            value, choices = piece[0].term.value(firing), piece[1]
            if choices and isinstance(value, int):
                text += choices[min(max(value, 0), len(choices) - 1)]
            else:
                text += str(value + 0 if isinstance(value, bool) else value)
        return text


def parse_wording(
    text: str, vocabulary: Vocabulary, excuse: Callable[[WordError], None] | None = None
) -> Expression:
    """With `excuse`, braces that cannot be read are handed to it, and stay in the text as they are."""
    pieces: list[str | tuple[Expression, tuple[str, ...]]] = []
    done, inner = 0, []
    for found in _BRACES.finditer(text):
        try:
            parser = Parser(Reader(text, *found.span(1)), vocabulary)
            inner.append(parser.expression(may_be_text=True))
            parser.reader.finish("write {score}, {self.hp * 2} or {turn: RED|BLUE}")
        except WordError as error:
            if excuse is None:
                raise
            excuse(error)
            continue
        choices = tuple(each.strip() for each in found[2].split("|")) if found[2] is not None else ()
        pieces += [text[done : found.start()], (inner[-1], choices)]
        done = found.end()
    whole = joined("and", inner) if inner else Expression(Wording(()), Reads.NOTHING)
    return Expression(Wording(tuple(filter(None, [*pieces, text[done:]]))), whole.reads, whole.names)


def shown(world: World, text: str, entity: int | None = None, as_words: bool = True) -> object:
    """What a label, a gauge or a key of `looks` comes to now."""
    return phrase(world, text, as_words).term.value(Firing(world, entity))


def phrase(world: World, text: str, as_words: bool = True) -> Expression:
    known = world.kept(_new_phrasebook)
    if (text, as_words) not in known:
        vocabulary = Vocabulary.of(world, **SHOWN)
        known[text, as_words] = (parse_wording if as_words else parse_expression)(text, vocabulary)
    return known[text, as_words]


def _new_phrasebook(_: World) -> dict[tuple[str, bool], Expression]:
    return {}
