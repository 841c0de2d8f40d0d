"""Trace an error that has none of the game's own lines back to the one that caused it.

Checking each write to a field would slow every system, so a bad one is looked for only after it has done harm.
"""

import ast
import linecache
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from ecs_games.core.checks.field_values import BadValue, bad_value_in
from ecs_games.core.errors import GameError, UserCodeError
from ecs_games.core.pack import Part
from ecs_games.core.schedule.system import System

__tracebackhide__ = True

State = Iterable[Mapping[type, object]]


def explain(error: Exception, system: System, state: State, parts: list[Part]) -> None:
    """Raise a better error, if there is one. The `parts` are all whose code may be to blame."""
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in traceback.walk_tb(error.__traceback__))
    if isinstance(error, GameError) or not all(each.startswith("ecs_games.") for each in modules):
        return
    better = _from_bad_value(state, parts) if system.built_in else UserCodeError(str(error), *system.source)
    if better is not None:
        for note in getattr(error, "__notes__", ()):
            better.add_note(note)
        raise better from error


def _from_bad_value(state: State, parts: list[Part]) -> GameError | None:
    bad = next(filter(None, (bad_value_in(each) for table in state for each in table.values())), None)
    if bad is None:
        return None
    files = {part.source[0] for part in parts if not part.built_in}
    writes = sorted(write for file in files for write in _writes(file, bad))
    if not writes:
        return GameError(bad.reason)
    (doubt, file, line), *rest = writes
    others = [f"{other}:{number}" for its_doubt, other, number in rest if its_doubt == doubt]
    return UserCodeError(bad.reason + f" (it is also set at {', '.join(others)})" * bool(others), file, line)


def _writes(file: str, bad: BadValue) -> Iterator[tuple[int, str, int]]:
    """The lines that may have set the field to that value, each after a number for how doubtful that is."""
    linecache.checkcache(file)
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(file)))):
            if isinstance(node, ast.Assign | ast.AugAssign | ast.keyword) and bad.field in _names_set_by(node):
                try:
                    written = ast.literal_eval(node.value)
                    if repr(written) == repr(bad.value):
                        yield 0, file, node.lineno
                    elif isinstance(written, tuple):
                        yield 2, file, node.lineno
                except (ValueError, TypeError):
                    yield 1, file, node.lineno


def _names_set_by(node: ast.Assign | ast.AugAssign | ast.keyword) -> list[str | None]:
    if isinstance(node, ast.keyword):
        return [node.arg]
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return [getattr(each, "attr", None) for target in targets for each in getattr(target, "elts", [target])]
