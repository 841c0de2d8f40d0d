"""Errors and warnings about the files that people write, each with its place."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecs_games.core.errors import closest, unknown

_MOST_SHOWN = 100
_EMOJI_JOINER = "\u200d"


class Spot(NamedTuple):
    """A place in a file. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1

    def plus(self, columns: int) -> "Spot":
        return Spot(self.file, self.line, self.column + columns)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Problem:
    spot: Spot
    message: str
    severity: Literal["error", "warning"] = "error"
    cell: tuple[int, int] | None = None
    code: str = "invalid"
    """What sort of fault it is, for programs. Messages are reworded, and codes are not."""

    def __str__(self) -> str:
        return printable(f"{self.spot}: {self.severity}: {self.message}")


class LoadError(Exception):
    """A game or level cannot be used. It holds every problem that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_order(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return report(self.problems)


def fault(spot: Spot, message: str, code: str = "invalid") -> LoadError:
    """A LoadError with one problem, to raise."""
    return LoadError([Problem(spot, message, code=code)])


def warning(spot: Spot, message: str, code: str) -> Problem:
    return Problem(spot, message, "warning", code=code)


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.spot)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def report(problems: list[Problem]) -> str:
    lines = [str(problem) for problem in problems[:_MOST_SHOWN]]
    if len(problems) > _MOST_SHOWN:
        lines.append(f"and {len(problems) - _MOST_SHOWN} more")
    return "\n".join(lines)


def printable(text: str) -> str:
    """Text from a file may hold control characters, which a terminal would obey."""
    return "".join(char if char.isprintable() or char == _EMOJI_JOINER else "?" for char in text)


def no_such(spot: Spot, what: str, name: str, known: Iterable[str], hint: str = "") -> LoadError:
    """The fault of an unknown name. The `hint` is added unless the name looks like a misspelling."""
    names = list(known)
    if closest(name, names):
        return fault(spot, unknown(what, name, names), "misspelt")
    return fault(spot, unknown(what, name, names) + hint, "unknown-name")
