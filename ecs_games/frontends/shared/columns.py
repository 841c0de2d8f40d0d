"""Text in any script, padded so that its `len` is the columns that it takes, and `ljust` aligns it."""

import textwrap
import unicodedata
from functools import lru_cache

from ecs_games.loading.problems import printable

SECOND_HALF = "\u2060"
"""It follows each character that is two columns wide, and is never drawn."""
# Terminals disagree about how wide a character is after these joiners and selectors.
_LEFT_OUT = dict.fromkeys(map(ord, f"{SECOND_HALF}\u200c\u200d\ufe0e\ufe0f"))


@lru_cache(maxsize=1024)
def spread(words: str) -> str:
    """The text with one character for each column, and no control codes. Doing it twice changes nothing."""
    composed = unicodedata.normalize("NFC", words.translate(_LEFT_OUT)).replace("\u3000", "  ")
    return "".join(char + SECOND_HALF * is_wide(char) for char in printable(composed))


def is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF" and not _is_mark(char)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Me")


def start_of(words: str, columns: int) -> str:
    """As much as fits, and never half a character."""
    words, columns = spread(words), max(columns, 0)
    return words[: max(columns - (words[columns : columns + 1] == SECOND_HALF), 0)]


def wrap(words: str, columns: int, indent: str = "") -> list[str]:
    words = spread(words)
    if len(words) <= columns or SECOND_HALF not in words:
        return textwrap.wrap(words, max(columns, 1), subsequent_indent=indent)
    # A break may part a character from its second half, so a column is kept for putting that back.
    rows = map(spread, textwrap.wrap(words, max(columns - 1, 1), subsequent_indent=indent))
    return [row for row in rows if row.strip()]


@lru_cache(maxsize=1024)
def by_column(words: str) -> tuple[str, ...]:
    """What each column shows. A mark rides on its letter, and the column that it saves goes to the next gap."""
    words, columns, saved = spread(words), list[str](), 0
    for at, char in enumerate(words):
        if _is_mark(char) and columns:
            columns[-1 if columns[-1] else -2] += char
            saved += 1
            continue
        if words.startswith("  ", at):
            columns += " " * saved
            saved = 0
        columns.append("" if char == SECOND_HALF else " " * _is_mark(char) + char)
    return (*columns, *" " * saved)
