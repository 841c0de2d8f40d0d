"""TOML values that know where they were written. tomllib parses; this file only finds the places."""

import bisect
import itertools
import re
import sys
from dataclasses import dataclass
from typing import Any

from ecs_games.core import limits
from ecs_games.core.errors import dash_in
from ecs_games.loading.problems import Spot, fault
from ecs_games.loading.text import check_length

if sys.version_info < (3, 15):
    import tomllib
else:
    # From 3.15, tomllib also reads TOML 1.1. A game that used it would not load in its own web page.
    import tomli as tomllib

_Path = tuple[str | int, ...]
_STRING = r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}' r"|'''.*?'{3,5}" r'|"(?:[^"\\\n]|\\.)*+"' r"|'[^'\n]*+'"
_TOKEN = re.compile(rf"#[^\n]*+|{_STRING}|[\[\]{{}},=.\n]|[^\s\[\]{{}},=.#\"']++", re.DOTALL)


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """`value` is a dict of nodes, a list of nodes or a plain value."""

    value: Any
    spot: Spot
    key_spot: Spot

    def holding(self, value: Any, columns: int = 0) -> "Node":
        return Node(value, self.spot.plus(columns), self.key_spot)


@dataclass(frozen=True, slots=True, eq=False)
class Instance:
    """A node's value where Python gives a component or a resource, and a game file would have a table."""

    cls: type
    fields: dict[str, Node]
    """The fields that are to be checked."""
    values: dict[str, Any]
    """The fields as they were given, which keeps the types of a game's own data."""
    is_removed: bool = False
    """It stands for `false`."""


class PythonList(list[Node]):
    """A list or a tuple from Python, where a pair may be a direction."""


def parse_toml(lines: list[str], file: str, first_line: int = 1) -> Node:
    check_length(len(lines), file)
    text = "\n".join(lines) + "\n"
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def spot_at(offset: int) -> Spot:
        line = bisect.bisect_right(line_starts, offset) - 1
        return Spot(file, line + first_line, offset - line_starts[line] + 1)

    found = list(itertools.islice(_TOKEN.finditer(text), limits.TOML_TOKENS + 1))
    tokens = [(match[0], match.start()) for match in found if not match[0].startswith("#")]
    depth = dots = 0
    for token, offset in tokens:
        depth += (token in "[{") - (token in "]}")
        dots = 0 if token in "\n,=" else dots + (token == ".")
        if depth + dots > limits.NESTING:
            raise fault(spot_at(offset), f"this is nested over {limits.NESTING} deep; flatten it", "over-limit")
    if len(found) > limits.TOML_TOKENS:
        raise fault(
            spot_at(found[-1].start()),
            f"this is over the limit of {limits.TOML_TOKENS:,} words and signs; split it",
            "over-limit",
        )
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise _explain(str(error), lines, file, first_line) from None
    places = {path: (spot_at(key), spot_at(value)) for path, (key, value) in _Locator(tokens).places.items()}
    return _attach(data, (), places, Spot(file, first_line))


def from_python(value: Any, spot: Spot) -> Node:
    if isinstance(value, dict):
        value = {str(key): from_python(item, spot) for key, item in value.items()}
    elif isinstance(value, list | tuple):
        value = PythonList(from_python(item, spot) for item in value)
    return Node(value, spot, spot)


def bare(node: Node) -> Any:
    """Its value, without the places."""
    if isinstance(node.value, dict):
        return {key: bare(item) for key, item in node.value.items()}
    return [bare(item) for item in node.value] if isinstance(node.value, list) else node.value


def _attach(value: Any, path: _Path, places: dict[_Path, tuple[Spot, Spot]], fallback: Spot) -> Node:
    key_spot, spot = places.get(path, (fallback, fallback))
    if isinstance(value, dict):
        value = {key: _attach(item, (*path, key), places, spot) for key, item in value.items()}
    elif isinstance(value, list):
        value = [_attach(item, (*path, at), places, spot) for at, item in enumerate(value)]
    return Node(value, spot, key_spot)


class _Locator:
    """Walks the tokens of valid TOML, and notes the offset of each key and value."""

    def __init__(self, tokens: list[tuple[str, int]]) -> None:
        self.places: dict[_Path, tuple[int, int]] = {}
        self._tokens, self._at = tokens, 0
        self._lengths: dict[_Path, int] = {}
        table: _Path = ()
        while self._at < len(tokens):
            if self._skip("\n"):
                continue
            if not self._skip("["):
                self._pair(table)
                continue
            is_array = self._skip("[")
            table, offset = self._key((), in_header=True)
            if is_array:
                self._lengths[table] = self._lengths.get(table, 0) + 1
                table = (*table, self._lengths[table] - 1)
                self.places[table] = (offset, offset)
            while self._skip("]"):
                pass

    def _skip(self, token: str) -> bool:
        found = self._tokens[self._at][0] == token
        self._at += found
        return found

    def _key(self, path: _Path, in_header: bool = False) -> tuple[_Path, int]:
        while True:
            token, offset = self._tokens[self._at]
            self._at += 1
            path = (*path, next(iter(tomllib.loads(f"{token}=0"))) if token[0] in "\"'" else token)
            self.places.setdefault(path, (offset, offset))
            if not self._skip("."):
                return path, offset
            if in_header and path in self._lengths:
                path = (*path, self._lengths[path] - 1)

    def _pair(self, table: _Path) -> None:
        path, offset = self._key(table)
        self._skip("=")
        self._value(path, offset)

    def _value(self, path: _Path, key_offset: int) -> None:
        self.places[path] = (key_offset, self._tokens[self._at][1])
        if self._skip("{"):
            while not self._skip("}"):
                if not (self._skip(",") or self._skip("\n")):
                    self._pair(path)
        elif self._skip("["):
            count = 0
            while not self._skip("]"):
                if not (self._skip(",") or self._skip("\n")):
                    self._value((*path, count), self._tokens[self._at][1])
                    count += 1
        else:
            while self._tokens[self._at][0] not in (",", "]", "}", "\n"):
                self._at += 1


def _explain(error: str, lines: list[str], file: str, first_line: int) -> Exception:
    found = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", error)
    line = min(int(found[1]), len(lines)) if found and found[1] else len(lines)
    column = int(found[2]) if found and found[2] else 1
    what = (error[: found.start()] if found else error)[:120]
    text = lines[line - 1] if lines else ""
    if text.startswith("```"):
        remedy = "delete the lines of ``` that were copied with it"
    elif re.search("[\u201c\u201d\u2018\u2019]", text):
        remedy = "use straight quotes, not curly ones"
    elif dash := dash_in(text[column - 1 : column]):
        remedy = dash
    elif what.startswith("Invalid value"):
        remedy = 'put words in quotes, as in look = "box red", and write true and false in small letters'
    elif "overwrite" in what or "twice" in what or "Duplicate" in what or "immutable" in what:
        remedy = "this key is already set above, so set it in one place"
    elif "inline table" in what or "key part" in what:
        remedy = "keep a { ... } on one line, with commas between its keys and none after the last"
    elif "array" in what:
        remedy = "look for a missing comma or ] on this line or the one before"
    elif "backslash" in what or "Unescaped" in what:
        remedy = "write / in place of \\, or use single quotes"
    else:
        remedy = 'write each line as key = "value", with its quotes and brackets closed'
    spot = Spot(file, max(line, 1) + first_line - 1, column)
    return fault(spot, f"this is not TOML: {what[:1].lower()}{what[1:]}; {remedy}", "not-toml")
