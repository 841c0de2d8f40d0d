"""Lay out the box of `tell`, and the message log."""

from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.frame import BoardView, Quad, Rect, rounded, text
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.wording import log_rows, page_mark, speech_rows
from ecs_games.scene.scene import Log, Speech

_PADDING = 7


def speech_box(
    speech: Speech, view: BoardView, area: Rect, unit: int, theme: Theme, by_touch: bool
) -> list[Quad]:
    """At the foot of the board, or wherever else is clear of the players."""
    rows = speech_rows(speech, (area.width // unit - 2 * _PADDING) // ADVANCE)
    mark = page_mark(speech, "Tap" if by_touch else "Enter")
    width = (max(*map(len, rows), len(mark), 16) * ADVANCE + 2 * _PADDING) * unit
    height = ((len(rows) + 1) * LINE + 2 * _PADDING - 3) * unit
    players = [view.pixel(0, row + 0.5)[1] for row in speech.player_rows]

    def clearance(top: int) -> float:
        gaps = (abs(y - top - height / 2) - height / 2 for y in players)
        return min([1.5 * view.cell, *gaps])

    tops = [view.rect.bottom - height - 4 * unit, view.rect.y + 4 * unit, area.bottom - height, area.y]
    top = max((max(min(each, area.bottom - height), area.y) for each in tops), key=clearance)
    box = Rect(area.x + (area.width - width) // 2, top, width, height)
    inner = box.grown(-_PADDING * unit)
    quads = [*rounded(box.grown(unit), 4 * unit, theme.accent), *rounded(box, 3 * unit, theme.panel)]
    for at, row in enumerate(rows):
        quads += text(row, inner.x, inner.y + at * LINE * unit, unit, theme.plain)
    return [*quads, *text(mark, inner.right, inner.y + len(rows) * LINE * unit, unit, theme.accent, 1.0)]


def log_height(log: Log, scale: float) -> int:
    return round((log.rows * LINE + 5) * scale) if log.rows else 0


def message_log(log: Log, area: Rect, scale: float, theme: Theme) -> list[Quad]:
    """An entry that is too long for the area reaches up over the board."""
    rows, line = log_rows(log, max(int(area.width / scale) // ADVANCE, 1)), round(LINE * scale)
    top = area.bottom - max(len(rows), log.rows) * line
    behind = Rect(area.x, top - round(scale), area.width, area.bottom - top)
    quads = [Quad(None, behind, theme.page)] if rows else []
    for at, (row, is_newest) in enumerate(rows):
        quads += text(row, area.x, top + at * line, scale, theme.plain if is_newest else theme.dim)
    return quads
