"""A level file being edited. Only the rows that are painted change: all else is kept byte for byte."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ecs_games.components import Cell, Collider, Player, Velocity
from ecs_games.core import limits
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.formats.spelling import is_number
from ecs_games.loading.game import Game
from ecs_games.loading.language.legend import Stack
from ecs_games.loading.problems import Spot, fault
from ecs_games.loading.text import LINE_END, lines_of
from ecs_games.shell.editing.files.draft import Draft, Row, draft_of, split_head
from ecs_games.shell.editing.files.resizing import Resizer
from ecs_games.shell.editing.files.round_trip import RoundTrip, require_paintable, text_alone
from ecs_games.shell.editing.files.text_file import TextFile

_NEW_SIZE = (19, 15)


class Document:
    def __init__(self, game: Game, path: Path, index: int = 1, start: str = "") -> None:
        """If there is no such file yet, it begins as `start`, or else as a walled room."""
        self.game = game
        _require_level_file(game, path)
        file = TextFile(path)
        self._open(file, file.text if file.text.strip() else start or blank_level(game), index)

    def _open(self, file: TextFile, text: str, index: int) -> None:
        levels, problems = self.game.parse_levels(text, str(file.path))
        if index > len(levels):
            message = f"there is no level {index}: this file has {len(levels)}; give a lower --index"
            raise fault(Spot(str(file.path)), message)
        level = levels[index - 1]
        require_paintable(level, problems, self.game.blueprint(level).legend)
        self.file, self.index, self._opened_levels = file, index, levels
        self._opened = self._saved = draft_of(level, self.game).without_markers()
        self._undo: list[Draft] = []
        self._redo: list[Draft] = []
        self._levels = {self._opened.head: level}
        """For each head that it has had, a level with that front matter."""
        self._adopt(self._opened)

    def _adopt(self, draft: Draft) -> None:
        """Take a draft whose front matter, and so whose legend, may be different."""
        self.draft = draft
        self._level = self._levels[draft.head]
        self.legend = self.game.blueprint(self._level).legend
        self._brush_of = self._choose_brushes()
        self.brushes = list(dict.fromkeys(self._brush_of.values()))
        """The floor first, and then one character for each thing that can be painted."""

    def _go_to(self, draft: Draft) -> None:
        if draft.head == self.draft.head:
            self.draft = draft
        else:
            self._adopt(draft)

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def size(self) -> tuple[int, int]:
        return self.draft.width, len(self.draft.rows)

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved

    @property
    def can_undo(self) -> bool:
        return any(each != self.draft for each in reversed(self._undo))

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def char_at(self, cell: Cell) -> str:
        return self.draft.rows[cell[1]].cells[cell[0] : cell[0] + 1] or " "

    def spelling(self, char: str) -> str | None:
        """The character as the legend writes it, or None if the legend lacks it."""
        return char if char in self._brush_of else self.legend.canonical(lines_of(char)[0] or " ")

    def spellings_of(self, char: str) -> set[str]:
        return {each for each in (char, char.swapcase()) if self.spelling(each) == char}

    def brush_for(self, char: str) -> str | None:
        """The brush that paints the same as this character."""
        return self._brush_of.get(self.spelling(char) or "")

    def stack_of(self, char: str) -> Stack:
        return self.legend.entries.get(char, ((),))[0]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.draft.width and 0 <= cell[1] < len(self.draft.rows)

    def is_player(self, char: str) -> bool:
        return any(kind.find(Player) for kind in self.stack_of(char))

    def bare_level(self) -> Level:
        """Its front matter and its size, with nothing on the board."""
        return replace(self._level, rows=(), placed=(), width=self.size[0], height=self.size[1])

    def level(self) -> Level:
        """What is drawn, with whatever cannot be read as floor."""
        cells = [row.cells[: self.draft.width] for row in self.draft.rows]
        spelt = {ord(char): self.spelling(char) or " " for char in set("".join(cells))}
        rows = tuple(row.translate(spelt) for row in cells)
        return replace(self.bare_level(), rows=rows, text=self.draft.text)

    def begin_change(self) -> None:
        """Everything painted from now until the next call is undone as one."""
        if not self._undo or self._undo[-1] != self.draft:
            self._undo.append(self.draft)

    def undo(self) -> None:
        while self._undo and self._undo[-1] == self.draft:
            self._undo.pop()
        if self._undo:
            self._redo.append(self.draft)
            self._go_to(self._undo.pop())

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.draft)
            self._go_to(self._redo.pop())

    def paint(self, cells: Iterable[Cell], char: str, mirror_x: bool = False, mirror_y: bool = False) -> None:
        """Paint the cells. Things that move are not mirrored, and a player goes only in the last cell."""
        (width, height), cells = self.size, list(cells)
        if self.is_player(char):
            cells = cells[-1:]
        elif not any(kind.find(Velocity) for kind in self.stack_of(char)):
            cells += [(width - 1 - x, y) for x, y in cells if mirror_x]
            cells += [(x, height - 1 - y) for x, y in cells if mirror_y]
        self.put(dict.fromkeys(cells, char))

    def put(self, chars: Mapping[Cell, str]) -> None:
        """Write these characters, where they are on the board. A player is moved, and not copied."""
        chars = {cell: char for cell, char in chars.items() if self.holds(cell)}
        kinds = (kind for char in set(chars.values()) for kind in self.stack_of(self.spelling(char) or " "))
        lifted = self._without({player.number for kind in kinds if (player := kind.find(Player))})
        by_row: dict[int, dict[int, str]] = {}
        for (x, y), char in (lifted | chars).items():
            old = self.char_at((x, y))
            if char != old and (self.brush_for(old) or old) != (self.brush_for(char) or char):
                by_row.setdefault(y, {})[x] = char
        rows = list(self.draft.rows)
        for y, changes in by_row.items():
            cells = list(rows[y].cells.rstrip().ljust(max(changes) + 1))
            for x, char in changes.items():
                cells[x] = char
            painted = "".join(cells).rstrip()
            # Painting a row back to how it was gives back its trailing spaces too.
            original = self._opened.rows[y].cells if y < len(self._opened.rows) else ""
            rows[y] = rows[y]._replace(cells=original if painted == original.rstrip() else painted)
        self._change(self.draft._replace(rows=tuple(rows)))

    def would_lose_front_matter(self, text: str) -> bool:
        """Whether `replace_with` would put other settings in place of those that the file was opened with."""
        own, new = split_head(self.draft.head)[0], split_head(text)[0]
        is_alone = len(self._opened_levels) == 1
        return bool(own and new and own != new and is_alone and self.draft.head == self._opened.head)

    def replace_with(self, text: str) -> None:
        """Put another level in this one's place. The old front matter stays, unless that has its own."""
        old, end = self.draft, self.draft.line_end
        level = self.game.parse_levels(LINE_END.sub(end, text), "new.txt")[0][0]
        new = draft_of(level, self.game)
        settings, (own_settings, notes) = split_head(text)[0], split_head(old.head)
        head = old.head
        if settings and settings != own_settings:
            if len(self._opened_levels) > 1:
                message = "A new level needs its own front matter, which this file's other levels would share"
                raise fault(Spot(str(self.path)), message)
            head = "".join(line + end for line in (*settings, *notes[:-1]))
            self._levels[head] = level
        rows = list(new.rows)
        if (sheet := old.rows[0].spelling) and sheet.separator:
            legend = self.game.blueprint(self._levels[head]).legend
            spelling = sheet._replace(legend=legend, as_read=("", ""))
            rows = [row._replace(spelling=spelling) for row in rows]
        # Comments stay among the rows. Above the picture, one would be taken for its title.
        for y, row in enumerate(old.rows):
            at = min(y, len(rows) - 1)
            rows[at] = rows[at]._replace(comments=rows[at].comments + row.comments)
        rows[-1] = rows[-1]._replace(ending=old.rows[-1].ending)
        self._change(Draft(head, tuple(rows), old.tail, level.width))

    def resize(self, across: int, down: int) -> None:
        """Grow or shrink by a column or a row, inside the outer wall."""
        (old_width, old_height), rows = self.size, list(self.draft.rows)
        width = old_width + across
        if min(width, old_height + down) < 2 or not limits.board_fits(width, old_height + down):
            return
        picture = [row.cells.ljust(old_width)[:old_width] for row in rows]
        brushes = {ord(char): self.brush_for(char) or char for char in set("".join(picture))}
        check = self.game.blueprint(self._level).settings.check
        resizer = Resizer(
            [row.translate(brushes) for row in picture],
            self.legend,
            floor=self.brushes[0],
            by_columns=bool(across),
            is_maze=bool(check and check.tunnels),
        )
        if across > 0:
            at, column = resizer.line_to_add()
            picture = [row[:at] + char + row[at:] for row, char in zip(picture, column, strict=True)]
        elif across < 0:
            at = resizer.line_to_remove()
            picture = [row[:at] + row[at + 1 :] for row in picture]
        elif down > 0:
            at, cells = resizer.line_to_add()
            rows.insert(at, Row(cells.rstrip(), self.draft.line_end, spelling=rows[max(at - 1, 0)].spelling))
        else:
            at = resizer.line_to_remove()
            rows[at : at + 2] = [rows[at + 1]._replace(comments=rows[at].comments + rows[at + 1].comments)]
        if across:
            rows = [row._replace(cells=cells.rstrip()) for row, cells in zip(rows, picture, strict=True)]
        self._change(self.draft._replace(rows=tuple(rows), width=width))

    def written(self) -> Draft:
        """The draft as it would be saved, or else a WouldChangeError."""
        if self.draft == self._opened:
            return draft_of(self._opened_levels[self.index - 1], self.game)
        # Only a level that is alone in its file can get new front matter, and that may bring a new title.
        levels = self._opened_levels if self.draft.head == self._opened.head else ()
        return RoundTrip(self.game, self.path, self.legend, self.index, levels).form_of(self.draft)

    def save(self, path: Path | None = None) -> None:
        """Nothing is written unless it would open again as it is now."""
        text = self._opened_levels[0].text if self.draft == self._opened else self.written().text
        self.file.write(text, path or self.path)
        self._saved = self.draft

    def text_alone(self, path: Path) -> str:
        """A new file that holds only this level, as a plain picture. Or else a WouldChangeError."""
        level = self.level()
        rows = tuple(row.ljust(level.width) for row in level.rows)
        return text_alone(self.game, replace(level, rows=rows), path)

    def save_alone(self, path: Path) -> None:
        """Go on in a new file that holds only this level."""
        file = TextFile(path)
        file.write(self.text_alone(path), path)
        self._open(file, file.text, 1)

    def reload(self) -> None:
        """Take what the file holds now, in place of the draft and its history. A LoadError changes nothing."""
        file = TextFile(self.path)
        # Levels may have been added or removed above this one.
        levels = self.game.parse_levels(file.text, str(self.path))[0]
        saved = [row.cells.rstrip() for row in self._saved.rows]
        same = [each.index for each in levels if [row.rstrip() for row in each.rows] == saved]
        has_moved = len(levels) != len(self._opened_levels) and same and self.index not in same
        self._open(file, file.text, same[0] if has_moved else self.index)

    def _change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._go_to(draft)
            self._redo.clear()

    def _without(self, numbers: set[int]) -> dict[Cell, str]:
        """For each cell that holds one of these players, the character that is left without the player."""
        left: dict[Cell, str] = {}
        for char in self.legend.entries if numbers else ():
            stack = self.stack_of(char)
            rest = tuple(kind for kind in stack if not ((it := kind.find(Player)) and it.number in numbers))
            if rest != stack:
                ground = next((each for each in self.brushes if self.stack_of(each) == rest), self.brushes[0])
                for spelt in self.spellings_of(char):
                    left |= dict.fromkeys(self.draft.cells_with(spelt), ground)
        return left

    def _choose_brushes(self) -> dict[str, str]:
        """Of two characters that mean the same, such as # and %, the one that this file uses."""
        used = Counter("".join(row.cells for row in self.draft.rows))
        alike: dict[str, list[str]] = {}
        for char in (" ", *self.legend.entries):
            alike.setdefault(self._meaning(char), []).append(char)
        spelling = self.draft.rows[0].spelling
        of_numbers = bool(spelling and spelling.of_numbers)

        def fitness(char: str) -> tuple[int, bool]:
            return used[char], of_numbers and is_number(self.legend.spell(char))

        return {char: max(chars, key=fitness) for chars in alike.values() for char in chars}

    def _meaning(self, char: str) -> str:
        return repr([[(k.name, k.components) for k in stack] for stack in self.legend.entries.get(char, ((),))])


