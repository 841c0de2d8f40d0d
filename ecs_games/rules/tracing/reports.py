"""A trace for the command line, and for a test that has failed."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from ecs_games.rules.rulebook import Rule
from ecs_games.rules.tracing.rows import as_text
from ecs_games.rules.tracing.trace import Trace

ROWS_IN_A_TEST = 2000
_LINES_IN_A_TEST = 20


def written_at(where: str, rules: Iterable[Rule]) -> Callable[[Rule], bool]:
    """A test for the rules on a line, given as `12` or `game.toml:12`. Any line of a long rule will do."""
    file, _, number = where.rpartition(":")
    if not (number.isascii() and number.isdecimal() and len(number) < 10):
        raise ValueError("give a line's number, such as 12, or a file and a line, such as game.toml:12")

    def is_there(rule: Rule) -> bool:
        lines = [each.line for each in (*rule.sources.values(), *(step.source for step in rule.steps))]
        is_in_file = PurePath(file).name in ("", PurePath(rule.sources[""].file).name)
        return is_in_file and min(lines) <= int(number) <= max(lines)

    rules = list(rules)
    if not any(map(is_there, rules)):
        labels = dict.fromkeys(
            each.label for each in sorted(rules, key=lambda each: abs(each.sources[""].line - int(number)))
        )
        nearest = f"the nearest is at {next(iter(labels))}" if labels else "this game has none"
        raise ValueError(f"there is no rule at line {where}; {nearest}")
    return is_there


def as_data(trace: Trace) -> dict[str, Any]:
    """What `--trace` adds to `--json`."""
    left_out = trace.count - len(trace.rows)
    return {"trace": list(map(asdict, trace.rows))} | ({"trace_left_out": left_out} if left_out else {})


def as_lines(trace: Trace) -> list[str]:
    left_out = trace.count - len(trace.rows)
    note = [f"the first {left_out:,} rows are left out; narrow the trace with --line or --ticks"] * bool(
        left_out
    )
    return [*note, *as_text(trace.rows)] or ["no rule's trigger came"]


def for_failed_test(trace: Trace) -> str:
    """The last of it, or nothing if no rule's trigger came."""
    lines = list(as_text(trace.rows))
    return "\n".join(["..."] * (len(lines) > _LINES_IN_A_TEST) + lines[-_LINES_IN_A_TEST:])
