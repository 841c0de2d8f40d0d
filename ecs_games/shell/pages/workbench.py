"""The page for a cellular automaton, such as Life: draw, run, step, pan, zoom and save."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ecs_games.components import COMPASS, Automaton, Cell, Direction, Position
from ecs_games.core.hooks import crowds
from ecs_games.loading.formats.life.rule_strings import spell_rule
from ecs_games.loading.formats.life.seeding import to_rle
from ecs_games.loading.game import Game
from ecs_games.loading.problems import LoadError
from ecs_games.play.filesystem import saved_message, write_file
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.camera.view import Area
from ecs_games.scene.scene import Gauge
from ecs_games.shell.console import Console
from ecs_games.shell.input.keymap import (
    ACTION_KEY,
    CLICK,
    RIGHT_CLICK,
    SWITCH,
    CursorKeys,
    action_of,
    cursor_keys,
    key_label,
)
from ecs_games.shell.input.touch import UNDO, Control, Touch
from ecs_games.shell.pages.game import EditLevel, GamePage
from ecs_games.shell.pages.grid_view import GridView
from ecs_games.shell.pages.menu import Question
from ecs_games.shell.playing.cursor_controls import CursorControls
from ecs_games.shell.playing.session import Options
from ecs_games.shell.screen import Pointer, Screen, cells_between
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.systems.life.automata import EDITS
from ecs_games.systems.life.bitboards import is_alive
from ecs_games.systems.life.drawing import patches

_SPEEDS: tuple[float, ...] = (1, 2, 5, 10, 15, 30, 60, 120, 240, 480, 1000)
_MARGIN = 4
"""The cells left clear around a pattern that has been found."""
_EDIT_ICONS = (("fill", "spread"), ("clear", "erase"))
_OWN_KEYS = ("space", "tab", "n", "s", "x", "z")


class _Stroke(NamedTuple):
    tool: str
    """`draw`, `erase` or `pan`."""
    last: Cell
    first_tick: int


class WorkbenchPage(GamePage):
    def __init__(
        self, console: Console, watched: WatchedGame, options: Options, edit: EditLevel = None
    ) -> None:
        # What is drawn is saved as a pattern file, and not as a game.
        super().__init__(console, watched, replace(options, saved=False), edit)
        self.cursor_controls = _DrawingCursor(self)
        self.show(self.play)

    @staticmethod
    def suits(game: Game) -> bool:
        return game.settings.level_format == "life"

    def show(self, play: Playthrough, cursor: Cell | None = None) -> None:
        super().show(play, cursor)
        self.presenter.is_stopped, self._unsaved = True, False
        self.play.set_state("playing")
        board = self.play.world.board
        self.view = GridView(self.console, Area(0, 0, board.width, board.height), self._bounds)
        self._stroke: _Stroke | None = None
        width, height = self.view.area.size
        self.cursor_controls.cursor.last = width // 2, height // 2

    @property
    def _grid(self) -> tuple[Position, Automaton]:
        # A rule may have removed it.
        rows = self.play.world.query(Position, Automaton)
        return rows[0][1:] if rows else (Position(), Automaton(""))

    def _bounds(self) -> Area | None:
        origin, automaton = self._grid
        return Area(origin.x, origin.y, *automaton.size) if automaton.size else None

    def is_alive(self, cell: Cell) -> bool:
        origin, automaton = self._grid
        return is_alive(automaton, cell[0] - origin.x, cell[1] - origin.y)

    # Input

    def key(self, key: str) -> bool:
        if self.cursor_controls.key(key):
            return True
        action, area = action_of(key, self.bindings), self.view.area
        speed = self.presenter.ticks_per_second
        if key == "s":
            self._save()
        elif key in ("z", "x") and action not in EDITS:
            self.view.zoom(-1 if key == "z" else 1)
        elif action in COMPASS:
            self.view.pan(*(part * max(area.height // 10, 1) for part in COMPASS[action]))
        elif action == "fill":
            self.apply(action, (area.left, area.top), (area.left + area.width - 1, area.top + area.height - 1))
        elif action in EDITS:
            self.apply(action)
        elif key in ("space", "enter", "pad1.leftshoulder"):
            self.presenter.is_stopped = not self.presenter.is_stopped
        elif key in ("n", "tab", "pad1.rightshoulder"):
            self.presenter.is_stopped = True
            self.presenter.tick()
        elif key == "equal":
            self.presenter.ticks_per_second = min((each for each in _SPEEDS if each > speed), default=speed)
        elif key == "minus":
            self.presenter.ticks_per_second = max((each for each in _SPEEDS if each < speed), default=speed)
        elif key in ("0", "home"):
            self._find_life()
        else:
            return super().key(key)
        return True

    def _find_life(self) -> None:
        if cells := [cell for crowd in crowds(self.play.world).values() for cell in crowd.cells]:
            xs, ys = zip(*cells, strict=True)
            self.view.zoom_to_fit(Area.between((min(xs), min(ys)), (max(xs), max(ys))).grown(_MARGIN))

    def touch(self) -> Touch:
        if self.presenter.inspector:
            return super().touch()
        buttons = [
            ("space", "Run", "play") if self.presenter.is_stopped else ("space", "Stop", "pause"),
            ("n", "Step", "step"),
            ("minus", "Slower", "rewind"),
            ("equal", "Faster", "forward"),
            *((ACTION_KEY + name, name.title(), icon) for name, icon in _EDIT_ICONS if name in self.bindings),
        ]
        actions = (Control(key, label, "action", icon) for key, label, icon in buttons)
        hint = "" if self._unsaved or self.play.world.tick else "Drag to draw  Two fingers pan and zoom"
        controls = Control("escape", "Menu"), UNDO, *actions
        return Touch(hint, controls, world=self.play.world, view=self.view.free_view)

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
            self.view.zoom(1 if pointer.secondary else -1, pointer.cell)
        elif pointer.kind in ("release", "cancel"):
            if self._stroke and pointer.kind == "cancel":
                self._undo_to(self._stroke.first_tick)
            self._stroke = None
        elif pointer.kind in ("press", "drag") and pointer.cell is not None:
            self._draw_to(self.view.to_board(pointer.cell), pointer)

    def _draw_to(self, cell: Cell, pointer: Pointer) -> None:
        if pointer.kind == "press" or self._stroke is None:
            brush = "erase" if pointer.secondary or self.is_alive(cell) else "draw"
            self._stroke = _Stroke(
                "pan" if self.console.is_held("shift") else brush, cell, self.play.world.tick
            )
        elif cell == self._stroke.last:
            return
        tool, last, _ = self._stroke
        if tool == "pan":
            self.view.pan(last[0] - cell[0], last[1] - cell[1])
        else:
            self.apply(tool, *cells_between(last, cell))
            self._stroke = self._stroke._replace(last=cell)

    def _undo_to(self, tick: int) -> None:
        # One step back may undo several ticks, or none once the history runs out.
        for _ in range(self.play.world.tick - tick):
            if self.play.world.tick > tick:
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
        """Go on at once, or with unsaved work, after asking what to do with it."""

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
        draw, erase, switch = (key_label(keys[0]) for keys in self.cursor_controls.keys.values())
        drawing, arrows = f"Drag draw  Right-drag erase  {switch} cursor", "Arrows or "
        if self.cursor_controls.is_on:
            drawing, arrows = f"Arrows point  {draw} draw  {erase} erase  {switch} cursor off", ""
        running = f"Space {'run' if self.presenter.is_stopped else 'pause'}  N step  + - speed"
        moving = f"{arrows}Shift-drag pan  Z X or wheel zoom  0 find"
        return f"{drawing}  {running}  {moving}  {own}S save  Esc menu"

    def screen(self) -> Screen:
        screen, area = super().screen(), self.view.area
        if screen.scene is None or self.presenter.inspector:
            return screen
        speed = Gauge(
            "SPEED", "paused" if self.presenter.is_stopped else f"{self.presenter.ticks_per_second:g}/s"
        )
        scene = replace(
            screen.scene,
            width=area.width,
            height=area.height,
            rows=(),
            moving=(),
            gauges=(*screen.scene.gauges, speed),
            patches=patches(self.play.world, area),
            origin=(area.left, area.top),
            view=self.view.visible_part,
        )
        return replace(screen, scene=scene, title=f"{screen.title} · {spell_rule(self._grid[1])}")


class _DrawingCursor(CursorControls):
    """The workbench's cursor. Its cell is counted from the corner of the view."""

    def __init__(self, page: WorkbenchPage) -> None:
        super().__init__(page.console, page.presenter, page.loop.act)
        self._page = page

    @property
    def keys(self) -> CursorKeys:
        taken = {*_OWN_KEYS, *(key for keys in self._page.bindings.values() for key in keys)}
        return cursor_keys((CLICK, RIGHT_CLICK, SWITCH), taken, ())

    @property
    def size(self) -> tuple[int, int]:
        return self._page.view.area.size

    @property
    def is_shown(self) -> bool:
        return self.is_on and not self._presenter.inspector

    def move(self, way: Direction) -> None:
        """At the edge of the view, it pushes the view along."""
        x, y = before = self.cursor.reveal(*self.size)
        self.cursor.point((x + way[0], y + way[1]))
        if self.cursor.reveal(*self.size) == before:
            self._page.view.pan(*way)

    def press(self, job: str) -> None:
        cell = self._page.view.to_board(self.cursor.reveal(*self.size))
        self._page.apply("erase" if job == RIGHT_CLICK or self._page.is_alive(cell) else "draw", cell)

    def tell_world(self) -> None:
        if self.cursor.cell:
            # A zoom may have left it outside.
            self.cursor.reveal(*self.size)
        self._presenter.play.world.controls.pointer = self.cursor.cell and self._page.view.to_board(
            self.cursor.cell
        )

    def tell_camera(self) -> None:
        """The workbench pans and zooms for itself, so nothing scrolls it."""
