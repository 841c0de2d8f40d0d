"""A level, and the front matter that any level file may begin with."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from ecs_games.components import Cell
from ecs_games.loading.formats.declare import NumberedLine, Placed
from ecs_games.loading.problems import Problem, Spot, fault
from ecs_games.loading.toml.nodes import Node, parse_toml
from ecs_games.systems.generators import Generator

FENCE = "+++"


@dataclass(frozen=True, eq=False)
class Level:
    file: str
    text: str
    """The whole file that it came from."""
    index: int
    """Its place in that file, from 1."""
    title: str
    rows: tuple[str, ...]
    lines: tuple[int, ...]
    """The line of the file that each row is on, if its format can tell."""
    width: int
    height: int
    compiler: Any = field(repr=False)
    placed: tuple[Placed, ...] = field(default=(), repr=False)
    generator: Generator | None = field(default=None, repr=False)
    """What draws its rows as it is laid out, if it has none of its own."""

    def __deepcopy__(self, memo: object) -> "Level":
        return self

    @property
    def stem(self) -> str:
        return stem_of(self.file)

    def locate(self, problem: Problem) -> Problem:
        """Where the rows are not in the file to point at, the message says which cell is meant."""
        if self.lines or not self.rows:
            return problem
        cell = f", row {problem.cell[1] + 1}, column {problem.cell[0] + 1}" if problem.cell else ""
        return replace(problem, spot=Spot(self.file), message=f"in level {self.index}{cell}: {problem.message}")

    def spot(self, cell: Cell | None) -> Spot:
        if cell is None or not 0 <= cell[1] < len(self.lines):
            return Spot(self.file, self.lines[0] if self.lines else 1)
        return Spot(self.file, self.lines[cell[1]], max(cell[0], 0) + 1)


def stem_of(file: str) -> str:
    """A file's name with no ending. A level in a replay is from `REPLAY (FILE)`."""
    in_replay = re.fullmatch(r".* \((.*\.\w+)\)", PurePath(file).name)
    return PurePath(in_replay[1] if in_replay else file).stem


def split_front_matter(
    lines: list[str], file: str, first_line: int = 1
) -> tuple[dict[str, Node], list[NumberedLine]]:
    numbered = list(enumerate(lines, first_line))
    opening = next((at for at, line in enumerate(lines) if line.strip() and not is_comment(line)), None)
    if opening is None or lines[opening].strip() != FENCE:
        return {}, numbered
    closing = next((at for at in range(opening + 1, len(lines)) if lines[at].strip() == FENCE), None)
    if closing is None:
        raise fault(
            Spot(file, opening + first_line), f"this front matter never ends; close it with a line of {FENCE}"
        )
    toml = ["" if line.startswith(";") else line for line in lines[opening + 1 : closing]]
    return parse_toml(toml, file, opening + 1 + first_line).value, numbered[closing + 1 :]


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(";")
