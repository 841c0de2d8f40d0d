"""The page for a game with an automaton: draw, run, step, pan, zoom and save."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from ecs_games.components import COMPASS, Automaton, Cell, Direction, Position
from ecs_games.core.hooks import crowds
from ecs_games.loading.formats.life.rule_strings import spell_rule
from ecs_games.loading.formats.life.seeding import to_rle
from ecs_games.loading.game import Game
from ecs_games.loading.problems import LoadError
from ecs_games.play.filesystem import saved_message, write_file
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.scene.camera.view import View
from ecs_games.scene.scene import Gauge, Viewport
from ecs_games.shell.console import Console
from ecs_games.shell.input.keymap import (
    ACTION_KEY,
    CLICK,
    RIGHT_CLICK,
    SWITCH,
    CursorKeys,
    action_of,
    cursor_keys,
    spell_key,
)
from ecs_games.shell.input.touch import UNDO, Control, Touch
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.menu import Question
from ecs_games.shell.playing.cursor_controls import CursorControls
from ecs_games.shell.playing.session import Options
from ecs_games.shell.screen import Pointer, Screen, cells_between
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.systems.life.automata import EDITS
from ecs_games.systems.life.bitboards import is_alive
from ecs_games.systems.life.drawing import patches

_SPEEDS: tuple[float, ...] = (1, 2, 5, 10, 15, 30, 60, 120, 240, 480, 1000)
_HEIGHTS = (8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)
_WIDEST = 2048
_TOUCHED_CELL = 24
"""In CSS pixels. A finger can draw on cells of this size."""
_HINT = "{}  Space {}  N step  + - speed  {}Shift-drag pan  Z X or wheel zoom  0 find  {}S save  Esc menu"
_EDIT_ICONS = (("fill", "spread"), ("clear", "erase"))
_OWN_KEYS = ("space", "tab", "n", "s", "x", "z")


class WorkbenchPage(GamePage):
    def __init__(
        self,
        console: Console,
        watched: WatchedGame,
        options: Options,
        edit: Callable[[Playthrough], None] | None = None,
    ) -> None:
        # What is drawn is saved as a pattern file, and not as a game.
        super().__init__(console, watched, replace(options, saved=False), edit)
        self.cursor_controls = _Pencil(self)
        self.show(self.play)

    @staticmethod
    def suits(game: Game) -> bool:
        return game.settings.level_format == "life"

    def show(self, play: Playthrough, cursor: Cell | None = None) -> None:
        super().show(play, cursor)
        self.presenter.held_still, self._unsaved = True, False
        self.play.set_state("playing")
        board = self.play.world.board
        self._frame((0, 0), (board.width - 1, board.height - 1))
        self._stroke: tuple[str, Cell] | None = None
        self._stroke_began = 0
        origin, automaton = self._grid
        bounds = View(origin.x, origin.y, *automaton.size) if automaton.size else None
        self._free_view = FreeView(bounds, self._centre, _TOUCHED_CELL, _TOUCHED_CELL)
        self.cursor_controls.cursor.point((self.view.width // 2, self.view.height // 2))
        self.cursor_controls.cursor.point(None)

    @property
    def _grid(self) -> tuple[Position, Automaton]:
        # A rule may have removed it.
        return next(
            (row[1:] for row in self.play.world.query(Position, Automaton)), (Position(), Automaton(""))
        )

    # The view

    def _width_for(self, height: int) -> int:
        across, down = self.console.room
        return min(max(height * across // down, 4), _WIDEST)

    @property
    def view(self) -> Viewport:
        """A bounded grid is never shown beyond its edges, and a terminal cannot show a cell smaller."""
        if self.console.by_touch:
            left, top, width, height = self._free_view.view
            return Viewport(math.floor(left), math.floor(top), width + (left % 1 > 0), height + (top % 1 > 0))
        height = min(_HEIGHTS[self._zoom], self.console.room[1] if self.console.in_terminal else _WIDEST)
        width, (origin, automaton) = self._width_for(height), self._grid
        x, y = self._centre[0] - width // 2, self._centre[1] - height // 2
        if automaton.size:
            width, height = min(width, automaton.size[0]), min(height, automaton.size[1])
            x = min(max(x, origin.x), origin.x + automaton.size[0] - width)
            y = min(max(y, origin.y), origin.y + automaton.size[1] - height)
        return Viewport(x, y, width, height)

    def _frame(self, first: Cell, last: Cell) -> None:
        width, height = last[0] - first[0] + 1, last[1] - first[1] + 1
        fitting = (at for at, each in enumerate(_HEIGHTS) if each >= height and self._width_for(each) >= width)
        self._zoom = next(fitting, len(_HEIGHTS) - 1)
        self._centre = (first[0] + width // 2, first[1] + height // 2)

    def _find_life(self) -> None:
        if cells := [cell for crowd in crowds(self.play.world).values() for cell in crowd.cells]:
            xs, ys = zip(*cells, strict=True)
            self._frame((min(xs) - 4, min(ys) - 4), (max(xs) + 4, max(ys) + 4))

    def pan(self, dx: int, dy: int) -> None:
        view = self.view
        self._centre = (view.x + view.width // 2 + dx, view.y + view.height // 2 + dy)

    def _zoom_by(self, steps: int, about: Cell | None = None) -> None:
        """The cell under the pointer stays under it."""
        before, zoom = self.view, self._zoom
        while self.view[2:] == before[2:] and 0 <= self._zoom + steps < len(_HEIGHTS):
            self._zoom += steps
        after = self.view
        if after[2:] == before[2:]:
            self._zoom = zoom
        elif about:
            x = before.x + about[0] - about[0] * after.width // before.width
            y = before.y + about[1] - about[1] * after.height // before.height
            self.pan(x - after.x, y - after.y)

    def on_board(self, cell: Cell) -> Cell:
        return self.view.x + cell[0], self.view.y + cell[1]

    def is_alive(self, cell: Cell) -> bool:
        origin, automaton = self._grid
        return is_alive(automaton, cell[0] - origin.x, cell[1] - origin.y)

    # Input

    def key(self, key: str) -> bool:
        if self.cursor_controls.key(key):
            return True
        action, view = action_of(key, self.bindings), self.view
        if key == "s":
            self._save()
        elif key in ("z", "x") and action not in EDITS:
            self._zoom_by(-1 if key == "z" else 1)
        elif action in COMPASS:
            self.pan(*(part * max(view.height // 10, 1) for part in COMPASS[action]))
        elif action == "fill":
            self.apply(action, (view.x, view.y), (view.x + view.width - 1, view.y + view.height - 1))
        elif action in EDITS:
            self.apply(action)
        elif key in ("space", "enter", "pad1.leftshoulder"):
            self.presenter.held_still = not self.presenter.held_still
        elif key in ("n", "tab", "pad1.rightshoulder"):
            self.presenter.held_still = True
            self.presenter.tick()
        elif key in ("equal", "minus"):
            faster = [each for each in _SPEEDS if each > self.presenter.ticks_per_second] or [
                self.presenter.ticks_per_second
            ]
            slower = [each for each in _SPEEDS if each < self.presenter.ticks_per_second] or [
                self.presenter.ticks_per_second
            ]
            self.presenter.ticks_per_second = faster[0] if key == "equal" else slower[-1]
        elif key in ("0", "home"):
            self._find_life()
        else:
            return super().key(key)
        return True

    def touch(self) -> Touch:
        if self.presenter.inspector:
            return super().touch()
        buttons = [
            ("space", "Run", "play") if self.presenter.held_still else ("space", "Stop", "pause"),
            ("n", "Step", "step"),
            ("minus", "Slower", "rewind"),
            ("equal", "Faster", "forward"),
            *((ACTION_KEY + name, name.title(), icon) for name, icon in _EDIT_ICONS if name in self.bindings),
        ]
        actions = (Control(key, label, "action", icon) for key, label, icon in buttons)
        hint = "" if self._unsaved or self.play.world.tick else "Drag to draw  Two fingers pan and zoom"
        controls = Control("escape", "Menu"), UNDO, *actions
        return Touch(hint, controls, world=self.play.world, view=self._free_view)

    def key_repeat(self, key: str) -> None:
        if key in ("n", "tab", "z", "x", "equal", "minus") or action_of(key, self.bindings) in COMPASS:
            self.key(key)
        else:
            super().key_repeat(key)

    def pointer(self, pointer: Pointer) -> None:
        if self.presenter.inspector:
            super().pointer(pointer)
            return
        self.cursor_controls.cursor.point(pointer.cell)
        if pointer.kind == "scroll":
            self._zoom_by(1 if pointer.secondary else -1, pointer.cell)
        if pointer.kind == "cancel" and self._stroke:
            self._take_back_stroke()
        if pointer.cell is None or pointer.kind not in ("press", "drag"):
            self._stroke = None if pointer.kind in ("release", "cancel") else self._stroke
            return
        cell = self.on_board(pointer.cell)
        if pointer.kind == "press" or self._stroke is None:
            self._stroke_began = self.play.world.tick
            erasing = pointer.secondary or self.is_alive(cell)
            self._stroke = ("pan" if self.console.is_held("shift") else "erase" if erasing else "draw", cell)
        elif cell == self._stroke[1]:
            return
        tool, last = self._stroke
        if tool == "pan":
            self.pan(last[0] - cell[0], last[1] - cell[1])
        else:
            self.apply(tool, *cells_between(last, cell))
            self._stroke = (tool, cell)

    def _take_back_stroke(self) -> None:
        for _ in range(self.play.world.tick - self._stroke_began):
            if self.play.world.tick > self._stroke_began:
                self.loop.go_back(1)

    def apply(self, action: str, *cells: Cell) -> None:
        """An edit is a tick's commands, so it is recorded and rewound as any other input is."""
        self._unsaved = True
        self.loop.tick_with(action, *(f"@{x},{y}" for x, y in cells))

    def interrupt(self) -> None:
        """Nothing is lost while nobody watches, so it runs on."""

    # Saving

    def _save(self) -> bool:
        paths = (Path(f"{self.play.game.name}-{number}.rle") for number in count(1))
        path = next(each for each in paths if not each.exists()).absolute()
        try:
            write_file(path, to_rle(self._grid[1], path.stem).encode())
        except LoadError as error:
            self.console.warn(str(error))
            return False
        self._unsaved = False
        self.console.notify(saved_message(path))
        return True

    def _unless_unsaved(self, go_on: Callable[[], None]) -> None:
        def drop() -> None:
            self._unsaved = False
            go_on()

        if not self._unsaved:
            go_on()
        elif not isinstance(self.console.pages[-1], Question):
            answers = {
                "Save it": lambda: go_on() if self._save() else None,
                "Drop it": drop,
                "Cancel": lambda: None,
            }
            self.console.open(Question(self.console, "Save?", "What you have drawn is not saved.", answers))

    def new_game(self, first: int = 1) -> None:
        self._unless_unsaved(partial(super().new_game, first))

    def restart(self) -> None:
        self._unless_unsaved(super().restart)

    def reload(self) -> None:
        self._unless_unsaved(super().reload)

    def leave(self) -> None:
        self._unless_unsaved(super().leave)

    def rescue(self) -> None:
        if self._unsaved:
            self._save()

    def objects_to_quitting(self) -> bool:
        if self._unsaved:
            self._unless_unsaved(self.console.quit)
        return self._unsaved

    # Showing

    def hint(self) -> str:
        own = "".join(
            f"{keys[0].title()} {name}  " for name, keys in self.bindings.items() if keys and name in EDITS
        )
        draw, erase, switch = (spell_key(keys[0]) for keys in self.cursor_controls.keys.values())
        drawing, arrows = f"Drag draw  Right-drag erase  {switch} cursor", "Arrows or "
        if self.cursor_controls.is_on:
            drawing, arrows = f"Arrows point  {draw} draw  {erase} erase  {switch} cursor off", ""
        return _HINT.format(drawing, "run" if self.presenter.held_still else "pause", arrows, own)

    def screen(self) -> Screen:
        screen, view = super().screen(), self.view
        if screen.scene is None or self.presenter.inspector:
            return screen
        speed = Gauge(
            "SPEED", "paused" if self.presenter.held_still else f"{self.presenter.ticks_per_second:g}/s"
        )
        # Fingers move the view smoothly, so its outermost cells may show only in part.
        free = self._free_view.view
        part = free._replace(left=free.left % 1, top=free.top % 1) if self.console.by_touch else None
        scene = replace(
            screen.scene,
            width=view.width,
            height=view.height,
            rows=(),
            moving=(),
            gauges=(*screen.scene.gauges, speed),
            patches=patches(self.play.world, view),
            origin=(view.x, view.y),
            view=part,
        )
        return replace(screen, scene=scene, title=f"{screen.title} · {spell_rule(self._grid[1])}")


