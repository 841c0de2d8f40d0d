"""`run --trace` and `--line`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

import click

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.problems import printable
from ecs_games.rules.rulebook import Rule, Rulebook
from ecs_games.rules.tracing.rows import as_text
from ecs_games.rules.tracing.trace import Trace


class TracedRun:
    def __init__(self, levels: Sequence[Level], line: str | None) -> None:
        self.trace = Trace(wanted=None if line is None else _written_at(line, levels))

    def as_data(self) -> dict[str, Any]:
        """What is added to `--json`."""
        rows, left_out = list(map(asdict, self.trace.rows)), self.trace.left_out
        return {"trace": rows} | ({"trace_left_out": left_out} if left_out else {})

    def print(self, err: bool = False) -> None:
        if left_out := self.trace.left_out:
            click.echo(f"the first {left_out:,} rows are left out; narrow it with --line or --ticks", err=err)
        click.echo("\n".join(map(printable, as_text(self.trace.rows))) or "no rule was triggered", err=err)


def _written_at(where: str, levels: Sequence[Level]) -> Callable[[Rule], bool]:
    """A test for the rules on a line, given as `12` or `game.toml:12`. Any line of a long rule will do."""
    file, _, number = where.rpartition(":")
    if not (number.isdecimal() and len(number) < 10):
        remedy = "give a line's number, such as 12, or a file and a line, such as game.toml:12"
        raise click.BadParameter(remedy, param_hint="--line")

    def is_there(rule: Rule) -> bool:
        lines = [each.line for each in (*rule.sources.values(), *(call.source for call in rule.calls))]
        is_in_file = PurePath(file).name in ("", PurePath(rule.sources[""].file).name)
        return is_in_file and min(lines) <= int(number) <= max(lines)

    blueprints = (compiler.blueprint() for compiler in dict.fromkeys(level.compiler for level in levels))
    books = (each for blueprint in blueprints for each in blueprint.resources if isinstance(each, Rulebook))
    rules = [rule for book in books for rule in book.rules]
    if not any(map(is_there, rules)):
        nearest = min(rules, key=lambda rule: abs(rule.sources[""].line - int(number)), default=None)
        remedy = f"the nearest is at {nearest.label}" if nearest else "this game has none"
        raise click.BadParameter(printable(f"there is no rule at {where}; {remedy}"), param_hint="--line")
    return is_there
