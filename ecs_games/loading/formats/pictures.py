"""The format in which a level is drawn in the legend's own characters."""

import re
from collections.abc import Sequence

from ecs_games.loading.formats.declare import LevelFile, LevelPlan, level_format
from ecs_games.loading.formats.level_file import is_comment
from ecs_games.loading.formats.pasted import level_lines
from ecs_games.loading.formats.sheets import Row, sheet_rows
from ecs_games.loading.language.legend import Legend

TITLE = re.compile(r"[\s;]*title\s*:(.*)", re.IGNORECASE)


@level_format(paintable=True)
def picture(text: str, file: LevelFile) -> list[LevelPlan]:
    """One picture or several, with comments that start with `;`."""
    lines = level_lines(file)
    rows = sheet_rows(lines, file) or [Row(number, line.rstrip()) for number, line in lines]
    return pictures_in(rows, file.legend)


def plan_of(rows: Sequence[Row], title: str = "") -> LevelPlan:
    lines, cells, columns, separators = zip(*rows, strict=True)
    return LevelPlan(
        cells, title, lines=lines, columns=columns if any(columns) else (), separator=max(separators)
    )


def has_player(rows: Sequence[Row], legend: Legend) -> bool:
    drawn = {cell for row in rows for cell in legend.split(row.cells)}
    return any(legend.canonical(cell) in legend.first_players for cell in drawn)


def pictures_in(body: list[Row], legend: Legend) -> list[LevelPlan]:
    """Blank lines part two pictures only if each has its own player."""
    blocks: list[tuple[str, list[Row]]] = []
    title, gap = "", True
    for row in body:
        if not row.cells:
            gap = True
        elif not (note := _comment_in(row)):
            if gap:
                blocks.append((title, []))
            blocks[-1][1].append(row)
            title, gap = "", False
        elif gap:
            title = (named[1] if (named := TITLE.match(note)) else note).strip("; \t")
    if len(blocks) > 1 and all(has_player(rows, legend) for _, rows in blocks):
        return [plan_of(rows, title) for title, rows in blocks]
    if not blocks:
        return []
    # Above a lone picture, a comment is more often a remark than a title.
    first, last = blocks[0][1][0].line, blocks[-1][1][-1].line
    return [plan_of([row for row in body if first <= row.line <= last and not _comment_in(row)])]


def _comment_in(row: Row) -> str:
    return row.cells if isinstance(row.cells, str) and is_comment(row.cells) else ""