class _Pencil(CursorControls):
    """The workbench's cursor. Its cell is counted from the corner of the view."""

    def __init__(self, page: WorkbenchPage) -> None:
        super().__init__(page.console, page.presenter, page.loop.act)
        self._page = page

    @property
    def keys(self) -> CursorKeys:
        taken = {*_OWN_KEYS, *(key for keys in self._page.bindings.values() for key in keys)}
        return cursor_keys((CLICK, RIGHT_CLICK, SWITCH), taken, ())

    @property
    def room(self) -> tuple[int, int]:
        return self._page.view.width, self._page.view.height

    @property
    def is_shown(self) -> bool:
        return self.is_on and not self._presenter.inspector

    def move(self, way: Direction) -> None:
        """At the edge of the view, it pushes the view along."""
        x, y = before = self.cursor.reveal(*self.room)
        self.cursor.point((x + way[0], y + way[1]))
        if self.cursor.reveal(*self.room) == before:
            self._page.pan(*way)

    def press(self, job: str) -> None:
        cell = self._page.on_board(self.cursor.reveal(*self.room))
        self._page.apply("erase" if job == RIGHT_CLICK or self._page.is_alive(cell) else "draw", cell)

    def tell_world(self) -> None:
        if self.cursor.cell:
            # A zoom may have left it outside.
            self.cursor.reveal(*self.room)
        self._presenter.play.world.controls.pointer = self.cursor.cell and self._page.on_board(self.cursor.cell)

    def tell_camera(self) -> None:
        """The workbench pans and zooms for itself, so nothing scrolls it."""
