"""Errors that are a game's fault and are shown as a plain message."""

import difflib
import unicodedata
from collections.abc import Iterable

_MOST_LISTED = 12
_IN_REFERENCE = frozenset(
    {"shape", "color", "colour", "sound", "key", "effect", "place", "component", "setting", "system"}
)
"""The sorts of name whose built-in ones the reference lists."""
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
"""What a word processor makes of a -."""


class GameError(Exception):
    """An error that stops a running game, such as a rule that divides by zero."""


class UserCodeError(GameError):
    """A fault in a game's Python that shows only after its line has run, and so is in no traceback."""

    def __init__(self, reason: str, file: str, line: int) -> None:
        super().__init__(reason, file, line)
        self.reason, self.file, self.line = reason, file, line
        self.place = f"{file}:{line}"

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that this is probably a misspelling of."""
    return next(iter(difflib.get_close_matches(name[:100].lower(), list(known), n=1, cutoff=cutoff)), None)


def quoted(text: object) -> str:
    text = str(text)
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"


def dash_in(text: str) -> str:
    """A remedy, if the text has a dash that only looks like a -."""
    names = (with_article(unicodedata.name(char).lower()) for char in text if char in DASHES)
    return next((f"it has {name}, as word processors write; type a plain - in its place" for name in names), "")


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such thing, and what was probably meant."""
    names = list(known)
    if dash := dash_in(name):
        remedy = dash
    elif close := closest(name, names):
        remedy = f'did you mean "{close}"?'
    elif not names:
        remedy = "this game has none"
    elif len(names) <= _MOST_LISTED:
        remedy = f"use one of {', '.join(names)}"
    else:
        remedy = f"use {', '.join(names[:_MOST_LISTED])} or one of {len(names) - _MOST_LISTED} more"
        remedy += " (see docs/reference.md)" if what in _IN_REFERENCE else ""
    return f"no {what} {quoted(name)}; {remedy}"
