"""The lexer of the rule language, and the names that an expression may use."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ecs_games.components import Landmarks
from ecs_games.core import limits
from ecs_games.core.errors import DASHES, GameError, closest, quoted, unknown, with_article
from ecs_games.core.pack import Pack
from ecs_games.core.world import World

_TOKEN = re.compile(r"(?P<number>\d+\.?\d*|\.\d+)|(?P<name>\w+)|(?P<sign>[<>=!]=|\S)")
SEVERAL_EFFECTS = 'for several effects, write a list: do = ["score +1", "remove"]'
# What people bring from other languages, each with what to write here.
_HABITS = {
    "&": "write and",
    "AND": "write and",
    "OR": "write or",
    "!": "write not",
    "^": "multiply, as there are no powers",
    "**": "multiply, as there are no powers",
    "=>": "write >=",
    "=<": "write <=",
    "<>": "write !=",
    "++": "write +1",
    "--": "write -1",
    "is": "to compare numbers, write ==",
    "touches": 'in a condition, write on, as in "hero on coin"',
    ";": SEVERAL_EFFECTS,
}


class ParseError(GameError):
    """Some text is not in the language. `offset` is how far into it the fault lies."""

    def __init__(self, message: str, offset: int, code: str = "syntax") -> None:
        super().__init__(message)
        self.offset, self.code = offset, code


class Token(NamedTuple):
    sort: Literal["number", "name", "sign", "end"]
    text: str
    offset: int

    def unknown(self, what: str, known: Iterable[str]) -> ParseError:
        names = list(known)
        code = "misspelt" if closest(self.text, names) else "unknown-name"
        return ParseError(unknown(what, self.text, names), self.offset, code)


@dataclass(frozen=True)
class Vocabulary:
    """The names that an expression may use: those of its game, and those of its rule."""

    variables: Collection[str]
    kinds: Collection[str]
    components: Mapping[str, type]
    pack: Pack
    landmarks: Collection[str] = ()
    bound: Collection[str] = ()
    """`self`, `other` and the names in a pattern, where there are such."""
    own_fields: bool = False
    """A bare name may be a field of `self`."""
    only_shown: bool = False
    """It is for a look or a label, so it may read the pointer's position, and may not use random numbers."""
    exact: bool = False
    """It is for a time, a speed or the like, so it may hold fractions and `/` does not round."""
    arguments: Callable[[Any, int, str], Any] | None = field(default=None, compare=False)
    """Reads the words, at an offset, that follow a game's own condition."""

    @classmethod
    def of(cls, world: World, **scope: Any) -> "Vocabulary":
        landmarks = (world.resources.find(Landmarks) or Landmarks()).cells
        return cls(world.variables, world.kinds, world.component_types, world.pack, landmarks, **scope)

    def is_selector(self, name: str) -> bool:
        return name in self.kinds or name in self.components

    @property
    def selectors(self) -> list[str]:
        return [*self.kinds, *self.components]


class TokenStream:
    """The tokens of a text, read one at a time."""

    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        self.text, end = text, len(text) if end is None else end
        if end - start > limits.EXPRESSION_LENGTH:
            message = f"this is over the limit of {limits.EXPRESSION_LENGTH:,} characters; split it"
            raise ParseError(message, start, "over-limit")
        found: Any = _TOKEN.finditer(text, start, end)
        self._tokens = [
            *(Token(each.lastgroup, each[0], each.start()) for each in found),
            Token("end", "", end),
        ]
        self._at = self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def next(self) -> Token:
        token = self.peek()
        self._at += token.sort != "end"
        return token

    def text_since(self, token: Token) -> str:
        """What has been read, from this token on."""
        return " ".join(self.text[token.offset : self.peek().offset].split())

    def take(self, *texts: str) -> str:
        """Consume the next token and return its text, if it is one of these. Otherwise return ""."""
        return self.next().text if self.peek().text in texts else ""

    def expect(self, text: str, remedy: str) -> None:
        if not self.take(text):
            raise self.unexpected(remedy)

    def name(self, remedy: str) -> Token:
        if self.peek().sort != "name":
            raise self.unexpected(remedy)
        return self.next()

    def finish(self, remedy: str) -> None:
        if self.peek().sort != "end":
            raise self.unexpected(remedy)

    def unexpected(self, remedy: str) -> ParseError:
        token = self.peek()
        what = "this ends too soon" if token.sort == "end" else f"{quoted(token.text)} has no place here"
        if len(token.text) == 1 and not token.text.isascii() and token.sort == "sign":
            sort = unicodedata.name(token.text, "symbol").lower()
            what += f", and is {with_article(sort)}, which a word processor may have put in"
            remedy = "type a plain - in its place" if token.text in DASHES else remedy
        last_two = self.text[: token.offset + len(token.text)][-2:] if token.sort in ("sign", "end") else ""
        return ParseError(f"{what}; {_HABITS.get(last_two) or _HABITS.get(token.text, remedy)}", token.offset)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > limits.NESTING:
            message = f"this is nested over {limits.NESTING} deep; work part of it out in a variable"
            raise ParseError(message, self.peek().offset, "over-limit")
        yield
        self._depth -= 1
