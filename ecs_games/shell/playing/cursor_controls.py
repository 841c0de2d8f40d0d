"""Connects the mouse, the keys and the pads to the cursor, and the cursor to the game and its camera."""

from collections.abc import Callable

from ecs_games.components import COMPASS, Camera, Cell, Direction
from ecs_games.play.inputs import inputs_of
from ecs_games.play.search.opponent import is_opponents_turn
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.scene.camera.view import Point, View
from ecs_games.shell.console import Console
from ecs_games.shell.input.cursor import Cursor
from ecs_games.shell.input.keymap import CLICK, RIGHT_CLICK, SWITCH, CursorKeys, action_of, job_of, keys_for
from ecs_games.shell.input.mouse import Mouse
from ecs_games.shell.playing.presenter import Presenter
from ecs_games.shell.screen import Pointer

# In CSS pixels: the cells that a large board starts with, and the least in which it is shown whole instead.
_TOUCHED_CELL, _WHOLE_FROM = 44, 28


class CursorControls:
    def __init__(self, console: Console, presenter: Presenter, act: Callable[[str], None]) -> None:
        self._console, self._presenter, self._act = console, presenter, act
        self._has_the_arrows = False
        """The player has lent the game's arrows to the cursor."""
        self.reset()

    def reset(self, cell: Cell | None = None) -> None:
        """Hide the cursor, at this cell or in the middle of the board."""
        board = self._presenter.play.world.board
        self.cursor = Cursor(cell if cell and cell in board else (board.width // 2, board.height // 2))
        self._mouse = Mouse(self.cursor)
        self._keys_point = False
        """The keys moved the cursor last, and not the mouse."""
        self._mouse_spot: Point | None = None
        self._free_view: FreeView | None = None

    @property
    def free_view(self) -> FreeView | None:
        """On a touch screen, fingers move a board that has nobody to follow, until its game is over."""
        play = self._presenter.play
        if not (self._console.by_touch and inputs_of(play).only_pointer) or self._presenter.inspector:
            return None
        camera, board = play.world.resources.find(Camera), play.world.board
        if play.world.status != "playing" or (camera and (camera.follows or camera.rooms)):
            return None
        bounds, (x, y) = View(0, 0, board.width, board.height), self.cursor.last
        if self._free_view is None or self._free_view.bounds != bounds:
            self._free_view = FreeView(bounds, (x + 0.5, y + 0.5), _TOUCHED_CELL, _WHOLE_FROM)
        return self._free_view

    @property
    def keys(self) -> CursorKeys:
        return keys_for(inputs_of(self._presenter.play), self._console.bindings(self._presenter.play))

    @property
    def is_on(self) -> bool:
        """Whether the arrow keys move the cursor."""
        keys = self.keys
        return self._has_the_arrows if SWITCH in keys else bool(keys)

    @property
    def is_shown(self) -> bool:
        return inputs_of(self._presenter.play).pointer

    @property
    def size(self) -> tuple[int, int]:
        board = self._presenter.play.world.board
        return board.width, board.height

    # Keys

    def key(self, key: str) -> bool:
        job, way = job_of(key, self.keys), self._way_of(key)
        self._bring_into_view()
        if job == SWITCH:
            self._has_the_arrows = not self._has_the_arrows
            self.cursor.lifted = None
        elif not (self.is_on and (job or way)):
            return False
        elif way:
            self.move(way)
        elif job and self.cursor.cell:
            self.press(job)
        self._keys_point, self._mouse_spot = self.is_on, None
        # A hidden cursor is only shown by a press, so that nothing is clicked blind.
        if self.is_on:
            self.cursor.reveal(*self.size)
        else:
            self.cursor.point(None)
        self.tell_world()
        return True

    def key_repeat(self, key: str) -> bool:
        """Only its arrows repeat. True for any key that is the cursor's."""
        if self.is_on and self._way_of(key):
            return self.key(key)
        return self.is_on and bool(job_of(key, self.keys))

    def move(self, way: Direction) -> None:
        if command := self.cursor.move(way, inputs_of(self._presenter.play)):
            self._act(command)

    def press(self, job: str) -> None:
        cursor = self.cursor
        press = {CLICK: cursor.click, RIGHT_CLICK: cursor.right_click}.get(job, cursor.grab)
        if command := press(cursor.reveal(*self.size), inputs_of(self._presenter.play)):
            self._act(command)

    def _way_of(self, key: str) -> Direction | None:
        return COMPASS.get(action_of(key, self._console.bindings(self._presenter.play)) or "")

    def _bring_into_view(self) -> None:
        """A hidden cursor that has scrolled out of view comes back in the middle of it."""
        view = self._presenter.visuals.tracker.view
        if view and self.cursor.cell is None and not view.shows(*self.cursor.last):
            self.cursor.last = view.cell_at((view.width / 2, view.height / 2))

    # The mouse

    def note_mouse(self, spot: Point | None) -> None:
        self._keys_point, self._mouse_spot = False, spot

    def pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "scroll":
            self._scroll(pointer)
        elif command := self._mouse.command(pointer, inputs_of(self._presenter.play)):
            self._act(command)

    def _scroll(self, pointer: Pointer) -> None:
        """The view keeps a cell's margin around the cursor, so a cursor at its edge moves it on by one."""
        tracker = self._presenter.visuals.tracker
        if view := tracker.view:
            sideways = pointer.ctrl or self._console.is_held("shift")
            cell, axis = list(view.cell_at((view.width / 2, view.height / 2))), int(not sideways)
            aimed, last = tracker.aimed_at[axis], self.size[axis] - 1
            cell[axis] = min(aimed + int(view[2 + axis]) - 1, last) if pointer.secondary else aimed
            self.cursor.cell, self.cursor.last, self._mouse_spot = None, (cell[0], cell[1]), None

    def follow_mouse(self) -> None:
        """The board may have scrolled under a mouse that is at rest."""
        view = self._presenter.visuals.tracker.view
        if view and self._mouse_spot:
            cell = view.cell_at(self._mouse_spot)
            self.cursor.point(cell if cell in self._presenter.play.world.board else None)

    # The world and the camera follow the cursor

    def tell_world(self) -> None:
        """Hovering is not a command and is never recorded, so call this again after an undo or a new level."""
        play = self._presenter.play
        is_to_play = play.world.status == "playing" and not is_opponents_turn(play)
        play.world.controls.pointer = self.cursor.cell if is_to_play else None

    def tell_camera(self) -> None:
        tracker = self._presenter.visuals.tracker
        tracker.display, tracker.free_view = self._console.display, self.free_view
        if self.is_shown:
            tracker.cursor = self.cursor.last
            tracker.cursor_leads = self._keys_point and self.cursor.cell is not None
