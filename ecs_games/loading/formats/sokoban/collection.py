"""Find the levels among the notes of a Sokoban collection."""

import itertools
import re
from dataclasses import dataclass, field

from ecs_games.loading.formats.declare import LevelFile, LevelPlan, NumberedLine
from ecs_games.loading.formats.level_file import is_comment
from ecs_games.loading.formats.markers import Span, Spans, split_markers
from ecs_games.loading.formats.pasted import level_lines
from ecs_games.loading.formats.pictures import has_player, padded, pictures_in, plan_of
from ecs_games.loading.formats.sheets import Row, sheet_rows, without_spacing
from ecs_games.loading.formats.sokoban.legends import check_legend
from ecs_games.loading.formats.sokoban.notation import FLOORS, WALLS, Notation
from ecs_games.loading.formats.sokoban.slc import read_slc
from ecs_games.loading.formats.sokoban.titles import titles_from
from ecs_games.loading.text import check_length

_COMMENT = re.compile(r"\s*comment(?P<end>[-_ ]?end)?\s*:\s*$", re.IGNORECASE)


@dataclass
class _Block:
    """Consecutive rows, and the notes above them."""

    notes: list[NumberedLine] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    span: Span | None = None
    """If it is between markers, it is one whole level whatever it looks like."""


def read_collection(text: str, file: LevelFile) -> list[LevelPlan]:
    if text.lstrip().startswith("<") and re.search("<(SokobanLevels|LevelCollection)", text, re.IGNORECASE):
        return [plan_of(rows, title) for title, rows in read_slc(file)]
    lines, spans = split_markers(level_lines(file), file)
    if sheet := sheet_rows(lines, file, spans):
        return pictures_in(sheet, file.legend, spans)
    lines, notation = [(number, line.rstrip()) for number, line in lines], Notation(file)
    check_legend(lines, file)
    *blocks, end = _without_banners(_joined(_blocks(lines, notation, spans), notation, file), file)
    if not blocks:
        return _in_another_legend(lines)
    titles = titles_from([[line for _, line in block.notes] for block in (*blocks, end)])
    pictures = ([padded(row, spans, file.legend) for row in block.rows] for block in blocks)
    return [without_spacing(plan_of(rows, title), file) for rows, title in zip(pictures, titles, strict=True)]


def _blocks(lines: list[NumberedLine], notation: Notation, spans: Spans) -> list[_Block]:
    """The last block has only notes."""
    blocks, skipped, count = [_Block()], _long_comments(lines), 0
    for number, line in lines:
        span = spans.get(number)
        if span and is_comment(line):
            continue
        if span or (number not in skipped and notation.sort_of(line) == "row"):
            if blocks[-1].rows and blocks[-1].span != span:
                blocks.append(_Block())
            blocks[-1].span = span
            blocks[-1].rows += (rows := notation.rows_of(number, line))
            check_length(count := count + len(rows), notation.file)
            continue
        if blocks[-1].rows:
            blocks.append(_Block())
        blocks[-1].notes.append((number, "::" if number in skipped else line))
    return [*blocks, _Block()] if blocks[-1].rows else blocks


def _long_comments(lines: list[NumberedLine]) -> set[int]:
    """The lines from `Comment:` to `Comment-End:`, which may hold diagrams."""
    marks = [(number, bool(found["end"])) for number, line in lines if (found := _COMMENT.match(line))]
    spans = (range(a, b + 1) for (a, ended), (b, ends) in itertools.pairwise(marks) if ends and not ended)
    return {number for span in spans for number in span}


def _joined(blocks: list[_Block], notation: Notation, file: LevelFile) -> list[_Block]:
    """A line such as `-----` is a row, unless there is a whole level on each side of it."""
    joined, has_one = blocks[:1], has_player(blocks[0].rows, file.legend)
    for block in blocks[1:]:
        between = [(number, line) for number, line in block.notes if not line.lstrip().startswith(";")]
        has_another = has_player(block.rows, file.legend)
        is_doubtful = bool(block.rows) and all(notation.sort_of(line) == "either" for _, line in between)
        is_doubtful &= not (block.span or joined[-1].span)
        # A title may be framed in walls.
        is_framed = len(joined[-1].rows) == 1 and _is_all_wall(joined[-1].rows + block.rows)
        is_doubtful &= not is_framed or has_player([Row(*each) for each in between], file.legend)
        if is_doubtful and file.legend.first_players and not (has_one and has_another):
            joined[-1].rows += [row for each in between for row in notation.rows_of(*each)] + block.rows
            has_one |= has_another
        else:
            joined.append(block)
            has_one = has_another
    return joined


def _without_banners(blocks: list[_Block], file: LevelFile) -> list[_Block]:
    """Lines of `#` or `*` with nothing among them only decorate the notes."""
    if not file.legend.first_players or all(_is_all_wall(each.rows) and not each.span for each in blocks):
        return blocks
    for above, below in itertools.pairwise(blocks[:-1]):
        is_blank = not any(line for _, line in below.notes)
        if is_blank and (_is_open(above.rows[-1]) or _is_open(below.rows[0])):
            parts = [has_player(block.rows, file.legend) for block in (above, below)]
            if not (all(parts) or above.span or below.span):
                remedy = "delete it, or write an empty row as -"
                raise file.fault(f"this blank line cuts a level in two; {remedy}", below.notes[0][0])
    kept: list[_Block] = []
    notes: list[NumberedLine] = []
    for block in blocks:
        notes += block.notes
        if block.span or not _is_all_wall(block.rows) or block is blocks[-1]:
            kept.append(_Block(notes, block.rows, block.span))
            notes = []
    return kept


def _is_all_wall(rows: list[Row]) -> bool:
    return all(set(row.cells) <= set(WALLS + FLOORS) for row in rows)


def _is_open(edge: Row) -> bool:
    """Whether this row cannot be a level's first or last: it holds something, or has only its side walls."""
    return not _is_all_wall([edge]) or bool(re.fullmatch(r"[ _-]*#[ _-]+#[ _-]*", "".join(edge.cells)))


def _in_another_legend(lines: list[NumberedLine]) -> list[LevelPlan]:
    """With no walls to go by, rows of one length are taken for a picture, so that its legend is asked for."""
    for length, alike in itertools.groupby(lines, lambda each: len(each[1]) * (";" not in each[1])):
        if length > 2 and len(rows := [Row(*each) for each in alike]) > 2:
            return [plan_of(rows)]
    return []
