"""Write a row of cells back in the way that its file has them: as emoji, or with separators between."""

import re
from typing import NamedTuple

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.language.legend import Legend


class Spelling(NamedTuple):
    legend: Legend
    separator: str = ""
    before: str = ""
    """The text before the first cell, such as a margin or a bracket."""
    after: str = ""
    floor: str = " "
    as_read: tuple[str, str] = ("", "")
    """The cells that the line had, and the line itself."""
    of_numbers: bool = False
    """Every cell of the level was a number."""

    def line(self, cells: str, width: int) -> str:
        if cells and cells == self.as_read[0]:
            return self.as_read[1]
        if not self.separator:
            return self.legend.spell(cells)
        spelt = (self.floor if char == " " else self._cell(char) for char in cells.ljust(width))
        return self.before + self.separator.join(spelt) + self.after

    def _cell(self, char: str) -> str:
        text = self.legend.spell(char)
        return '"' + text.replace('"', '""') + '"' if text in (self.separator, '"') else text


def spellings_of(level: Level, legend: Legend, lines: list[str]) -> list[Spelling]:
    """One for each row. `lines` are those that the rows are on."""
    if not level.separator:
        # Rows that share a line are each given their own.
        whole = len(set(level.lines)) == len(level.lines)
        return [
            Spelling(legend, as_read=(row, line) if whole else ("", ""))
            for row, line in zip(level.rows, lines, strict=True)
        ]
    numbers = (char for char, stacks in legend.entries.items() if stacks == ((),) and char.isdecimal())
    is_numbers = all(is_number(legend.spell(char)) for row in level.rows for char in row)
    floor, before, found = next(numbers, "") if is_numbers else "", "", []
    # Between spaces, a cell of floor must take up its column.
    floor = floor or " " * (not level.separator.strip(" "))
    for row, line, columns in zip(level.rows, lines, level.columns, strict=True):
        before = line[: columns[0] - 1] if columns else before
        closing = re.search(r"[\]})][\s\]}),;]*$", line) if is_numbers else None
        after = closing[0] if closing else ""
        found.append(Spelling(legend, level.separator, before, after, floor, (row, line), is_numbers))
    return found


def is_number(cell: str) -> bool:
    return cell.lstrip("-").isdecimal()


def can_be_rewritten(level: Level) -> bool:
    """Pictures and sheets can be written back. Rows inside XML cannot."""
    is_xml = bool(level.columns) and level.text.lstrip().startswith("<") and "</" in level.text
    return bool(level.lines) and not is_xml
