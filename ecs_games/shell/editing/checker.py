"""The problems of a draft. They are looked for between strokes, so a stroke never waits for them."""

from dataclasses import replace

from ecs_games.loading.problems import Problem, Spot
from ecs_games.shell.crash import describe_error
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.draft import Draft
from ecs_games.shell.editing.files.round_trip import WouldChangeError

_REST_SECONDS = 0.08
_REST_FOR_EACH_CHARACTER = 1e-5
"""A check cannot be interrupted, so a large level is checked only after a longer rest."""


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

    def postpone(self) -> None:
        """The author is still busy. A check too short to be felt goes ahead all the same."""
        self._rested = min(self._rested, _REST_SECONDS)

    def advance(self, seconds: float, mid_stroke: bool) -> None:
        draft = self._document.draft
        self._rested = 0.0 if mid_stroke or draft != self._seen else self._rested + seconds
        self._seen = draft
        length = len(draft.head) + draft.width * len(draft.rows) + len(draft.tail)
        if self._rested >= max(_REST_SECONDS, length * _REST_FOR_EACH_CHARACTER) and not self.up_to_date:
            self._checked = draft
            try:
                self.problems = sorted(problems_of(self._document), key=lambda each: each.severity != "error")
            except Exception as error:
                # A game's own START system may raise on a level that is half drawn.
                self.problems = [Problem(Spot(str(self._document.path)), describe_error(error)[0])]


def problems_of(document: Document) -> list[Problem]:
    """The problems of this level, with their cells as the editor counts them."""
    try:
        written = document.written()
    except WouldChangeError as error:
        return error.problems
    row_of = {line: y for y, line in enumerate(written.line_of_each_row())}
    levels, problems = document.game.examine_text(
        written.text, str(document.path), wanted=lambda level: not row_of.keys().isdisjoint(level.lines)
    )
    others = {line for level in levels if row_of.keys().isdisjoint(level.lines) for line in level.lines}
    return [
        replace(each, cell=(each.cell[0], row_of[each.spot.line]))
        if each.cell and each.spot.line in row_of
        else replace(each, cell=None)
        for each in problems
        if each.spot.line not in others
    ]
