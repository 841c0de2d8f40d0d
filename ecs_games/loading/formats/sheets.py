"""Pictures with separators between their cells: saved from a spreadsheet, written as numbers, or spaced out."""

import csv
import itertools
import re
import string
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ecs_games.core import limits
from ecs_games.loading.formats.declare import LevelFile, LevelPlan, NumberedLine
from ecs_games.loading.formats.level_file import is_comment
from ecs_games.loading.formats.markers import Spans
from ecs_games.loading.formats.rows import is_words, too_large
from ecs_games.loading.language.legend import Legend, is_one_cell
from ecs_games.loading.problems import Spot, fault

_NUMBER = r"-?\d{1,9}(?:\.0+(?:e\+00)?)?"
_NUMBERS = re.compile(rf"[\s\[{{(]*+{_NUMBER}(?:[ ,]++{_NUMBER})++[\s\]}}),;]*+")
_AROUND_A_LIST = re.compile(r"(?:[\w\s\[\]:]*+=)?[\s\[\]{}();]*+")
_LINES_SAMPLED = 200
_LEAST_SIDE = 3
_COLUMN_NAMES = [a + b for a in ("", *string.ascii_uppercase) for b in string.ascii_uppercase]


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    """A string, unless it is a row of a sheet. Comments and blank rows are always strings."""
    columns: Sequence[int] = ()
    separator: str = ""


def sheet_rows(lines: list[NumberedLine], file: LevelFile, spans: Spans) -> list[Row] | None:
    """None if this is an ordinary picture. The content decides, as Excel saves tabs in a `.txt`."""
    sample = list(itertools.islice((line for _, line in lines if line.strip()), _LINES_SAMPLED))
    is_csv = file.name.lower().rstrip(")").endswith((".csv", ".tsv"))
    if _is_numbers(sample, file.legend, is_csv):
        _check_size([(n, len(re.findall(_NUMBER, line))) for n, line in lines if not is_comment(line)], file)
        return _trimmed([_row_of_numbers(*each) for each in lines], file.legend, spans)
    marked = [line for number, line in lines if number in spans]
    for separator in "\t,;":
        may_be = is_csv or ((len(sample) > 1 or marked) and separator not in file.legend.entries)
        if may_be and (_is_separated_by(separator, sample) or _is_in_each_row(separator, marked)):
            _check_size([(n, line.strip(separator).count(separator)) for n, line in lines], file)
            rows = [_row_of_cells(number, line, separator) for number, line in lines]
            return _trimmed(rows, file.legend, spans, separator)
    return None


def _is_numbers(sample: list[str], legend: Legend, is_csv: bool) -> bool:
    """`1 0 1` is three cells, unless a space stands for something or the rows are uneven."""
    rows = [line for line in sample if not is_comment(line) and not _AROUND_A_LIST.fullmatch(line)]
    if len(rows) < 2 or not all(map(_NUMBERS.fullmatch, rows)):
        return False
    numbers = [re.findall(_NUMBER, row) for row in rows]
    if len(set(map(len, numbers))) > 1 or len(numbers[0]) < 3:
        return False
    if "," in rows[0]:
        # Two commas together are an empty cell.
        return (is_csv or "," not in legend.entries) and not re.search(r"(?m)(^|,) *,", "\n".join(rows))
    unknown = {each for row in numbers for each in row if len(each) > 1 and not legend.canonical(each)}
    return " " not in legend.entries and not (unknown and set("".join(unknown)) <= legend.entries.keys())


def _is_separated_by(separator: str, sample: list[str]) -> bool:
    def is_row(line: str) -> bool:
        cells = _cells(line, separator)
        filled = [cell for cell in cells if cell != " "]
        return len(cells) > 1 and (not filled or 2 * sum(map(is_one_cell, filled)) > len(filled))

    # With semicolons, a row that starts with an empty cell looks like a comment.
    lines = [line for line in sample if not is_comment(line) or (separator == ";" and line.count(";") > 2)]
    lines = [line for line in lines if line.strip(separator)]
    inner = [line for line in lines if separator in line.strip().strip(separator)]
    return bool(inner) and 2 * sum(map(is_row, lines)) > len(lines)


def _is_in_each_row(separator: str, marked: list[str]) -> bool:
    """The lines between markers are known to be rows, however few of their cells are filled."""
    rows = [line for line in marked if separator == ";" or not is_comment(line)]
    return bool(rows) and all(separator in line for line in rows)


def _check_size(widths: list[tuple[int, int]], file: LevelFile) -> None:
    """A sheet that is far too large is refused before its cells are read."""
    for _, together in itertools.groupby(widths, lambda each: each[1] > 0):
        numbers, counts = zip(*together, strict=True)
        if max(counts) * len(counts) > 2 * limits.BOARD_CELLS:
            raise fault(Spot(file.name, numbers[0]), too_large(max(counts), len(counts)), "over-limit")


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        cells = [line]
    return [_whole(cell.strip()) or " " for cell in cells]


def _whole(cell: str) -> str:
    """A program may write the number 1 as 1.0."""
    return cell.partition(".")[0] if len(cell) > 2 and re.fullmatch(_NUMBER, cell) else cell


