"""A level file being edited. Only the rows that are painted change: all else is kept byte for byte."""

import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ecs_games.components import Cell, Collider, Player, Velocity
from ecs_games.core import limits
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.legend import Stack
from ecs_games.loading.problems import LoadError, Problem, Spot, fault
from ecs_games.loading.text import LINE_END, Decoded, decode, lines_of, read_bytes
from ecs_games.play.saving import save

_NEW_SIZE = (19, 15)


class Row(NamedTuple):
    cells: str
    ending: str
    comments: str = ""
    """Any comment lines that stand just above it."""


class Draft(NamedTuple):
    head: str
    rows: tuple[Row, ...]
    tail: str
    width: int

    @property
    def text(self) -> str:
        return self.head + "".join(row.comments + row.cells + row.ending for row in self.rows) + self.tail

    def line_of_each_row(self) -> list[int]:
        lines, line = [], len(LINE_END.findall(self.head))
        for row in self.rows:
            line += len(LINE_END.findall(row.comments)) + 1
            lines.append(line)
        return lines


class Document:
    def __init__(self, game: Game, path: Path, index: int = 1) -> None:
        self.game, self.path = game, path
        if not game.format_of(path).paintable:
            raise fault(
                Spot(str(path)),
                f"the editor cannot paint the {game.format_of(path).name} format; use a text editor, "
                "or for a pattern, which is drawn in the game itself: ecs-games play GAME --level FILE",
            )
        self._on_disk = read_bytes(path) if os.path.lexists(path) else None
        self._saved = decode(self._on_disk, str(path)) if self._on_disk else Decoded("")
        text = self._saved.text if self._saved.text.strip() else _blank_level(game)
        levels, _ = game.parse_levels(text, str(path))
        if index > len(levels):
            raise fault(
                Spot(str(path)),
                f"there is no level {index}: this file has {len(levels)}; give a lower --index",
            )
        self._level = levels[index - 1]
        self.draft = _split(text, self._level)
        self._untouched = self.draft
        self._undo: list[Draft] = []
        self._redo: list[Draft] = []
        self.legend = game.blueprint(self._level).legend
        self.brushes = self._brushes()
        """The floor first, and then one character for each thing that can be painted."""

    @property
    def size(self) -> tuple[int, int]:
        return self.draft.width, len(self.draft.rows)

    @property
    def unsaved(self) -> bool:
        return self.draft.text != (self._saved.text if self._saved.text.strip() else self._untouched.text)

    def char_at(self, cell: Cell) -> str:
        return lines_of(self.draft.rows[cell[1]].cells[cell[0] : cell[0] + 1])[0] or " "

    def stack_of(self, char: str) -> Stack:
        return self.legend.entries.get(char, ((),))[0]

    def level(self) -> Level:
        """What is drawn, with whatever cannot be read as floor."""
        width, height = self.size
        cells = (lines_of(row.cells)[0][:width] for row in self.draft.rows)
        rows = tuple("".join(self.legend.canonical(char) or " " for char in row) for row in cells)
        return replace(self._level, rows=rows, width=width, height=height, text=self.draft.text)

    def problems(self) -> list[Problem]:
        """Those of this level, with their cells as the editor counts them."""
        levels, problems = self.game.examine_text(self.draft.text, str(self.path))
        row_of = {line: y for y, line in enumerate(self.draft.line_of_each_row())}
        others = {line for level in levels if row_of.keys().isdisjoint(level.lines) for line in level.lines}
        return [
            replace(each, cell=(each.spot.column - 1, row_of[each.spot.line]))
            if each.cell and each.spot.line in row_of
            else replace(each, cell=None)
            for each in problems
            if each.spot.line not in others
        ]

    def begin_change(self) -> None:
        """Everything painted from now until the next call is undone as one."""
        if not self._undo or self._undo[-1] != self.draft:
            self._undo.append(self.draft)

    def undo(self) -> None:
        while self._undo and self._undo[-1] == self.draft:
            self._undo.pop()
        if self._undo:
            self._redo.append(self.draft)
            self.draft = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.draft)
            self.draft = self._redo.pop()

    def paint(self, cell: Cell, char: str, mirror_x: bool = False, mirror_y: bool = False) -> None:
        """Painting a player moves it, and what moves is never mirrored."""
        (x, y), (width, height) = cell, self.size
        parts = [each for kind in self.stack_of(char) for each in kind.components]
        for player in (each for each in parts if isinstance(each, Player)):
            self._lift(player.number, but=cell)
        mirrors = not any(isinstance(each, Velocity) for each in parts)
        for across in {x, width - 1 - x} if mirror_x and mirrors else {x}:
            for down in {y, height - 1 - y} if mirror_y and mirrors else {y}:
                self._set((across, down), char)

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
            rows.insert(-1, Row(cells, next((found[0] for found in LINE_END.finditer(self.draft.text)), "\n")))
        elif down < 0:
            rows[-2:] = [rows[-1]._replace(comments=rows[-2].comments + rows[-1].comments)]
        trimmed = tuple(row._replace(cells=row.cells.rstrip()) for row in rows)
        self._change(self.draft._replace(rows=trimmed, width=width))

    def _continued(self, char: str) -> str:
        """The same again if it is a wall or the like, and otherwise floor."""
        bodies = (kind.find(Collider) for kind in self.stack_of(char) if not kind.find(Velocity))
        return char if any(body and body.body == "solid" for body in bodies) else self.brushes[0]

    def changed_outside(self) -> bool:
        try:
            return (read_bytes(self.path) if os.path.lexists(self.path) else self._on_disk) != self._on_disk
        except LoadError:
            return True

    def save(self, path: Path | None = None) -> None:
        saved = replace(self._saved, text=self.draft.text)
        try:
            content = saved.mark + saved.text.encode(saved.encoding)
        except UnicodeEncodeError:
            saved = Decoded(saved.text)
            content = saved.text.encode()
        save(path or self.path, content)
        self.path, self._saved, self._on_disk = path or self.path, saved, content

    def _change(self, draft: Draft) -> None:
        if draft != self.draft:
            self.draft = draft
            self._redo.clear()

    def _set(self, cell: Cell, char: str) -> None:
        x, y = cell
        known = self.legend.canonical(self.char_at(cell))
        if known is not None and self._meaning(known) == self._meaning(char):
            return
        rows = list(self.draft.rows)
        cells = rows[y].cells.ljust(x + 1)
        original = self._untouched.rows[y].cells if y < len(self._untouched.rows) else ""
        cells = (cells[:x] + char + cells[x + 1 :]).rstrip()
        # Painting a row back to how it was gives back its trailing spaces too.
        rows[y] = rows[y]._replace(cells=original if cells == original.rstrip() else cells)
        self._change(self.draft._replace(rows=tuple(rows)))

    def _lift(self, number: int, but: Cell) -> None:
        """Take that player out of the picture, and leave whatever it stood on."""

        def is_it(stack: Stack) -> list[bool]:
            return [
                any(isinstance(e, Player) and e.number == number for e in kind.components) for kind in stack
            ]

        for y, row in enumerate(self.draft.rows):
            for x, char in enumerate(row.cells):
                stack = self.stack_of(self.legend.canonical(char) or " ")
                if any(is_it(stack)) and (x, y) != but:
                    rest = tuple(kind for kind, it in zip(stack, is_it(stack), strict=True) if not it)
                    self._set(
                        (x, y), next((c for c in self.brushes if self.stack_of(c) == rest), self.brushes[0])
                    )

    def _brushes(self) -> list[str]:
        """Of two characters that mean the same, such as # and %, the one that this file uses."""
        used = Counter("".join(row.cells for row in self.draft.rows))
        alike: dict[str, list[str]] = {}
        for char in (" ", *self.legend.entries):
            alike.setdefault(self._meaning(char), []).append(char)
        return [max(chars, key=used.__getitem__) for chars in alike.values()]

    def _meaning(self, char: str) -> str:
        return repr([[(k.name, k.components) for k in stack] for stack in self.legend.entries.get(char, ((),))])


