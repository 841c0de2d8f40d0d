"""The problems of a draft. They are looked for between strokes, so a stroke never waits for them."""

from dataclasses import replace

from ecs_games.loading.problems import Problem
from ecs_games.shell.document import Document, Draft

_REST_SECONDS = 0.08


class Checker:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.problems: list[Problem] = []
        """Errors first. While it is not `up_to_date`, they are those of an earlier draft."""
        self._checked: Draft | None = None
        self._seen, self._rested = document.draft, _REST_SECONDS

    @property
    def up_to_date(self) -> bool:
        return self._checked == self._document.draft

    def advance(self, seconds: float, mid_stroke: bool) -> None:
        draft = self._document.draft
        self._rested = 0.0 if mid_stroke or draft != self._seen else self._rested + seconds
        self._seen = draft
        if self._rested >= _REST_SECONDS and not self.up_to_date:
            self._checked = draft
            self.problems = sorted(problems_of(self._document), key=lambda each: each.severity != "error")


def problems_of(document: Document) -> list[Problem]:
    """Those of this level, with their cells as the editor counts them."""
    levels, problems = document.game.examine_text(document.draft.text, str(document.path))
    row_of = {line: y for y, line in enumerate(document.draft.line_of_each_row())}
    others = {line for level in levels if row_of.keys().isdisjoint(level.lines) for line in level.lines}
    return [
        replace(each, cell=(each.cell[0], row_of[each.spot.line]))
        if each.cell and each.spot.line in row_of
        else replace(each, cell=None)
        for each in problems
        if each.spot.line not in others
    ]
