"""Two comments that say exactly where a level begins and ends, for when its picture does not show that.

A blank row at the edge, or a level with no player, cannot otherwise be told from the gap between two levels.
"""

import re
from typing import NamedTuple

from ecs_games.core import limits
from ecs_games.loading.formats.declare import LevelFile, NumberedLine
from ecs_games.loading.problems import Spot

BEGIN, END = "; begin level ({width} wide)", "; end level"
# A spreadsheet may quote a line, and fills it out with separators.
BEGIN_LINE = re.compile(r'[\s"]*;\s*begin level \(([0-9]{1,6}) wide\)[\s",;]*', re.IGNORECASE)
END_LINE = re.compile(r'[\s"]*;\s*end level[\s",;]*', re.IGNORECASE)


class Span(NamedTuple):
    """A level between markers: the line of its first marker, and its width."""

    begins_at: int
    width: int


Spans = dict[int, Span]
"""For each line that is between markers, by its number, the level that it is part of."""


def split_markers(lines: list[NumberedLine], file: LevelFile) -> tuple[list[NumberedLine], Spans]:
    """The lines without the markers, and which of them were between two."""
    rest: list[NumberedLine] = []
    spans: Spans = {}
    span, cells = None, 0
    for number, line in lines:
        if found := BEGIN_LINE.fullmatch(line):
            if span:
                break
            span = Span(number, int(found[1]))
        elif span and END_LINE.fullmatch(line):
            span = None
        else:
            if END_LINE.fullmatch(line):
                begin = BEGIN.format(width=19)
                file.warn(f'no level has begun; write a line like "{begin}" above it', Spot(file.name, number))
            rest.append((number, line))
            if span:
                spans[number] = span
                cells += span.width
        if span and (span.width > limits.BOARD_SIDE or cells > limits.FILE_BYTES):
            most = f"{limits.BOARD_SIDE:,} cells in a row and {limits.FILE_BYTES:,} in a file"
            message = f"this level is over the limit of {most}; make it smaller"
            raise file.fault(message, span.begins_at, code="over-limit")
    if span:
        raise file.fault(f'this level never ends; write "{END}" under its last row', span.begins_at)
    return rest, spans
