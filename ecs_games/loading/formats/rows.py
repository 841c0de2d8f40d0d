"""Check a picture's rows against the legend."""

import re
import unicodedata

from ecs_games.components import Cell
from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.formats.declare import NumberedLine
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.problems import Problem, Spot, fault


def read_rows(picture: list[NumberedLine], legend: Legend, file: str) -> tuple[list[str], list[Problem]]:
    """The rows in the legend's own spelling. What cannot be read is floor, and is reported once."""
    width = max(len(line) for _, line in picture)
    if not limits.board_fits(width, len(picture)):
        raise fault(Spot(file, picture[0][0]), too_large(width, len(picture)), "over-limit")
    rows, problems = [], []
    strangers: dict[str, list[tuple[Spot, Cell]]] = {}
    for y, (number, line) in enumerate(picture):
        spelling = {char: legend.canonical(char) for char in set(line)}
        if None in spelling.values() and y in (0, len(picture) - 1) and _is_prose(line, legend):
            spot = Spot(file, number, len(line) - len(line.lstrip()) + 1)
            remedy = "start the line with ; to make it a comment, or set title in the front matter"
            remedy = "put it at the top, between two lines of +++" if " = " in line else remedy
            message = f"{quoted(line.strip())} looks like a {'setting' if ' = ' in line else 'title'}; {remedy}"
            problems.append(Problem(spot, message, cell=(0, y), code="stray-title"))
            rows.append("")
            continue
        if None in spelling.values():
            for x, char in enumerate(line):
                if spelling[char] is None:
                    strangers.setdefault(char, []).append((Spot(file, number, x + 1), (x, y)))
        rows.append(line.translate({ord(char): known or " " for char, known in spelling.items()}))
    known = " ".join(char for char in legend.entries if char != " ")
    for char, places in strangers.items():
        more = f" ({len(places)} in all)" if len(places) > 1 else ""
        name = quoted(char) if char.isprintable() else f"U+{ord(char):04X}"
        # One that an editor slipped in may look just like one that the game knows.
        name += "" if char.isascii() else f", a {unicodedata.name(char, 'symbol').lower()}"
        message = f"unknown character {name}{more}; this game knows {known}"
        if char == "\t":
            message = f"a tab{more} has no fixed width; replace it with spaces, one for each cell"
        code = "tab" if char == "\t" else "unknown-character"
        problems.append(Problem(places[0][0], message, cell=places[0][1], code=code))
    return rows, problems


def too_large(width: int, height: int) -> str:
    most = f"{limits.BOARD_SIDE:,} on a side and {limits.BOARD_CELLS:,} cells in all"
    return f"this board is {width:,} by {height:,}, and the limit is {most}; make it smaller"


def _is_prose(line: str, legend: Legend) -> bool:
    marks = line.replace(" ", "").replace("\t", "")
    strange = sum(char not in legend.entries for char in marks)
    return bool(re.search(r"[^\W\d_]{2}", line)) and 3 * strange >= len(marks)