def _split(text: str, level: Level) -> Draft:
    lines = re.findall(r"([^\r\n]*)(\r\n|\r|\n|$)", text)
    rows, previous = [], level.lines[0] - 1
    for number in level.lines:
        cells, ending = lines[number - 1]
        rows.append(Row(cells, ending, "".join(map("".join, lines[previous : number - 1]))))
        previous = number
    head, tail = ("".join(map("".join, part)) for part in (lines[: level.lines[0] - 1], lines[previous:]))
    return Draft(head, tuple(rows), tail, max(1, *(len(lines_of(row.cells)[0].rstrip()) for row in rows)))


def _blank_level(game: Game) -> str:
    """A walled room, with the player in it."""

    def first_with(wanted: type) -> str:
        for char, stacks in game.blueprint().legend.entries.items():
            parts = [each for kind in stacks[0] for each in kind.components]
            if len(stacks[0]) == 1 and any(
                isinstance(e, wanted) and getattr(e, "body", "solid") == "solid" for e in parts
            ):
                return char
        return " "

    wall, (width, height) = first_with(Collider), _NEW_SIZE
    wall = wall if wall != " " else next(iter(game.blueprint().legend.entries), " ")
    rows = [wall * width, *[wall + " " * (width - 2) + wall] * (height - 2), wall * width]
    rows[height // 2] = wall + first_with(Player).center(width - 2) + wall
    return "\n".join(rows) + "\n"
