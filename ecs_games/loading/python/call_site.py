"""Where each argument of a call is written, so that a fault in one can be shown at its own line."""

import ast
import linecache
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from types import FrameType

from ecs_games.core.errors import quoted
from ecs_games.loading.problems import Problem, Spot, warning


@dataclass(frozen=True)
class Site:
    """Where a value is written. What cannot be found in the source has the place of whatever holds it."""

    spot: Spot
    key_spot: Spot
    tree: ast.expr | None = None
    assigned: dict[str, ast.expr | None] = field(default_factory=dict)
    """The value of each name that its file assigns only once."""

    def argument(self, name: str, position: int | None = None) -> "Site":
        if isinstance(call := self.tree, ast.Call):
            for keyword in call.keywords:
                if keyword.arg == name:
                    return self._at(keyword.value, keyword)
            if position is not None and position < len(call.args):
                return self._at(call.args[position])
        return self._at(None)

    def entry(self, key: object, at: int, count: int) -> "Site":
        if not isinstance(table := self.tree, ast.Dict):
            return self.argument(str(key))
        for written, value in zip(table.keys, table.values, strict=True):
            if isinstance(written, ast.Constant) and written.value == key:
                return self._at(value, written)
        if len(table.keys) == count and None not in table.keys:
            return self._at(table.values[at], table.keys[at])
        return self._at(None)

    def repeated_keys(self) -> Iterator[Problem]:
        """Python keeps only the last of a dict's entries that have one key."""
        lines: dict[object, int] = {}
        for key in self.tree.keys if isinstance(self.tree, ast.Dict) else ():
            if isinstance(key, ast.Constant):
                if key.value in lines:
                    message = f"{quoted(key.value)} is also on line {lines[key.value]}, and this replaces that"
                    yield warning(self._at(key).spot, f"{message}; keep one", "defined-twice")
                lines[key.value] = key.lineno

    def item(self, at: int, count: int) -> "Site":
        items: Sequence[ast.expr] = self.tree.elts if isinstance(self.tree, ast.List | ast.Tuple) else ()
        stars = [index for index, each in enumerate(items) if isinstance(each, ast.Starred)]
        if not stars:
            return self._at(items[at] if len(items) == count else None)
        if at < stars[0]:
            return self._at(items[at])
        return self._at(items[at - count] if count - at < len(items) - stars[-1] else None)

    def above_picture(self) -> Spot:
        """A level's rows are counted from the line after its spot, since TOML drops the first line end."""
        text = self.tree
        if isinstance(text, ast.Constant) and (text.end_lineno or 0) - text.lineno > str(text.value).count(
            "\n"
        ):
            return self.spot  # A backslash has dropped it here too.
        return self.spot._replace(line=max(self.spot.line - 1, 1))

    def _at(self, tree: ast.expr | None, key: ast.expr | ast.keyword | None = None) -> "Site":
        if tree is None:
            return self if self.tree is None else replace(self, tree=None)
        key = key or tree
        if isinstance(tree, ast.Name):
            tree = self.assigned.get(tree.id) or tree
        spot, key_spot = (Spot(self.spot.file, each.lineno, each.col_offset + 1) for each in (tree, key))
        return Site(spot, key_spot, tree, self.assigned)


def site_of_call(frame: FrameType) -> Site:
    """The call that this frame is making."""
    file = frame.f_code.co_filename
    linecache.checkcache(file)
    calls, assigned = _read("".join(linecache.getlines(file)))
    position = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    spot = Spot(file, frame.f_lineno)
    return Site(spot, spot, calls.get((position[1], position[3])), assigned)


@lru_cache(maxsize=4)
def _read(source: str) -> tuple[dict[object, ast.Call], dict[str, ast.expr | None]]:
    """The calls in a file, by where each ends, and what its names are assigned."""
    calls: dict[object, ast.Call] = {}
    assigned: dict[str, ast.expr | None] = {}
    try:
        tree = ast.parse(source)
    except SyntaxError:  # The file has changed since it began to run.
        return calls, assigned
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            calls[node.end_lineno, node.end_col_offset] = node
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                assigned[name] = None if name in assigned else value
    return calls, assigned
