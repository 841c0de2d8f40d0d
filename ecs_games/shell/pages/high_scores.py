"""The page of a game's score tables."""

from functools import partial
from itertools import zip_longest

from ecs_games.shell.console import Console
from ecs_games.shell.pages.menu import Choice, Menu
from ecs_games.shell.saves.scores import Entry, FormattedTable
from ecs_games.shell.screen import Line, Panel

_ROWS_IN_LANDSCAPE = 5


def score_lines(table: FormattedTable, own: Entry | None = None) -> list[Line]:
    return [
        Line(f"{place:2} {entry.name}", "accent" if entry == own else "plain", value)
        for place, (entry, value) in enumerate(table, 1)
    ]


def _in_two_columns(lines: list[Line]) -> list[Line]:
    pairs = zip_longest(lines[:_ROWS_IN_LANDSCAPE], lines[_ROWS_IN_LANDSCAPE:], fillvalue=Line(""))
    return [
        Line(
            f"{left.text:<{24 - len(left.value)}}{left.value}    {right.text}",
            right.tone if left.tone == "plain" else left.tone,
            right.value or " ",
        )
        for left, right in pairs
    ]


class ScoresPage(Menu):
    def __init__(self, console: Console, tables: list[tuple[str, list[Line]]]) -> None:
        """Each table comes with its heading."""
        super().__init__(console)
        self._tables = tables
        self._show(0)

    def _show(self, at: int) -> None:
        self._at = at % len(self._tables)
        self.title = self._tables[self._at][0]

    def lines(self) -> list[Line]:
        # All tables take the same room, so that the buttons stay under the finger.
        lines, longest = self._tables[self._at][1], max(len(lines) for _, lines in self._tables)
        lines = lines + [Line("")] * (longest - len(lines))
        return _in_two_columns(lines) if self._is_split else lines

    @property
    def _is_split(self) -> bool:
        return self.console.is_landscape_phone and any(
            len(lines) > _ROWS_IN_LANDSCAPE for _, lines in self._tables
        )

    def panel(self) -> Panel:
        return super().panel()._replace(columns=self.columns * (1 + self._is_split))

    def choices(self) -> list[Choice]:
        if len(self._tables) == 1:
            return [self.back_choice]
        more = Choice("More", partial(self._show, self._at + 1), icon="cup")
        return [more, self.back_choice._replace(beside=True)]