def is_game_file(name: str) -> bool:
    return name.lower().endswith((".toml", ".py"))


def _require_level_file(game: Game, path: Path) -> None:
    if is_game_file(path.name):
        remedy = "to paint a level in it, play it and edit it from the pause menu, which makes a copy"
        raise fault(Spot(str(path)), f"this is a game's own file, and not a level file; {remedy}")
    if not game.format_of(path).paintable:
        raise fault(
            Spot(str(path)),
            f"the editor cannot paint the {game.format_of(path).name} format; "
            "use the program that made it, or a text editor, "
            "or draw a pattern in the game itself: ecs-games play GAME --level FILE",
        )


def blank_level(game: Game, size: tuple[int, int] = _NEW_SIZE) -> str:
    """A walled room, with the player in it."""

    def first_with(wanted: type) -> str:
        for char, stacks in game.blueprint().legend.entries.items():
            parts = [each for kind in stacks[0] for each in kind.components]
            if len(stacks[0]) == 1 and any(
                isinstance(e, wanted) and getattr(e, "body", "solid") == "solid" for e in parts
            ):
                return char
        return " "

    wall, (width, height) = first_with(Collider), size
    wall = wall if wall != " " else next(iter(game.blueprint().legend.entries), " ")
    rows = [wall * width, *[wall + " " * (width - 2) + wall] * (height - 2), wall * width]
    rows[height // 2] = wall + first_with(Player).center(width - 2) + wall
    return "\n".join(rows) + "\n"
