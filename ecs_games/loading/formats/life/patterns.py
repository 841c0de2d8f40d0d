"""Read the cells of a Life pattern from RLE, `.cells`, or Life 1.05 or 1.06."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ecs_games.components import Cell
from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.formats.declare import NumberedLine
from ecs_games.loading.formats.rows import is_words
from ecs_games.loading.problems import Spot, fault
from ecs_games.systems.life.bitboards import Span

_HEADER = re.compile(r"\s*x\s*=\s*(-?\d{1,12})\s*,?\s*y\s*=\s*(-?\d{1,12})\s*,?\s*(?:rules?\s*=(.*))?", re.I)
_PAIR = re.compile(r"\s*([-+]?\d{1,12})[\s,]+([-+]?\d{1,12})\s*")
_TITLE = re.compile(r"\s*(?:#N|[#!][DC]?\s*Name:)\s*(\S.*)")
_RULE = re.compile(r"\s*(?:#[Rr]\s+(?=\S*/)|[#!][DC]?\s*Rule:)\s*(\S+)")
_POSITION = re.compile(r"#CXRLE.*Pos\s*=\s*(-?\d{1,12})\s*,\s*(-?\d{1,12})")


@dataclass
class Pattern:
    file: str
    spans: list[Span] = field(default_factory=list)
    title: str = ""
    rule: tuple[str, Spot] | None = None
    declared: Cell = (0, 0)
    position: Cell | None = None
    """Where its corner lies, counted from the middle of a bounded grid."""
    population: int = 0

    def add(self, x: int, y: int, length: int, line: int, column: int) -> None:
        self.population += length
        if self.population > limits.LIVE_CELLS or max(abs(x) + length, abs(y)) > limits.LIFE_REACH:
            most = f"{limits.LIVE_CELLS:,} live cells within {limits.LIFE_REACH:,} of the corner"
            raise fault(
                Spot(self.file, line, column),
                f"this pattern is over the limit of {most}; look for a typo",
                "over-limit",
            )
        if length:
            self.spans.append((x, y, length))


def read_pattern(lines: list[NumberedLine], file: str) -> Pattern:
    """The content decides the format, since suffixes are shared and often wrong."""
    pattern = Pattern(file)
    for number, line in lines:
        if not _is_note(line):
            continue
        if not pattern.title and (found := _TITLE.match(line)):
            pattern.title = found[1].strip().removesuffix(".rle").removesuffix(".cells")
        elif found := _RULE.match(line):
            pattern.rule = (found[1], Spot(file, number, found.start(1) + 1))
        elif found := _POSITION.match(line):
            pattern.position = (int(found[1]), int(found[2]))
    body = [(number, line) for number, line in lines if line.strip() and not _is_note(line)]
    if not body:
        raise fault(
            Spot(file), "there is no pattern here; give RLE, a picture of . and O, or lines of x y", "no-level"
        )
    first = body[0][1]
    if _PAIR.fullmatch(first):
        _read_pairs(pattern, body)
    elif re.match(r"\s*x\s*=", first, re.I) or re.search(r"[\d$!]", first) or first.lstrip()[0] == "b":
        _read_rle(
            pattern, [(n, line) for n, line in lines if n >= body[0][0] and not line.lstrip().startswith("#")]
        )
    else:
        _read_picture(pattern, lines)
    return pattern


def _is_note(line: str) -> bool:
    return line.lstrip().startswith(("#", "!", ";"))


def _read_pairs(pattern: Pattern, body: list[NumberedLine]) -> None:
    for number, line in body:
        found = _PAIR.fullmatch(line)
        if found is None:
            raise fault(
                Spot(pattern.file, number), f"{quoted(line)} is not a cell; write its x and y, as in -2 5"
            )
        pattern.add(int(found[1]), int(found[2]), 1, number, 1)


def _read_picture(pattern: Pattern, lines: list[NumberedLine]) -> None:
    left, y, begun = 0, 0, False
    for number, line in lines:
        if line.lstrip().startswith("#P"):
            found = _PAIR.fullmatch(line.lstrip()[2:].strip() or "0 0")
            if found is None:
                raise fault(Spot(pattern.file, number), "a block's place is two whole numbers, as in #P -2 5")
            left, y = int(found[1]), int(found[2])
        elif not _is_note(line):
            indent, row = len(line) - len(line.lstrip()), line.strip()
            if unknown := re.search(r"[^.Oo*Xx]", row):
                spot = Spot(pattern.file, number, indent + unknown.start() + 1)
                remedy = "draw with . for dead and O for alive, and start a comment with !"
                raise fault(spot, f"unknown character {quoted(unknown[0])}; {remedy}", "unknown-character")
            for run in re.finditer(r"[^.]+", row):
                pattern.add(left + run.start(), y, len(run[0]), number, indent + run.start() + 1)
            begun = begun or bool(row)
            y += begun


def _up_to_the_end(body: list[NumberedLine]) -> Iterator[NumberedLine]:
    """RLE ends at its `!`, and anything may follow that."""
    for number, line in body:
        yield number, line.partition("!")[0]
        if "!" in line:
            return


def _read_rle(pattern: Pattern, body: list[NumberedLine]) -> None:
    number, line = body[0]
    if re.match(r"\s*x\s*=", line, re.I):
        found = _HEADER.fullmatch(line.rstrip())
        if found is None:
            raise fault(
                Spot(pattern.file, number), "this header cannot be read; write x = 3, y = 3, rule = B3/S23"
            )
        pattern.declared, body = (int(found[1]), int(found[2])), body[1:]
        if found[3] and found[3].strip():
            pattern.rule = (found[3], Spot(pattern.file, number, found.start(3) + 1))
    elif words := next((each for each in _up_to_the_end(body) if is_words(each[1])), None):
        # Any letter is a live cell in RLE, so a title would otherwise pass for a pattern.
        remedy = "start a comment with #, or start RLE with a header such as x = 3, y = 3"
        raise fault(Spot(pattern.file, words[0]), f"{quoted(words[1].strip())} is not a pattern; {remedy}")
    x = y = 0
    digits = ""
    for number, line in body:
        for run in re.finditer(r"([0-9]*)(\S?)", line):
            # A line may break between a number and its letter.
            digits, mark = (digits + run[1])[:13], run[2]
            if not mark:
                continue
            count, digits = int(digits or 1), ""
            if mark == "!":
                return
            if mark == "$":
                x, y = 0, y + count
            elif mark in "b.":
                x += count
            elif mark.isascii() and mark.isalpha():
                pattern.add(x, y, count, number, run.start() + 1)
                x += count
            else:
                remedy = "RLE has numbers, b for dead, o for alive, $ to end a row and ! to end the pattern"
                raise fault(
                    Spot(pattern.file, number, run.end()),
                    f"unknown character {quoted(mark)}; {remedy}",
                    "unknown-character",
                )
    # Without its !, only a pattern that has all of its declared rows can be trusted to be whole.
    if digits or (pattern.declared != (0, 0) and not pattern.spans) or y + 1 < pattern.declared[1] or not y + x:
        raise fault(Spot(pattern.file, number), "this pattern is cut short; copy all of it, up to its !")
