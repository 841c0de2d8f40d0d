"""Where the cursor is in a game file that is half typed, and so cannot be parsed."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
      | (?P<string>\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|"(?!"")(?:\\.|[^"\\\n])*"|'(?!'')[^'\n]*')
      | (?P<open>(?:\"\"\"|''')[\s\S]*\Z|["'][^\n]*\Z)
      | (?P<word>[\w-]+)
      | (?P<mark>[\[\]{}=,.\n])""",
    re.VERBOSE,
)


class Context(NamedTuple):
    path: tuple[str, ...]
    """The keys that lead to the value at the cursor, or to the table in which a key is being typed."""
    is_key: bool
    string: str | None
    """In a string, what is in it so far."""


def context_at_end(text: str) -> Context | None:
    """None in a comment, or in a picture."""
    table: tuple[str, ...] = ()
    keys: list[str] = []
    brackets: list[tuple[str, tuple[str, ...]]] = []
    """Each that is open, and the path of its value."""
    is_key, is_header, string = True, False, None
    for token in _TOKEN.finditer(text):
        sort, mark, is_last = token.lastgroup, token[0], token.end() == len(text)
        if is_last and (sort == "comment" or mark.startswith(('"""', "'''"))):
            return None
        if sort == "open":
            string = mark[1:]
        elif sort in ("word", "string") and is_key and not is_last:
            keys.append(mark.strip("\"'"))
        elif mark == "=":
            is_key = False
        elif mark == "[" and is_key and not brackets:
            table, is_header = (), True
        elif mark in "[{":
            brackets.append((mark, (*(brackets[-1][1] if brackets else table), *keys)))
            keys, is_key = [], mark == "{"
        elif mark in "]}" and brackets:
            brackets.pop()
            keys, is_key = [], False
        elif mark == "," and brackets:
            keys, is_key = [], brackets[-1][0] == "{"
        elif mark == "\n" and not brackets:
            table, keys, is_key, is_header = tuple(keys) if is_header else table, [], True, False
    return Context((*(brackets[-1][1] if brackets else table), *keys), is_key, string)
