"""A line of a Sokoban collection: whether it is part of a picture, and the rows that it spells."""

import re
from typing import Literal

from ecs_games.core import limits
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.rows import is_words
from ecs_games.loading.formats.sheets import Row
from ecs_games.loading.problems import Spot, fault

WALLS, FLOORS = "#*", " -_"
LETTERS = {"p": "@", "P": "+", "b": "$", "B": "*"}
_DIGITS = "0123456789"
_MOVES = re.compile(r"[\d\s()\[\]{}*]*+[udlr][udlr\d\s()\[\]{}*]*+", re.IGNORECASE)
_NUMBERED = re.compile(r"#+\s*\d+[.:)]?(\s+#+)?")


class Notation:
    """Letters, counts and `|` have their standard meanings only where the legend gives them none."""

    def __init__(self, file: LevelFile) -> None:
        self.file, legend = file.name, file.legend
        self._legend = legend
        self._letters = {a: b for a, b in LETTERS.items() if b in legend.entries and not legend.canonical(a)}
        self._signs = {char for char in f"{_DIGITS}()|" if char not in legend.entries}
        if not self._signs.issuperset(f"{_DIGITS}()"):
            self._signs &= {"|"}
        self._plain = {" ", *legend.entries}
        # A legend may have a wall of its own.
        self._walls = {
            *WALLS,
            *(char for char, stacks in legend.entries.items() if stacks == legend.entries.get("#")),
        }
        self._known = {*self._plain, *self._letters, *self._signs}
        self._cells_left = limits.FILE_BYTES

    def sort_of(self, line: str) -> Literal["row", "note", "either"]:
        """A row with a typo in it is still a row, so that the typo is reported and not skipped."""
        marks = line.strip().strip("-_|")
        if self._plain.issuperset(marks) and not self._walls.isdisjoint(marks):
            return "row"
        if not line.strip() or line.lstrip().startswith((";", "::")) or is_moves(marks):
            return "note"
        cells = self._legend.split(marks)
        known = sum(cell in self._known or self._legend.canonical(cell) is not None for cell in cells)
        ends = marks.strip(f"{_DIGITS}()|{FLOORS}") or " "
        has_wall = "#" in marks or "*" in marks
        if known == len(cells):
            is_whole = marks[-1:] not in self._signs - {")"} and ends[0] in "#*B" and ends[-1] in "#*B"
            return "row" if has_wall and is_whole and not _NUMBERED.fullmatch(marks) else "either"
        if "#" in marks and (ends[0] in WALLS or ends[-1] in WALLS):
            return "row" if 2 * known > len(cells) and not is_words(marks) else "either"
        return "note"

    def rows_of(self, number: int, line: str) -> list[Row]:
        if self._plain.issuperset(line) or not (self._signs | self._letters.keys()) & set(line):
            return [Row(number, line)]
        rows, start = [], 0
        for part in line.removesuffix("|").split("|") if "|" in self._signs else [line]:
            cells = self._expanded(part, Spot(self.file, number, start + 1))
            rows.append(Row(number, "".join(char for char, _ in cells), [column for _, column in cells]))
            start += len(part) + 1
        return rows

    def _expanded(self, row: str, spot: Spot) -> list[tuple[str, int]]:
        """`2(#-)3#` is `#-#-###`. Each cell comes with its column in the file."""
        groups: list[tuple[int, list[tuple[str, int]]]] = [(1, [])]
        counted = r"([0-9]*)(.)" if "(" in self._signs else r"()(.)"
        for found in re.finditer(counted, row):
            count, char, here = int(found[1][:9] or 1), found[2], spot.plus(found.start(2))
            if char == "(" and char in self._signs:
                groups.append((count, []))
                continue
            if char in _DIGITS and char in self._signs:
                raise fault(here, "this count has nothing to repeat; a row is written on one line, as in 7#")
            if char == ")" and len(groups) > 1:
                count, cells = groups.pop()
            else:
                cells = [(self._letters.get(char, char), here.column)]
            self._cells_left -= count * len(cells)
            if len(groups[-1][1]) + count * len(cells) > limits.BOARD_SIDE or self._cells_left < 0:
                most = f"{limits.BOARD_SIDE:,} cells in a row and {limits.FILE_BYTES:,} in a file"
                raise fault(here, f"this count is over the limit of {most}; look for a typo", "over-limit")
            groups[-1][1].extend(cells * count)
        if len(groups) > 1:
            raise fault(spot.plus(row.index("(")), "a bracket in this row is never closed; write it as 3(#-)")
        return groups[0][1]


def is_moves(line: str) -> bool:
    """Whether it is part of a solution. A short one, such as `L2`, is more likely a title."""
    return len(line) > 4 and bool(_MOVES.fullmatch(line))
