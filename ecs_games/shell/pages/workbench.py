"""The page for a game with an automaton: draw, run, step, pan, zoom and save."""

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
from ecs_games.play.saving import save, saved_message
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.scene import Gauge, Viewport
from ecs_games.shell.cursor_keys import CLICK, RIGHT_CLICK, SWITCH, CursorKeys, cursor_keys, spell_key
from ecs_games.shell.input_buffer import ACTION_KEY, InputBuffer
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.page import Question
from ecs_games.shell.screen import Pointer, Screen, cells_between
from ecs_games.shell.touch import RESTART_KEY, Control, Touch
from ecs_games.systems.life.automata import EDITS
from ecs_games.systems.life.bitboards import is_alive
from ecs_games.systems.life.drawing import patches

_SPEEDS: tuple[float, ...] = (1, 2, 5, 10, 15, 30, 60, 120, 240, 480, 1000)
_HEIGHTS = (8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)
_WIDEST = 2048
_HINT = "{}  Space {}  N step  + - speed  {}Shift-drag pan  Z X or wheel zoom  0 find  {}S save  Esc menu"
_OWN_KEYS = ("space", "tab", "n", "s", "x", "z")


class WorkbenchPage(GamePage):
    is_saved = False

    @staticmethod
    def suits(game: Game) -> bool:
        return game.settings.level_format == "life"

    def _start(self, first: int) -> None:
        super()._start(first)
        self.held_still, self._unsaved = True, False
        self.play.set_state("playing")
        board = self.play.world.board
        self._frame((0, 0), (board.width - 1, board.height - 1))
        self.cursor.point((self.view.width // 2, self.view.height // 2))
        self.cursor.point(None)
        self._stroke: tuple[str, Cell] | None = None
        self._edit: tuple[str, ...] = ()

    @property
    def _grid(self) -> tuple[Position, Automaton]:
        # A rule may have removed it.
        return next(
            (row[1:] for row in self.play.world.query(Position, Automaton)), (Position(), Automaton(""))
        )

    # The view

    def guide(self, tracker: Tracker) -> None:
        """It pans and zooms for itself, so nothing scrolls it."""

    def _width_for(self, height: int) -> int:
        across, down = self.console.room
        return min(max(height * across // down, 4), _WIDEST)

    @property
    def view(self) -> Viewport:
        """A bounded grid is never shown beyond its edges, and a terminal cannot show a cell smaller."""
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

    def _pan(self, dx: int, dy: int) -> None:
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
            self._pan(x - after.x, y - after.y)

    # The cursor, whose cell is counted from the corner of the view

    @property
    def cursor_keys(self) -> CursorKeys:
        taken = {*_OWN_KEYS, *(key for keys in self.bindings.values() for key in keys)}
        return cursor_keys((CLICK, RIGHT_CLICK, SWITCH), taken, ())

    @property
    def cursor_room(self) -> tuple[int, int]:
        return self.view.width, self.view.height

    @property
    def shows_cursor(self) -> bool:
        return self.cursor_is_on and not self.inspector

    def move_cursor(self, way: Direction) -> None:
        """At the edge of the view, it pushes the view along."""
        x, y = before = self.cursor.reveal(*self.cursor_room)
        self.cursor.point((x + way[0], y + way[1]))
        if self.cursor.reveal(*self.cursor_room) == before:
            self._pan(*way)

    def press_cursor(self, job: str) -> None:
        cell = self._on_board(self.cursor.reveal(*self.cursor_room))
        self._apply("erase" if job == RIGHT_CLICK or self._is_alive(cell) else "draw", cell)

    def tell_pointer(self) -> None:
        if self.cursor.cell:
            # A zoom may have left it outside.
            self.cursor.reveal(*self.cursor_room)
        self.play.world.controls.pointer = self.cursor.cell and self._on_board(self.cursor.cell)

    def _on_board(self, cell: Cell) -> Cell:
        return self.view.x + cell[0], self.view.y + cell[1]

    def _is_alive(self, cell: Cell) -> bool:
        origin, automaton = self._grid
        return is_alive(automaton, cell[0] - origin.x, cell[1] - origin.y)

    # Input

    def key(self, key: str) -> bool:
        if self.cursor_key(key):
            return True
        action, view = InputBuffer.action_of(key, self.bindings), self.view
        if key == "s":
            self._save()
        elif key in ("z", "x") and action not in EDITS:
            self._zoom_by(-1 if key == "z" else 1)
        elif action in COMPASS:
            self._pan(*(part * max(view.height // 10, 1) for part in COMPASS[action]))
        elif action == "fill":
            self._apply(action, (view.x, view.y), (view.x + view.width - 1, view.y + view.height - 1))
        elif action in EDITS:
            self._apply(action)
        elif key in ("space", "enter", "pad1.leftshoulder"):
            self.held_still = not self.held_still
        elif key in ("n", "tab", "pad1.rightshoulder"):
            self.held_still = True
            self.tick()
        elif key in ("equal", "minus"):
            faster = [each for each in _SPEEDS if each > self.ticks_per_second] or [self.ticks_per_second]
            slower = [each for each in _SPEEDS if each < self.ticks_per_second] or [self.ticks_per_second]
            self.ticks_per_second = faster[0] if key == "equal" else slower[-1]
        elif key in ("0", "home"):
            self._find_life()
        else:
            return super().key(key)
        return True

    def touch(self) -> Touch:
        bar = (Control("escape", "Menu"), Control("pad1.back", "Undo"), Control(RESTART_KEY, "Restart"))
        keys = {
            "space": "Run" if self.held_still else "Stop",
            "n": "Step",
            "minus": "Slower",
            "equal": "Faster",
        }
        keys |= {"z": "Zoom in", "x": "Zoom out"}
        keys |= {ACTION_KEY + name: name.title() for name in ("fill", "clear") if name in self.bindings}
        pad = (Control(ACTION_KEY + name, name, "pad") for name in COMPASS)
        return Touch("Drag to draw", (*bar, *pad, *(Control(*each, "action") for each in keys.items())))

    def key_repeat(self, key: str) -> None:
        if (
            key in ("n", "tab", "z", "x", "equal", "minus")
            or InputBuffer.action_of(key, self.bindings) in COMPASS
        ):
            self.key(key)
        else:
            super().key_repeat(key)

    def pointer(self, pointer: Pointer) -> None:
        if self.inspector:
            super().pointer(pointer)
            return
        self.cursor.point(pointer.cell)
        if pointer.kind == "scroll":
            self._zoom_by(1 if pointer.secondary else -1, pointer.cell)
        if pointer.cell is None or pointer.kind not in ("press", "drag"):
            self._stroke = None if pointer.kind == "release" else self._stroke
            return
        cell = self._on_board(pointer.cell)
        if pointer.kind == "press" or self._stroke is None:
            erasing = pointer.secondary or self._is_alive(cell)
            self._stroke = ("pan" if self.console.is_held("shift") else "erase" if erasing else "draw", cell)
        elif cell == self._stroke[1]:
            return
        tool, last = self._stroke
        if tool == "pan":
            self._pan(last[0] - cell[0], last[1] - cell[1])
        else:
            self._apply(tool, *cells_between(last, cell))
            self._stroke = (tool, cell)

    def _apply(self, action: str, *cells: Cell) -> None:
        """An edit is a tick's commands, so it is recorded and rewound as any other input is."""
        if self.history:
            self.history.mark()
        self._edit, self._unsaved = (action, *(f"@{x},{y}" for x, y in cells)), True
        self.tick()

    def next_commands(self) -> tuple[str, ...] | None:
        edit, self._edit = self._edit, ()
        return edit or super().next_commands()

    def interrupt(self) -> None:
        """Nothing is lost while nobody watches, so it runs on."""

    # Saving

    def _save(self) -> bool:
        paths = (Path(f"{self.play.game.name}-{number}.rle") for number in count(1))
        path = next(each for each in paths if not each.exists()).absolute()
        try:
            save(path, to_rle(self._grid[1], path.stem).encode())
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

    def restart(self, first: int | None = None) -> None:
        self._unless_unsaved(partial(super().restart, first))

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
        draw, erase, switch = (spell_key(keys[0]) for keys in self.cursor_keys.values())
        drawing, arrows = f"Drag draw  Right-drag erase  {switch} cursor", "Arrows or "
        if self.cursor_is_on:
            drawing, arrows = f"Arrows point  {draw} draw  {erase} erase  {switch} cursor off", ""
        return _HINT.format(drawing, "run" if self.held_still else "pause", arrows, own)

    def screen(self) -> Screen:
        screen, view = super().screen(), self.view
        if screen.scene is None or self.inspector:
            return screen
        speed = Gauge("SPEED", "paused" if self.held_still else f"{self.ticks_per_second:g}/s")
        scene = replace(
            screen.scene,
            width=view.width,
            height=view.height,
            rows=(),
            moving=(),
            gauges=(*screen.scene.gauges, speed),
            patches=patches(self.play.world, view),
            origin=(view.x, view.y),
            view=None,
        )
        return replace(screen, scene=scene, title=f"{screen.title} · {spell_rule(self._grid[1])}")
