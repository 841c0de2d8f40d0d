"""A level, and the front matter that any level file may begin with."""

import csv
import re
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from ecs_games.components import Cell
from ecs_games.loading.formats.declare import NumberedLine, Placed
from ecs_games.loading.formats.files_beside import FilesBeside
from ecs_games.loading.formats.markers import BEGIN_LINE
from ecs_games.loading.formats.pasted import CODE_FENCE
from ecs_games.loading.formats.rows import Columns, column_of
from ecs_games.loading.language.compiler import Compiler
from ecs_games.loading.problems import Problem, Spot, fault
from ecs_games.loading.toml.nodes import Node, parse_toml
from ecs_games.systems.grid.generators import Generator

FENCE = "+++"
# A spreadsheet fills out every row with separators.
_FENCE_LINE = re.compile(r'\s*"?\+\+\+"?[,;\s]*')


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
    compiler: Compiler = field(repr=False)
    placed: tuple[Placed, ...] = field(default=(), repr=False)
    generator: Generator | None = field(default=None, repr=False)
    """The generator that draws its rows when its world is built, if it has none of its own."""
    columns: Columns = field(default=(), repr=False)
    """The column of the file that each cell is in, if that differs from its place in its row."""
    separator: str = field(default="", repr=False)
    beside: FilesBeside = field(default_factory=lambda: FilesBeside(None), repr=False)
    """The other files that it was made from."""
    has_unread_cells: bool = field(default=False, repr=False)
    """Some of its characters are not in the legend, and are read as floor."""

    def __deepcopy__(self, memo: object) -> "Level":
        return self

    @property
    def stem(self) -> str:
        return stem_of(self.file)

    @property
    def has_picture(self) -> bool:
        """Whether its file has rows for it. A blank board of the game's `size` has none."""
        return bool(self.lines) and any(self.rows)

    def locate(self, problem: Problem) -> Problem:
        """If the problem's cell has no line in the file, say in the message which cell it is."""
        if self.placed and not self.rows and problem.cell:
            return replace(problem, message=f"at {problem.cell[0]}, {problem.cell[1]}: {problem.message}")
        if self.lines or not self.rows:
            return problem
        cell = f", row {problem.cell[1] + 1}, column {problem.cell[0] + 1}" if problem.cell else ""
        return replace(problem, spot=Spot(self.file), message=f"in level {self.index}{cell}: {problem.message}")

    def spot(self, cell: Cell | None) -> Spot:
        if cell is None or not 0 <= cell[1] < len(self.lines):
            return Spot(self.file, self.lines[0] if self.lines else 1)
        return Spot(self.file, self.lines[cell[1]], column_of(self.columns, cell))


def stem_of(file: str) -> str:
    """A file's name without its suffix. For a level in a replay, `file` is `REPLAY (FILE)`."""
    in_replay = re.fullmatch(r".* \((.*\.\w+)\)", PurePath(file).name)
    return PurePath(in_replay[1] if in_replay else file).stem


def without_number(stem: str) -> str:
    """`2-cellar` is `cellar`. The number is only there to put the files in order."""
    return re.sub(r"^\d+[-_ ]+", "", stem)


def split_front_matter(
    lines: list[str], file: str, first_line: int = 1
) -> tuple[dict[str, Node], list[NumberedLine]]:
    """The settings between two lines of `+++` at the top, and the lines of the rest."""
    numbered = list(enumerate(lines, first_line))
    written = [at for at, line in enumerate(lines) if line.strip() and not is_comment(line)]
    # It may have been pasted inside a code fence, with the picture.
    fenced = next((at for at, line in enumerate(lines) if "```" in line and CODE_FENCE.fullmatch(line)), None)
    starts = [*written[:1], *[at for at in written if fenced is not None and at > fenced][:1]]
    opening = next((at for at in starts if _FENCE_LINE.fullmatch(lines[at])), None)
    # After a marker, +++ is a row of the picture.
    if opening is None or any(map(BEGIN_LINE.fullmatch, lines[:opening])):
        return {}, numbered
    closing = next((at for at in written if at > opening and _FENCE_LINE.fullmatch(lines[at])), None)
    if closing is None:
        raise fault(
            Spot(file, opening + first_line), f"this front matter never ends; close it with a line of {FENCE}"
        )
    toml = ["" if line.startswith(";") else line for line in lines[opening + 1 : closing]]
    if separator := re.findall(r"([,;\t])\1+", lines[opening]):
        toml = [_as_typed(line, separator[0]) for line in toml]
    reopened = numbered[fenced : fenced + 1] if fenced is not None and fenced < opening else []
    return parse_toml(toml, file, opening + 1 + first_line).value, reopened + numbered[closing + 1 :]


def _as_typed(line: str, separator: str) -> str:
    """A line of front matter that a spreadsheet has put in cells and saved again."""
    cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator), [])
    return separator.join(cells).rstrip(separator)


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(";")
