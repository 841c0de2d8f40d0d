"""Write a draft in a form that reads back as it was drawn.

A reader has to tell rows from notes and gaps by their look, so a stroke can change how a whole file is read.
Rather than repeat each format's rules here, every form is tried on the real reader.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.formats.spelling import Spelling, can_be_rewritten, is_number
from ecs_games.loading.game import Game
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.problems import LoadError, Problem, Spot, fault
from ecs_games.loading.text import lines_of
from ecs_games.shell.editing.files.draft import Draft, Row, draft_of, split_head


class WouldChangeError(LoadError):
    """The file's format has no way to hold the level as it is drawn."""


def require_paintable(level: Level, problems: list[Problem], legend: Legend) -> None:
    """Raise a LoadError if the editor could not write this level back."""
    spot = Spot(level.file)
    if not level.has_picture:
        remedy = "type its first rows in a text editor, or edit one that `ecs-games generate` writes"
        raise fault(spot, f"this level has no picture to paint; {remedy}")
    if not can_be_rewritten(level):
        remedy = "play it with --level, and edit it from the pause menu, which makes a copy"
        raise fault(spot, f"the editor cannot paint a level in XML; {remedy}")
    # Such a level's rows are painted as they were read, so a cell that was not understood would be lost.
    unread = [each for each in problems if each.cell and each.spot.line in level.lines]
    if unread and (level.columns or legend.spellings):
        raise LoadError(unread)


@dataclass(frozen=True)
class RoundTrip:
    game: Game
    path: Path
    legend: Legend
    index: int = 1
    levels: Sequence[Level] = ()
    """The file's levels as they were opened, if their titles and the other pictures are to be kept."""

    def form_of(self, draft: Draft) -> Draft:
        """The plainest form of the draft that reads back the same, or else a WouldChangeError."""
        reasons = {}
        for form in self._forms(draft):
            if (text := form.text) not in reasons:
                reasons[text] = self._difference(draft, text)
                if not reasons[text]:
                    return form
        reason = self._missing_numbers(draft) or reasons[draft.text]
        message = f"this file cannot hold the level as it is drawn: {reason}"
        raise WouldChangeError(fault(Spot(str(self.path)), message).problems)

    def _forms(self, draft: Draft) -> Iterator[Draft]:
        yield draft
        if floor := next((char for char in self.legend.entries if char != " " and self._is_floor(char)), None):
            yield _with_floor_shown(draft, floor)
        yield draft.with_markers()
        # Between markers a sheet has no margin and no headings.
        separator = max(row.spelling.separator if row.spelling else "" for row in draft.rows)
        yield _respelt(draft, Spelling(self.legend, separator, floor="")).with_markers()
        # Commas can set apart any cells at all, such as letters among numbers.
        yield (with_commas := _respelt(draft, Spelling(self.legend, ",", floor="")))
        yield with_commas.with_markers()

    def _difference(self, draft: Draft, text: str) -> str:
        """How the text would be read differently from the draft. It is empty if it would not."""
        try:
            levels, problems = self.game.parse_levels(text, str(self.path))
            if len(levels) != (count := len(self.levels) or 1):
                return f"it would have {len(levels)} level{'s' * (len(levels) > 1)}, and not {count}"
            level = levels[self.index - 1]
            require_paintable(level, problems, self.legend)
        except LoadError as error:
            return f"it would not open again ({error.problems[0].message})"
        again = draft_of(level, self.game)
        if (again.width, len(again.rows)) != (draft.width, len(draft.rows)):
            size = f"{again.width}x{len(again.rows)}"
            return f"it would open as {size}; draw something in each empty row, and in the last column"
        for y, (drawn, shown, played) in enumerate(zip(draft.rows, again.rows, level.rows, strict=True)):
            # A row with a stray character is an error until it is mended, and only has to keep its text.
            is_known = all(map(self.legend.canonical, set(cells := self._plain(drawn.cells))))
            if cells != self._plain(shown.cells) or (is_known and cells != self._plain(played)):
                return f"row {y + 1} would be read as other cells"
        for old, new in zip(self.levels, levels, strict=False):
            if new is not level and old.rows != new.rows:
                return f"level {old.index} would change too"
            if old.title != new.title:
                return f"level {old.index} would get another title"
        return ""

    def _missing_numbers(self, draft: Draft) -> str:
        """The likely cause, in a file whose cells are all numbers."""
        spelling = draft.rows[0].spelling
        if not (spelling and spelling.of_numbers):
            return ""
        drawn = {char for row in draft.rows for char in row.cells.ljust(draft.width)}
        spelt = {spelling.floor or "floor" if char == " " else self.legend.spell(char) for char in drawn}
        missing = ", ".join(sorted(each for each in spelt if not is_number(each)))
        return missing and f"its cells are numbers, and its legend has no number for {missing}"

    def _is_floor(self, char: str) -> bool:
        return self.legend.entries.get(char, ((),)) == self.legend.entries.get(" ", ((),))

    def _plain(self, cells: str) -> str:
        """A row in the legend's own characters, with a space for any floor."""
        cells = lines_of(cells)[0]
        known = {char: key for char in set(cells) if (key := self.legend.canonical(char))}
        table = {ord(char): " " if self._is_floor(key) else key for char, key in known.items()}
        return cells.translate(table).rstrip()


def _respelt(draft: Draft, spelling: Spelling) -> Draft:
    return draft._replace(rows=tuple(row._replace(spelling=spelling) for row in draft.rows))


def _with_floor_shown(draft: Draft, floor: str) -> Draft:
    """Empty rows and columns are written in the legend's floor character, as `-` is in Sokoban."""
    cells = [row.cells if row.cells.strip() else floor * draft.width for row in draft.rows]
    if all(len(each.rstrip()) < draft.width for each in cells):
        cells[0] = cells[0].rstrip().ljust(draft.width, floor)
    rows = (row._replace(cells=each) for row, each in zip(draft.rows, cells, strict=True))
    return draft._replace(rows=tuple(rows))


def text_alone(game: Game, level: Level, path: Path) -> str:
    """A new file for the level's picture and front matter, without the rest of the file that it is in."""
    legend = game.blueprint(level).legend
    head = "".join(line + "\n" for line in split_head(level.text)[0])
    rows = tuple(Row(row.rstrip(), "\n", spelling=Spelling(legend)) for row in level.rows)
    return RoundTrip(game, path, legend).form_of(Draft(head, rows, "", max(map(len, level.rows)))).text
