"""Check a picture's rows against the legend."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ecs_games.components import Cell
from ecs_games.core import limits
from ecs_games.core.errors import quoted, with_article
from ecs_games.loading.formats.declare import LevelPlan
from ecs_games.loading.language.legend import Legend, is_one_cell
from ecs_games.loading.problems import Problem, Spot, fault

Columns = tuple[Sequence[int], ...]
_MOST_SUGGESTED = 16
_COMMENT_AFTER_ROW = re.compile(r"(?<=\S)\s+(;|//)\s*\w\w")
_BOX_DRAWING = re.compile("[\u2500-\u259f]")


def read_rows(plan: LevelPlan, legend: Legend, file: str) -> tuple[list[str], Columns, list[Problem]]:
    """The rows in the legend's own spelling. What cannot be read is floor, and is reported once.

    It also returns each cell's column in the file, if that differs from its place in its row.
    """
    picture = [legend.split(row) for row in plan.rows]
    lines, width = plan.lines or [1] * len(picture), max(map(len, picture))
    if not limits.board_fits(width, len(picture)):
        raise fault(Spot(file, lines[0]), too_large(width, len(picture)), "over-limit")
    columns = tuple(plan.columns)
    if not columns and not all(isinstance(row, str) for row in picture):
        columns = tuple(map(_columns_of, picture))

    def spot(x: int, y: int) -> Spot:
        return Spot(file, lines[y], column_of(columns, (x, y)))

    rows, problems = [], []
    unknown: dict[str, list[Cell]] = {}
    for y, cells in enumerate(picture):
        spelling = {cell: legend.canonical(cell) for cell in set(cells)}
        if None in spelling.values():
            line = "".join(cells)
            if not plan.columns and _is_stray_line(line, y, picture, legend):
                problems.append(_stray_line(line, spot(len(line) - len(line.lstrip()), y), y))
                rows.append("")
                continue
            if not columns and (found := _COMMENT_AFTER_ROW.search(line)) and not spelling[found[1][0]]:
                message = "a comment cannot follow a row; put it on a line of its own that starts with ;"
                x = found.start(1)
                problems.append(Problem(spot(x, y), message, cell=(x, y), code="stray-title"))
                cells = cells[: found.start()]
            for x, cell in enumerate(cells):
                if spelling[cell] is None:
                    unknown.setdefault(cell, []).append((x, y))
        rows.append("".join([spelling[cell] or " " for cell in cells]))
    drawn = [row for row, read in zip(picture, rows, strict=True) if read]
    if unknown and _is_another_legend(drawn, unknown, legend):
        first = min((places[0] for places in unknown.values()), key=lambda cell: cell[::-1])
        message = _legend_to_add(drawn, unknown, legend)
        return rows, columns, [Problem(spot(*first), message, cell=first, code="unknown-legend")]
    for cell, places in unknown.items():
        code = "tab" if cell == "\t" else "unknown-character"
        message = _unknown_character(cell, places, len(picture), legend)
        problems.append(Problem(spot(*places[0]), message, cell=places[0], code=code))
    return rows, columns, problems


def column_of(columns: Columns, cell: Cell) -> int:
    """Floor past the end of a row is counted on from its last cell."""
    x, row = max(cell[0], 0), columns[cell[1]] if cell[1] < len(columns) else ()
    return row[x] if x < len(row) else (row[-1] if row else 0) + x + 1 - len(row)


def too_large(width: int, height: int) -> str:
    most = f"{limits.BOARD_SIDE:,} on a side and {limits.BOARD_CELLS:,} cells in all"
    return f"this board is {width:,} by {height:,}, and the limit is {most}; make it smaller"


def is_words(text: str) -> bool:
    """`XXXX` is a row of walls, and `Level` is a word."""
    return any(len(set(word)) > 2 for word in re.findall(r"[^\W\d_]{3,}", text))


def _columns_of(cells: Sequence[str]) -> list[int]:
    columns = [1]
    for cell in cells:
        columns.append(columns[-1] + len(cell))
    return columns


def _is_stray_line(line: str, y: int, picture: list[Sequence[str]], legend: Legend) -> bool:
    """Words above or below the picture, or with no wall of their own in a picture that has walls."""
    if y in (0, len(picture) - 1):
        return _is_prose(line, legend)
    is_walled = any(map(legend.is_wall, set(picture[len(picture) // 2]) | set(picture[-1])))
    return is_walled and is_words(line) and not any(map(legend.is_wall, set(line))) and _is_prose(line, legend)


def _is_prose(line: str, legend: Legend) -> bool:
    marks = line.replace(" ", "").replace("\t", "")
    unknown_count = sum(char not in legend.entries for char in marks)
    return bool(re.search(r"([^\W\d_])(?!\1)[^\W\d_]", line)) and 3 * unknown_count >= len(marks)


def _stray_line(line: str, spot: Spot, y: int) -> Problem:
    if " = " in line:
        guess = "setting; put it at the top, between two lines of +++"
    elif y == 0:
        guess = "title; start the line with ; to make it a comment, or set title in the front matter"
    else:
        guess = "note; start the line with ; to make it a comment"
    message = f"{quoted(line.strip())} looks like a {guess}"
    return Problem(spot, message, cell=(0, y), code="stray-title")


def _unknown_character(cell: str, places: list[Cell], height: int, legend: Legend) -> str:
    more = f" ({len(places)} in all)" if len(places) > 1 else ""
    if cell == "\t" and sum(x == 0 for x, _ in places) == height > 1:
        return "every row is indented with a tab; take the indent away"
    if cell == "\t":
        return f"a tab{more} has no fixed width; replace it with spaces, one for each cell"
    known = " ".join(legend.spell(char) for char in legend.entries if char != " ")
    if not is_one_cell(cell):
        return f"a cell holds one character or number, and not {quoted(cell)}{more}; this game knows {known}"
    name = quoted(cell) if cell[0].isprintable() else f"U+{ord(cell[0]):04X}"
    # A character that an editor has substituted may look just like one that the game knows.
    name += "" if cell.isascii() else f", {with_article(unicodedata.name(cell[0], 'symbol').lower())}"
    if (plain := unicodedata.normalize("NFKC", cell)).strip() and all(map(legend.canonical, plain)):
        return f"unknown character {name}{more}; type {quoted(plain)} in its place"
    return f"unknown character {name}{more}; this game knows {known}"


def _is_another_legend(picture: list[Sequence[str]], unknown: dict[str, list[Cell]], legend: Legend) -> bool:
    """Whether so much is unknown that it is one mistake. A few unknown characters are typos, each reported."""
    drawn = Counter(cell for row in picture for cell in row if not cell.isspace())
    counts = [drawn[cell] for cell in unknown if cell[0].isprintable() and is_one_cell(cell)]
    has_player = any(legend.canonical(cell) in legend.first_players for cell in drawn)
    is_much = 3 * sum(counts) >= drawn.total() and sum(counts) > 3
    return is_much or (len(counts) > 1 and bool(legend.first_players) and not has_player)


def _legend_to_add(picture: list[Sequence[str]], unknown: dict[str, list[Cell]], legend: Legend) -> str:
    """A message with front matter to paste. It guesses that the characters along the edges are walls."""
    drawn = Counter(cell for row in picture for cell in row if not cell.isspace())
    # Numbers that this game knows are unlikely to mean the same there.
    are_numbers = all(cell.lstrip("-").isdecimal() for cell in drawn)
    wanted = [cell for cell in drawn if (are_numbers or cell in unknown) and is_one_cell(cell)]
    edge = {*picture[0], *picture[-1]}
    wall = next((stacks[0][0].name for char, stacks in legend.entries.items() if legend.is_wall(char)), None)

    def entry(cell: str) -> str:
        is_wall = wall and (cell in edge or _BOX_DRAWING.match(cell))
        return json.dumps(cell, ensure_ascii=False) + (f' = "{wall}"' if is_wall else " = []")

    entries = ", ".join(map(entry, wanted[:_MOST_SUGGESTED]))
    kinds = dict.fromkeys(kind.name for kind in legend.kinds())
    others = [f'"{name}"' for name in kinds if name != wall][:4]
    remedy = f"; [] is floor, and other kinds include {', '.join(others)}" if others else ""
    return (
        "this level is drawn in another legend; say what each character is, "
        f"between two lines of +++ at the top: legend = {{ {entries} }}{remedy}"
    )
