"""Level files: optional front matter, then one picture or several."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple

from ecs_games.components import Automaton, Cell, Player
from ecs_games.core import limits
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.problems import Problem, Spot, fault, quoted
from ecs_games.loading.toml.nodes import Node, parse_toml

FENCE = "+++"
NumberedLine = tuple[int, str]


class Seeding(NamedTuple):
    """In place of a picture: a dense grid, and the kind and cell of the entity that holds it."""

    kind: str
    cell: Cell
    automaton: Automaton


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
    """The line of the file that each row is on."""
    width: int
    height: int
    compiler: Any = field(repr=False)
    seeding: Seeding | None = field(default=None, repr=False)

    def spot(self, cell: Cell | None) -> Spot:
        if cell is None or not 0 <= cell[1] < len(self.lines):
            return Spot(self.file, self.lines[0] if self.lines else 1)
        return Spot(self.file, self.lines[cell[1]], max(cell[0], 0) + 1)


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


def find_pictures(
    body: list[NumberedLine], legend: Legend, file: str, with_notes: bool
) -> list[tuple[str, list[NumberedLine]]]:
    """Each picture with its title. Blank lines part two pictures only if each has its own player."""
    with_notes = with_notes or PurePath(file).suffix.lower() in (".xsb", ".sok")
    blocks: list[tuple[str, list[NumberedLine]]] = []
    title, gap = "", True
    for number, line in body:
        is_note = is_comment(line) or (with_notes and not _is_xsb_row(line, legend))
        if line.strip() and not is_note:
            if gap:
                blocks.append((title, []))
            blocks[-1][1].append((number, line))
            title, gap = "", False
        elif named := re.match(r"\s*title\s*:(.*)", line, re.IGNORECASE):
            # This kind of title follows its picture.
            if blocks and not gap:
                blocks[-1] = (named[1].strip(), blocks[-1][1])
            else:
                title = named[1].strip()
            gap = True
        elif with_notes or not line.strip():
            gap = True
            if line.strip() and not re.match(r"\s*;?\s*\w+\s*:", line):
                title = line.strip("; \t'\"")
        elif gap:
            title = line.strip("; \t")
    players = _first_player_characters(legend)
    if with_notes or (
        len(blocks) > 1 and all(players & set("".join(r for _, r in rows)) for _, rows in blocks)
    ):
        return blocks
    if not blocks:
        return []
    first, last = blocks[0][1][0][0], blocks[-1][1][-1][0]
    return [("", [(number, line) for number, line in body if first <= number <= last and not is_comment(line)])]


def _first_player_characters(legend: Legend) -> set[str]:
    return {
        spelling
        for char, stacks in legend.entries.items()
        for kind in stacks[0]
        for spelling in (char, char.swapcase())
        if legend.canonical(spelling) == char and (player := kind.find(Player)) and player.number == 1
    }


def _is_xsb_row(line: str, legend: Legend) -> bool:
    """A row with a typo in it is still a row, so that the typo is reported and not skipped."""
    marks = line.strip().strip("-_")
    known = sum(char in legend.entries or char == " " for char in marks)
    walled = "#" in marks and (marks[0] in "#*" or marks[-1] in "#*")
    return (walled and 2 * known > len(marks)) or (known == len(marks) and bool(set(marks) & set("#*")))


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
            message = f"{quoted(line.strip())} looks like a title; {remedy}"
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
