"""The picture of a draft: a world that holds only what is in view, and is changed cell by cell."""

from dataclasses import replace
from functools import cached_property

from ecs_games.components import Cell, Kind, Look
from ecs_games.core.world import World
from ecs_games.loading.language.legend import Stack
from ecs_games.rules.effects.verbs import spawn
from ecs_games.rules.rulebook import Rulebook
from ecs_games.scene.camera.culling import MARGIN
from ecs_games.scene.camera.view import Area, View
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.poses import pose_of
from ecs_games.scene.scene import Pose, Scene
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.draft import Draft
from ecs_games.shell.screen import Popup
from ecs_games.systems.render import render

_SECONDS = 0.05
"""The moment at which animations are frozen."""


def _marker_looks(world: World) -> dict[str, Look]:
    """A marker is unseen in play, so the editor shows it as whatever a rule spawns there."""
    spawns = (call.arguments for call in world.resource(Rulebook).calls() if call.effect is spawn)
    return {
        each["at"]: look
        for each in spawns
        if each.get("at") in world.kinds and (look := world.kinds[each["kind"]].find(Look))
    }


class DraftRenderer:
    """Serves one size of board and one legend. After a change to either, it `is_stale`."""

    def __init__(self, document: Document) -> None:
        self._document, self.size, self._legend = document, document.size, document.legend
        self.world = document.game.world(document.bare_level(), started=False)
        self._marker_looks = _marker_looks(self.world)
        self._cycles = {char: len(stacks) for char, stacks in document.legend.entries.items() if stacks[1:]}
        self._shown: tuple[Draft, View | None] | None = None
        self._rows: dict[int, tuple[object, ...]] = {}
        """What each row was last made from."""
        self._cells: dict[int, dict[int, tuple[tuple[str, int], list[int]]]] = {}
        """By row and column: the character with its turn in a cycle, and the entities made of it."""
        self._labels: dict[Cell, Popup] = {}

    @property
    def is_stale(self) -> bool:
        return self.size != self._document.size or self._legend is not self._document.legend

    @property
    def labels(self) -> tuple[Popup, ...]:
        """A kind with nothing to show, or a stray character, is shown as its character."""
        return tuple(self._labels.values())

    def scene(self, view: View | None) -> Scene:
        if self._shown != (self._document.draft, view):
            self._update(self._document.draft, view)
            self._shown = self._document.draft, view
            # The world has not started, so a game's own RENDER systems could not count on it.
            render(self.world, canvas := Canvas(self.world, _SECONDS))
            board, sprites = self.world.board, tuple(canvas.sprites)
            self._scene = Scene(board.width, board.height, canvas.rows, sprites, grid=True, view=view)
        return self._scene

    @cached_property
    def icons(self) -> dict[str, Pose | None]:
        return {char: self._icon_of(char) for char in self._legend.entries}

    def _icon_of(self, char: str) -> Pose | None:
        looks = self._looks_of(self._document.stack_of(char))
        return pose_of(self.world, looks[-1], seconds=_SECONDS)._replace(size=1.0) if looks else None

    def _looks_of(self, stack: Stack) -> list[Look]:
        return [look for kind in stack if (look := kind.find(Look) or self._marker_looks.get(kind.name))]

    def _place(self, kind: Kind, x: int, y: int) -> int:
        look = None if kind.find(Look) else self._marker_looks.get(kind.name)
        return self.world.place(kind, x, y, *([replace(look)] if look else []))

    def _update(self, draft: Draft, view: View | None) -> None:
        near = Area(*map(int, view or (0, 0, *self.size))).grown(MARGIN)
        near = near.within(Area(0, 0, *self.size)) or near
        columns, rows = range(near.left, near.left + near.width), range(near.top, near.top + near.height)
        for y in self._rows.keys() - rows:
            self._set_row(y, {})
            del self._rows[y], self._cells[y]
        turns = self._turns_in("".join(row.cells for row in draft.rows[: rows.start] if self._cycles))
        for y in rows:
            cells = draft.rows[y].cells
            if self._rows.get(y) != (source := (cells, columns, turns)):
                self._rows[y] = source
                self._set_row(y, self._read(cells, columns, self._turns_in(cells[: columns.start], turns)))
            turns = self._turns_in(cells, turns)

    def _turns_in(self, text: str, before: dict[str, int] | None = None) -> dict[str, int]:
        """For each character whose legend entry is a `cycle`, how far round it is at the end of this text."""
        return {
            char: ((before or {}).get(char, 0) + sum(map(text.count, self._document.spellings_of(char))))
            % length
            for char, length in self._cycles.items()
        }

    def _read(self, cells: str, columns: range, turns: dict[str, int]) -> dict[int, tuple[str, int]]:
        row = {}
        for x, written in zip(columns, cells.ljust(columns.stop)[columns.start :], strict=False):
            char = self._document.spelling(written) or written
            row[x] = char, turns.get(char, 0)
            if char in turns:
                turns[char] = (turns[char] + 1) % self._cycles[char]
        return row

    def _set_row(self, y: int, wanted: dict[int, tuple[str, int]]) -> None:
        row, entries = self._cells.setdefault(y, {}), self._document.legend.entries
        for x in [x for x, (what, _) in row.items() if wanted.get(x) != what]:
            self._labels.pop((x, y), None)
            for entity in row.pop(x)[1]:
                self.world.despawn(entity)
        for x in sorted(wanted.keys() - row.keys()):
            char, turn = wanted[x]
            stack: Stack = entries[char][turn] if char in entries else ()
            row[x] = wanted[x], [self._place(kind, x, y) for kind in stack]
            if not self._looks_of(stack) and (stack or char not in (" ", *entries)):
                self._labels[x, y] = Popup(x, y, self._legend.spell(char))
