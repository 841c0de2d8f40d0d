"""Text with expressions in it, such as `{score}` or `{a.n * 2}`. `{turn: RED|BLUE}` picks by number, from 0."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.expressions import Expression, Reads, joined
from ecs_games.rules.language.grammar import Parser, parse_expression
from ecs_games.rules.language.lexer import ParseError, TokenStream, Vocabulary

DISPLAY_SCOPE: dict[str, Any] = {"bound": ("self",), "own_fields": True, "only_shown": True}
"""The scope of a label, and of a key of `looks`."""
_BRACES = re.compile(r"\{([^{}:]*)(?::([^{}]*))?\}")


@dataclass(frozen=True, slots=True)
class Template:
    pieces: tuple[str | tuple[Expression, tuple[str, ...]], ...]

    def value(self, firing: Firing) -> str:
        return "".join(
            piece if isinstance(piece, str) else _shown(piece[0].term.value(firing), piece[1])
            for piece in self.pieces
        )


def _shown(value: object, choices: tuple[str, ...]) -> str:
    if choices and isinstance(value, int | float):
        return choices[min(max(round(value), 0), len(choices) - 1)]
    if isinstance(value, float):
        # Adding 0.0 turns -0.0 into 0.0.
        return f"{round(value, 2) + 0.0:.2f}".rstrip("0").removesuffix(".")
    return str(int(value) if isinstance(value, bool) else value)


def parse_template(
    text: str, vocabulary: Vocabulary, on_error: Callable[[ParseError], None] | None = None
) -> Expression:
    """With `on_error`, braces that cannot be read are handed to it, and stay in the text as they are."""
    pieces: list[str | tuple[Expression, tuple[str, ...]]] = []
    done, inner = 0, []
    for found in _BRACES.finditer(text):
        try:
            parser = Parser(TokenStream(text, *found.span(1)), vocabulary)
            inner.append(parser.expression(may_be_text=True))
            parser.reader.finish("write {score}, {self.hp * 2} or {turn: RED|BLUE}")
        except ParseError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        choices = tuple(each.strip() for each in found[2].split("|")) if found[2] is not None else ()
        pieces += [text[done : found.start()], (inner[-1], choices)]
        done = found.end()
    whole = joined("and", inner) if inner else Expression(Template(()), Reads.NOTHING)
    return Expression(Template(tuple(filter(None, [*pieces, text[done:]]))), whole.reads, whole.names)


def evaluate_text(world: World, text: str, entity: int | None = None, as_words: bool = True) -> object:
    """The present value of a label, a gauge or a key of `looks`."""
    return expression_of(world, text, as_words).term.value(Firing(world, entity))


def expression_of(world: World, text: str, as_words: bool = True) -> Expression:
    known = world.cache.get(_new_cache)
    if (text, as_words) not in known:
        vocabulary = Vocabulary.of(world, **DISPLAY_SCOPE)
        known[text, as_words] = (parse_template if as_words else parse_expression)(text, vocabulary)
    return known[text, as_words]


def _new_cache(_: World) -> dict[tuple[str, bool], Expression]:
    return {}
