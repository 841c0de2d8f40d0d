"""A level's file in three parts: the rows of its picture, and the text before and after them."""

import re
from typing import NamedTuple

from ecs_games.components import Cell
from ecs_games.loading.formats.level_file import Level, split_front_matter
from ecs_games.loading.formats.markers import BEGIN, BEGIN_LINE, END, END_LINE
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

    @property
    def line_end(self) -> str:
        return next((found[0] for found in LINE_END.finditer(self.text)), "\n")

    def line_of_each_row(self) -> list[int]:
        lines, line = [], len(LINE_END.findall(self.head))
        for row in self.rows:
            line += len(LINE_END.findall(row.comments)) + 1
            lines.append(line)
        return lines

    def with_markers(self) -> "Draft":
        end, last = self.line_end, self.rows[-1]
        return self._replace(
            head=self.head + BEGIN.format(width=self.width) + end,
            rows=(*self.rows[:-1], last._replace(ending=last.ending or end)),
            tail=END + last.ending + self.tail,
        )

    def without_markers(self) -> "Draft":
        (head, _), (tail, mark) = _split_lines(self.head), _split_lines(self.tail)
        begins = _lines_matching(BEGIN_LINE, head)
        if not begins or _lines_matching(END_LINE, head[begins[-1] :]):
            return self
        for at in _lines_matching(END_LINE, tail)[:1]:
            del head[begins[-1]], tail[at]
        return self._replace(head=_joined(head), tail=_joined(tail) + mark)


def draft_of(level: Level, game: Game) -> Draft:
    """The level's file, just as it is written."""
    lines, mark = _split_lines(level.text)
    rows, previous = [], level.lines[0] - 1
    for number in level.lines:
        cells, ending = lines[number - 1]
        rows.append(Row(cells, ending, _joined(lines[previous : number - 1])))
        previous = number
    legend = game.blueprint(level).legend
    if level.columns or legend.spellings:
        spellings = spellings_of(level, legend, [row.cells for row in rows])
        # Of rows that share a line, the last keeps its ending, which may be the end of the file.
        end = next((ending for _, ending in lines if ending), "\n")
        endings = [*(row.ending or end for row in rows[:-1]), rows[-1].ending]
        comments = (row.comments for row in rows)
        rows = list(map(Row, level.rows, endings, comments, spellings))
    head, tail = _joined(lines[: level.lines[0] - 1]), _joined(lines[previous:]) + mark
    # A row that could not be read is empty in the level, and is still shown.
    width = max(1, *map(len, level.rows), *(len(row.cells.rstrip()) for row in rows))
    return Draft(head, tuple(rows), tail, width)


def _split_lines(text: str) -> tuple[list[tuple[str, str]], str]:
    """Each line with its ending, and the character that ends a DOS file, if it has one."""
    body = text.removesuffix("\x1a")
    return re.findall(r"([^\r\n]*)(\r\n|\r|\n|$)", body), text[len(body) :]


def _joined(lines: list[tuple[str, str]]) -> str:
    return "".join(line + ending for line, ending in lines)


def _lines_matching(pattern: re.Pattern[str], lines: list[tuple[str, str]]) -> list[int]:
    return [at for at, (line, _) in enumerate(lines) if pattern.fullmatch(line)]


def split_head(text: str) -> tuple[list[str], list[str]]:
    """The lines up to the end of the front matter, and those after it."""
    lines = lines_of(text)
    body = {number for number, _ in split_front_matter(lines, "")[1]}
    length = max(set(range(1, len(lines) + 1)) - body, default=0)
    return lines[:length], lines[length:]
