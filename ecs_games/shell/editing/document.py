"""A level file being edited. Only the rows that are painted change: all else is kept byte for byte."""

import os
import stat
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ecs_games.components import Cell, Collider, Player, Velocity
from ecs_games.core import limits
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.formats.spelling import Spelling, can_be_rewritten
from ecs_games.loading.game import Game
from ecs_games.loading.language.legend import Stack
from ecs_games.loading.problems import LoadError, Problem, Spot, fault
from ecs_games.loading.text import LINE_END, Decoded, decode, lines_of, read_bytes
from ecs_games.play.saving import save
from ecs_games.shell.editing.draft import Draft, Row, draft_of, front_matter_length

_NEW_SIZE = (19, 15)


class Document:
    def __init__(self, game: Game, path: Path, index: int = 1, start: str = "") -> None:
        """If there is no such file yet, it begins as `start`, or else as a walled room."""
        self.game, self.path, self.index = game, path, index
        if not game.format_of(path).paintable:
            raise fault(
                Spot(str(path)),
                f"the editor cannot paint the {game.format_of(path).name} format; "
                "use the program that made it, or a text editor, "
                "or draw a pattern in the game itself: ecs-games play GAME --level FILE",
            )
        self._on_disk = read_bytes(path) if os.path.lexists(path) else None
        self._saved = decode(self._on_disk, str(path)) if self._on_disk else Decoded("")
        text = self._saved.text if self._saved.text.strip() else start or blank_level(game)
        levels, problems = game.parse_levels(text, str(path))
        if index > len(levels):
            raise fault(
                Spot(str(path)),
                f"there is no level {index}: this file has {len(levels)}; give a lower --index",
            )
        _require_rewritable(levels[index - 1], problems)
        self.draft = draft_of(text, levels[index - 1], game)
        self._untouched = self._kept = self.draft
        self._undo: list[Draft] = []
        self._redo: list[Draft] = []
        self._levels = {self.draft.head: levels[index - 1]}
        """For each head that it has had, a level with that front matter."""
        self._take_up(self.draft)

    def _take_up(self, draft: Draft) -> None:
        """Another head may have another legend."""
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
            self._take_up(draft)

    @property
    def size(self) -> tuple[int, int]:
        return self.draft.width, len(self.draft.rows)

    @property
    def unsaved(self) -> bool:
        return self.draft[:2] != self._kept[:2]

    @property
    def can_undo(self) -> bool:
        return any(each != self.draft for each in reversed(self._undo))

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def char_at(self, cell: Cell) -> str:
        return self.draft.rows[cell[1]].cells[cell[0] : cell[0] + 1] or " "

    def spelling(self, char: str) -> str | None:
        """The legend's own, or None if it has no such character."""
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
        return replace(
            self.bare_level(), rows=tuple(row.translate(spelt) for row in cells), text=self.draft.text
        )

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

    def paint(self, cell: Cell, char: str, mirror_x: bool = False, mirror_y: bool = False) -> None:
        self.paint_all([cell], char, mirror_x, mirror_y)

    def paint_all(
        self, cells: Iterable[Cell], char: str, mirror_x: bool = False, mirror_y: bool = False
    ) -> None:
        """What moves is never mirrored, and a player goes only in the last of the cells."""
        (width, height), cells = self.size, list(cells)
        if self.is_player(char):
            cells = cells[-1:]
        elif not any(kind.find(Velocity) for kind in self.stack_of(char)):
            cells += [(width - 1 - x, y) for x, y in cells if mirror_x]
            cells += [(x, height - 1 - y) for x, y in cells if mirror_y]
        self.put(dict.fromkeys(cells, char))

    def put(self, chars: Mapping[Cell, str]) -> None:
        """Any that are off the board are left out. A player among them leaves the cell where it was."""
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
            cells = list(rows[y].cells.ljust(max(changes) + 1))
            for x, char in changes.items():
                cells[x] = char
            painted = "".join(cells).rstrip()
            # Painting a row back to how it was gives back its trailing spaces too.
            original = self._untouched.rows[y].cells if y < len(self._untouched.rows) else ""
            rows[y] = rows[y]._replace(cells=original if painted == original.rstrip() else painted)
        self._change(self.draft._replace(rows=tuple(rows)))

    def replace_with(self, text: str) -> None:
        """Put another level in this one's place. The old front matter stays, unless that has its own."""
        level, old, end = self.game.parse_levels(text, str(self.path))[0][0], self.draft, self._line_end()
        new = draft_of(LINE_END.sub(end, text), level, self.game)
        if (sheet := old.rows[0].spelling) and sheet.separator in tuple(",;\t"):
            spelling = Spelling(self.game.blueprint(level).legend, sheet.separator, floor="")
            new = new._replace(rows=tuple(row._replace(spelling=spelling) for row in new.rows))
        above = "".join(line + end for line in lines_of(old.head)[:-1][front_matter_length(old.head) :])
        head = (new.head + above if new.head else old.head) + "".join(row.comments for row in old.rows)
        self._levels[head] = level if new.head else self._level
        rows = (*new.rows[:-1], new.rows[-1]._replace(ending=old.rows[-1].ending))
        self._change(Draft(head, rows, old.tail, level.width))

    def resize(self, across: int, down: int) -> None:
        """Grow or shrink by a column or a row, just inside the last one, so that an outer wall stays whole."""
        width, height = self.size[0] + across, self.size[1] + down
        if min(width, height) < 2 or not limits.board_fits(width, height):
            return
        rows = [row._replace(cells=row.cells.ljust(self.draft.width)) for row in self.draft.rows]
        for y, row in enumerate(rows if across else ()):
            cells, last = row.cells[: self.draft.width - 1], row.cells[self.draft.width - 1]
            added = self._continued(cells[-1:]) if y in (0, len(rows) - 1) else self.brushes[0]
            rows[y] = row._replace(cells=(cells + added)[: width - 1] + last)
        if down > 0:
            above = rows[-2:][0].cells[:width]
            cells = self._continued(above[0]) + self.brushes[0] * (width - 2) + self._continued(above[-1])
            rows.insert(-1, Row(cells, self._line_end(), spelling=rows[-2:][0].spelling))
        elif down < 0:
            rows[-2:] = [rows[-1]._replace(comments=rows[-2].comments + rows[-1].comments)]
        trimmed = tuple(row._replace(cells=row.cells.rstrip()) for row in rows)
        self._change(self.draft._replace(rows=trimmed, width=width))

    def _line_end(self) -> str:
        return next((found[0] for found in LINE_END.finditer(self.draft.text)), "\n")

    def _continued(self, char: str) -> str:
        """The same again if it is a wall or the like, and otherwise floor."""
        return char if self.legend.is_wall(char) else self.brushes[0]

    def changed_outside(self) -> bool:
        try:
            return (read_bytes(self.path) if os.path.lexists(self.path) else self._on_disk) != self._on_disk
        except LoadError:
            return True

    def is_read_only(self) -> bool:
        """By its mode too, since the system lets an administrator write to anything."""
        with suppress(OSError):
            return not (self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK))
        return False

    def save(self, path: Path | None = None) -> None:
        saved = replace(self._saved, text=self.draft.text)
        try:
            content = saved.mark + saved.text.encode(saved.encoding)
        except UnicodeEncodeError:
            saved = Decoded(saved.text)
            content = saved.text.encode()
        save(path or self.path, content)
        self.path, self._saved, self._on_disk = path or self.path, saved, content
        self._kept = self.draft

    def _change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._go_to(draft)
            self._redo.clear()

    def _without(self, numbers: set[int]) -> dict[Cell, str]:
        """For each cell that holds one of these players, whatever it stands on."""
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
        return {char: max(chars, key=used.__getitem__) for chars in alike.values() for char in chars}

    def _meaning(self, char: str) -> str:
        return repr([[(k.name, k.components) for k in stack] for stack in self.legend.entries.get(char, ((),))])


def _require_rewritable(level: Level, problems: list[Problem]) -> None:
    if not level.lines:
        remedy = "write one out with `ecs-games generate`, and edit that"
        raise fault(Spot(level.file), f"this level has no picture to paint; {remedy}")
    if not can_be_rewritten(level):
        remedy = "play it with --level, and edit it from the pause menu, which makes a copy"
        raise fault(Spot(level.file), f"the editor cannot paint a level in XML; {remedy}")
    # Such a level's rows are painted as they were read, so a cell that was not understood would be lost.
    unread = [each for each in problems if each.cell and each.spot.line in level.lines]
    if unread and level.columns:
        raise LoadError(unread)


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
