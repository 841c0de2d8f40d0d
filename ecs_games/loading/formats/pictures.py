"""The format in which a level is drawn in the legend's own characters."""

import re
from collections.abc import Sequence

from ecs_games.loading.formats.declare import LevelFile, LevelPlan, level_format
from ecs_games.loading.formats.level_file import is_comment
from ecs_games.loading.formats.markers import Spans, split_markers
from ecs_games.loading.formats.pasted import level_lines
from ecs_games.loading.formats.sheets import Row, sheet_rows, without_spacing
from ecs_games.loading.language.legend import Legend

TITLE = re.compile(r"[\s;]*title\s*:(.*)", re.IGNORECASE)


@level_format(paintable=True)
def picture(text: str, file: LevelFile) -> list[LevelPlan]:
    """One picture or several, with comments that start with `;`."""
    lines, spans = split_markers(level_lines(file), file)
    rows = sheet_rows(lines, file, spans) or [Row(number, line.rstrip()) for number, line in lines]
    return [without_spacing(plan, file) for plan in pictures_in(rows, file.legend, spans)]


def plan_of(rows: Sequence[Row], title: str = "") -> LevelPlan:
    lines, cells, columns, separators = zip(*rows, strict=True)
    return LevelPlan(
        cells, title, lines=lines, columns=columns if any(columns) else (), separator=max(separators)
    )


def has_player(rows: Sequence[Row], legend: Legend) -> bool:
    drawn = {cell for row in rows for cell in legend.split(row.cells)}
    return any(legend.canonical(cell) in legend.first_players for cell in drawn)


def padded(row: Row, spans: Spans, legend: Legend) -> Row:
    """A row between markers is filled out with floor, to the width that they give."""
    if row.line not in spans:
        return row
    floor = " " * (max(spans[row.line].width, 1) - len(legend.split(row.cells)))
    return row._replace(cells=row.cells + floor if isinstance(row.cells, str) else [*row.cells, *floor])


def pictures_in(body: list[Row], legend: Legend, spans: Spans) -> list[LevelPlan]:
    """A blank line separates two pictures only if each has its own player, or if the file has markers."""
    blocks: list[tuple[str, list[Row]]] = []
    title, gap = "", True
    for row in (padded(row, spans, legend) for row in body):
        gap = gap or spans.get(row.line) != spans.get(blocks[-1][1][-1].line)
        if not row.cells:
            gap = True
        elif not (note := _comment_in(row)):
            if gap:
                blocks.append((title, []))
            blocks[-1][1].append(row)
            title, gap = "", False
        elif gap:
            title = (named[1] if (named := TITLE.match(note)) else note).strip("; \t")
    if len(blocks) > 1 and (spans or all(has_player(rows, legend) for _, rows in blocks)):
        return [plan_of(rows, title) for title, rows in blocks]
    if not blocks:
        return []
    # Above a lone picture, a comment is more often a remark than a title.
    first, last = blocks[0][1][0].line, blocks[-1][1][-1].line
    rows = (row for row in body if first <= row.line <= last and not _comment_in(row))
    return [plan_of([padded(row, spans, legend) for row in rows])]


def _comment_in(row: Row) -> str:
    return row.cells if isinstance(row.cells, str) and is_comment(row.cells) else ""
