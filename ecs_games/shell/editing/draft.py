"""A level's file in three parts: the rows of its picture, and the text before and after them."""

import re
from typing import NamedTuple

from ecs_games.components import Cell
from ecs_games.loading.formats.level_file import Level, split_front_matter
from ecs_games.loading.formats.spelling import Spelling, spellings_of
from ecs_games.loading.game import Game
from ecs_games.loading.text import LINE_END, lines_of


class Row(NamedTuple):
    cells: str
    ending: str
    comments: str = ""
    """Any comment lines that stand just above it."""
    spelling: Spelling | None = None
    """How its cells are written, unless they stand in the file as they are."""

    def line(self, width: int) -> str:
        return self.spelling.line(self.cells, width) if self.spelling else self.cells


class Draft(NamedTuple):
    head: str
    rows: tuple[Row, ...]
    tail: str
    width: int

    @property
    def text(self) -> str:
        lines = (row.comments + row.line(self.width) + row.ending for row in self.rows)
        return self.head + "".join(lines) + self.tail

    def cells_with(self, char: str) -> list[Cell]:
        rows = ((y, row.cells) for y, row in enumerate(self.rows) if char in row.cells)
        return [(found.start(), y) for y, cells in rows for found in re.finditer(re.escape(char), cells)]

    def line_of_each_row(self) -> list[int]:
        lines, line = [], len(LINE_END.findall(self.head))
        for row in self.rows:
            line += len(LINE_END.findall(row.comments)) + 1
            lines.append(line)
        return lines


def draft_of(text: str, level: Level, game: Game) -> Draft:
    lines = re.findall(r"([^\r\n]*)(\r\n|\r|\n|$)", text)
    rows, previous = [], level.lines[0] - 1
    for number in level.lines:
        cells, ending = lines[number - 1]
        rows.append(Row(cells, ending, "".join(map("".join, lines[previous : number - 1]))))
        previous = number
    legend = game.blueprint(level).legend
    if level.columns or legend.spellings:
        spellings = spellings_of(level, legend, [row.cells for row in rows])
        # Of rows that share a line, the last keeps its ending, which may be the end of the file.
        end = next((row.ending for row in rows if row.ending), "\n")
        endings = [*(row.ending or end for row in rows[:-1]), rows[-1].ending]
        comments = (row.comments for row in rows)
        rows = list(map(Row, level.rows, endings, comments, spellings))
    head, tail = ("".join(map("".join, part)) for part in (lines[: level.lines[0] - 1], lines[previous:]))
    return Draft(head, tuple(rows), tail, max(1, *(len(lines_of(row.cells)[0].rstrip()) for row in rows)))


def front_matter_length(text: str) -> int:
    """The number of the line on which it ends."""
    lines = lines_of(text)
    body = {number for number, _ in split_front_matter(lines, "")[1]}
    return max(set(range(1, len(lines) + 1)) - body, default=0)
