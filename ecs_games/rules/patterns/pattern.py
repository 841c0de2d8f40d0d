"""Patterns of cells, such as `a:tile | empty`, and their grammar.

`|` separates the cells of a row, and `/` the rows. A cell has one or more words, and `+` makes it a run.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecs_games.components import COMPASS, RIGHT, Direction
from ecs_games.components.values import DIRECTIONS
from ecs_games.core import limits
from ecs_games.rules.firing import RESERVED_PLACES, WHO_WORDS
from ecs_games.rules.language.lexer import ParseError, Token, TokenStream, Vocabulary

Sort = Literal["thing", "like", "missing", "empty", "any", "edge", "named"]
_FOUR = tuple(COMPASS.values())
_DIAGONAL = tuple(way for way in DIRECTIONS.values() if all(way))
WAYS: dict[str, tuple[Direction, ...]] = {"four": _FOUR, "eight": _FOUR + _DIAGONAL, "diagonal": _DIAGONAL}
WAYS |= {name: (way,) for name, way in DIRECTIONS.items() if any(way)}
_RESERVED = (*WHO_WORDS, *RESERVED_PLACES)
_FORM = 'write cells such as "a:crate | empty", with / between rows'


class Word(NamedTuple):
    """One test of a cell. In `a:crate`, the text is `crate` and the name is `a`."""

    sort: Sort
    text: str
    name: str = ""


class Square(NamedTuple):
    """One cell of a pattern, in the column `along` and the row `across`."""

    along: int
    across: int
    words: tuple[Word, ...]
    is_run: bool = False


@dataclass(frozen=True, slots=True)
class Pattern:
    squares: tuple[Square, ...]

    @property
    def names(self) -> list[str]:
        return [word.name for square in self.squares for word in square.words if word.name]

    @property
    def run(self) -> Square | None:
        return next((square for square in self.squares if square.is_run), None)

    @property
    def usual_ways(self) -> tuple[Direction, ...]:
        """A row is tried in all four directions, and a block only as it is drawn."""
        return _FOUR if self.is_row and (len(self.squares) > 1 or self.run) else (RIGHT,)

    @property
    def is_row(self) -> bool:
        return not self.squares[-1].across


def parse_pattern(text: str, vocabulary: Vocabulary, replacing: Pattern | None = None) -> Pattern:
    """To parse an `into`, give the pattern of its `match` as `replacing`."""
    reader = TokenStream(text)
    pattern = read_pattern(reader, vocabulary, replacing)
    reader.finish(_FORM)
    return pattern


def read_pattern(reader: TokenStream, vocabulary: Vocabulary, replacing: Pattern | None = None) -> Pattern:
    squares, along, across = list[Square](), 0, 0
    taken = [*_RESERVED, *(replacing.names if replacing else ())]
    while True:
        words = [_word(reader, vocabulary, taken, replacing)]
        while reader.peek().sort == "name" and reader.peek().text != "if":
            words.append(_word(reader, vocabulary, taken, replacing))
        plus = reader.peek()
        squares.append(Square(along, across, tuple(words), bool(reader.take("+"))))
        if len(squares) > limits.PATTERN_CELLS:
            raise ParseError(
                f"this is over the limit of {limits.PATTERN_CELLS} cells; split it", plus.offset, "over-limit"
            )
        if not (sign := reader.take("|", "/")):
            break
        along, across = (along + 1, across) if sign == "|" else (0, across + 1)
    pattern = Pattern(tuple(squares))
    _check_shape(pattern, replacing)
    return pattern


def _word(reader: TokenStream, vocabulary: Vocabulary, taken: list[str], replacing: Pattern | None) -> Word:
    token, name = reader.name(_FORM), ""
    if reader.take(":"):
        if token.text in taken:
            remedy = "write a space in place of the colon" if token.text in WHO_WORDS else "choose another"
            raise ParseError(f'the name "{token.text}" already has a meaning here; {remedy}', token.offset)
        taken.append(name := token.text)
        token = reader.name(_FORM)
    if token.text == "like" and reader.peek().sort == "name" and not vocabulary.is_selector("like"):
        model, earlier = reader.next(), [each for each in taken if each != name and each not in _RESERVED]
        if model.text not in (models := [*earlier, *vocabulary.bound]):
            raise model.unknown("name before this", models)
        return Word("like", model.text, name)
    if replacing:
        return Word(_sort_in_result(token, vocabulary, replacing, bool(name)), token.text, name)
    if token.text in ("no", "not") and reader.peek().sort == "name" and not name:
        token = reader.next()
        if not vocabulary.is_selector(token.text):
            raise token.unknown("kind or component", vocabulary.selectors)
        return Word("missing", token.text)
    if token.text in vocabulary.bound:
        return Word("named", token.text, name)
    if token.text in vocabulary.kinds or (token.text in vocabulary.components and token.text != "edge"):
        return Word("thing", token.text, name)
    if token.text in WHO_WORDS:
        raise ParseError(
            f'there is no "{token.text}" here; add who, or name a kind', token.offset, "unknown-name"
        )
    if token.text not in ("empty", "any", "edge"):
        raise token.unknown("kind or component", [*vocabulary.selectors, "empty", "any", "edge"])
    return Word(token.text, token.text, name)  # type: ignore[arg-type]


def _sort_in_result(token: Token, vocabulary: Vocabulary, replacing: Pattern, is_new: bool) -> Sort:
    matched = [
        word.text
        for square in replacing.squares
        for word in square.words
        if word.sort in ("named", "thing", "edge")
    ]
    names = [] if is_new else [*replacing.names, *(each for each in vocabulary.bound if each in matched)]
    if token.text in names:
        return "named"
    if token.text in vocabulary.kinds or (token.text in matched and not is_new and token.text != "edge"):
        return "thing"
    if token.text in ("empty", "any", "edge") and not is_new:
        return "empty" if token.text == "empty" else "any"
    raise token.unknown("kind or name", [*names, *vocabulary.kinds, "empty", "any"])


def _check_shape(pattern: Pattern, replacing: Pattern | None) -> None:
    runs = sum(square.is_run for square in pattern.squares)
    if runs > 1 or (runs and not pattern.is_row):
        raise ParseError("a pattern may have one run, and only if it is one row; split the rule", 0)
    if replacing is None:
        return
    if [square[:2] for square in pattern.squares] != [square[:2] for square in replacing.squares]:
        cells = f"{len(replacing.squares)} cell{'s' * (len(replacing.squares) > 1)}"
        raise ParseError(f"this must have the shape of its match, of {cells}; write any for one that stays", 0)
    moved = [word.text for square in pattern.squares for word in square.words if word.sort == "named"]
    if len(set(moved)) < len(moved):
        raise ParseError("one entity cannot go to two cells; name a kind to make another", 0)
    in_run = {word.name for word in replacing.run.words} if replacing.run else set()
    for new, old in zip(pattern.squares, replacing.squares, strict=True):
        own = {word.name for word in old.words}
        if any(
            word.sort == "named" and (word.text in in_run or old.is_run) and word.text not in own
            for word in new.words
        ):
            raise ParseError("a run stays where it is; to move it, settle a rule that moves one cell", 0)