def _row_of_numbers(number: int, line: str) -> Row:
    if not _NUMBERS.fullmatch(line):
        return Row(number, "" if _AROUND_A_LIST.fullmatch(line) and not is_comment(line) else line)
    found = list(re.finditer(_NUMBER, line))
    gap = line[found[0].end() : found[1].start()]
    return Row(number, [_whole(each[0]) for each in found], [each.start() + 1 for each in found], gap)


def _row_of_cells(number: int, line: str, separator: str) -> Row:
    # A sheet can be saved with thousands of empty columns.
    line = line.rstrip(separator + " ")
    cells = _cells(line, separator) if line else []
    filled = [cell for cell in cells if cell != " "]
    if not filled or re.fullmatch("sep=.?", line):
        return Row(number, "")
    is_note = is_comment(filled[0]) or not any(map(is_one_cell, filled))
    if is_note and (is_comment(line) or is_comment(filled[0]) or is_words(" ".join(filled))):
        return Row(number, "; " + " ".join(filled).lstrip("; "))
    parts = line.split(separator)
    widths = [len(part) + 1 for part in (parts if len(parts) == len(cells) else cells)]
    while cells[-1] == " ":
        del cells[-1], widths[-1]
    return Row(number, cells, list(itertools.accumulate(widths, initial=1))[:-1], separator)


def _trimmed(rows: list[Row], legend: Legend, spans: Spans, separator: str = "") -> list[Row]:
    """The rows without headings or a margin. Between markers every cell counts, and so does an empty row."""
    marked = [row if row.cells else Row(row.line, [" "], [1], separator) for row in rows if row.line in spans]
    others = _without_headings([row for row in rows if row.line not in spans], legend)
    return sorted(marked + _without_margin(others, legend), key=lambda row: row.line)


def _without_headings(rows: list[Row], legend: Legend) -> list[Row]:
    """Take off a first row or column that only counts the others, as `A B C` or `0 1 2`."""

    def is_heading(cells: Sequence[str]) -> bool:
        runs = [[str(at + start) for at in range(len(cells))] for start in (0, 1)]
        runs.append(_COLUMN_NAMES[: len(cells)])
        return len(cells) > 2 and list(cells) in runs and not all(map(legend.canonical, cells))

    if not (drawn := [row for row in rows if row.columns]):
        return rows
    top = drawn[0]
    if is_heading(top.cells[top.cells[0] == " " :]) and len(top.cells) >= max(len(row.cells) for row in drawn):
        rows, drawn = [row for row in rows if row is not top], drawn[1:]
    return _from_column(rows, 1) if is_heading([row.cells[0] for row in drawn]) else rows


def _without_margin(rows: list[Row], legend: Legend) -> list[Row]:
    """A walled level may have been drawn anywhere in its sheet."""
    starts = [
        next(((x, cell) for x, cell in enumerate(row.cells) if cell != " "), (len(row.cells), " "))
        for row in rows
        if row.columns
    ]
    margin = min((x for x, _ in starts), default=0)
    is_walled = margin and all(legend.is_wall(cell) for _, cell in (starts[0], starts[-1]))
    return _from_column(rows, margin) if is_walled else rows


def _from_column(rows: list[Row], first: int) -> list[Row]:
    return [
        row._replace(cells=row.cells[first:] or "", columns=row.columns[first:]) if row.columns else row
        for row in rows
    ]


def without_spacing(plan: LevelPlan, file: LevelFile) -> LevelPlan:
    """`# # #` is three walls, in a walled picture where nothing ever stands in the columns between."""
    if plan.columns or len(plan.rows) < _LEAST_SIDE or " " not in "".join(plan.rows[0]).strip():
        return plan
    rows = [file.legend.split(row) for row in plan.rows]
    marks = [[x for x, cell in enumerate(row) if cell != " "] for row in rows]
    margin = min(each[0] for each in marks if each)
    for stride in (2, 3):
        if not _is_walled(rows, marks, stride, file.legend):
            continue
        misaligned = [(y, x) for y, each in enumerate(marks) for x in each if (x - margin) % stride]
        if not misaligned:
            columns = [
                list(itertools.accumulate(map(len, row), initial=1))[:-1][margin::stride] for row in rows
            ]
            cells = [list(row[margin::stride]) for row in rows]
            return replace(plan, picture=cells, columns=columns, separator=" " * (stride - 1))
        if 3 * len({y for y, _ in misaligned}) <= len(rows):
            y, x = misaligned[0]
            message = (
                "the cells of this level seem to be separated by spaces, but this one is out of line, so every "
                "space counts as floor; line it up, or take all the spaces out"
            )
            file.warn(message, Spot(file.name, plan.lines[y], x + 1))
    return plan


def _is_walled(rows: list[Sequence[str]], marks: list[list[int]], stride: int, legend: Legend) -> bool:
    """Whether its top and bottom rows are walls `stride` apart, and most other rows have a wall at each end."""

    def is_border(y: int) -> bool:
        beside = sum(x + stride in marks[y] for x in marks[y])
        is_spaced = beside >= _LEAST_SIDE - 1 and not any((x - marks[y][0]) % stride for x in marks[y])
        return is_spaced and all(legend.is_wall(rows[y][x]) for x in marks[y])

    def is_closed(y: int) -> bool:
        return len(marks[y]) > 1 and all(legend.is_wall(rows[y][marks[y][end]]) for end in (0, -1))

    inner = range(1, len(rows) - 1)
    return is_border(0) and is_border(-1) and 2 * sum(map(is_closed, inner)) > len(inner)
