"""Live play with a cursor, which the mouse, the keys and the pads all work."""

from ecs_games.components import COMPASS, Direction
from ecs_games.loading.language.keys import Bindings
from ecs_games.play.inputs import inputs_of
from ecs_games.play.search.opponent import is_opponents_turn
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.camera.view import Point
from ecs_games.shell.cursor import Cursor
from ecs_games.shell.cursor_keys import CLICK, RIGHT_CLICK, SWITCH, CursorKeys, job_of, keys_for
from ecs_games.shell.input_buffer import InputBuffer
from ecs_games.shell.mouse import Mouse
from ecs_games.shell.pages.live_play import LivePlay
from ecs_games.shell.screen import Pointer


class PointedPlay(LivePlay):
    _switched_on = False
    """The player has lent the game's arrows to the cursor."""
    _keys_point = False
    """It was the keys that last moved the cursor, and not the mouse."""
    _mouse_spot: Point | None = None

    @property
    def bindings(self) -> Bindings:
        return self.console.bindings(self.play)

    def _start(self, first: int) -> None:
        super()._start(first)
        board = self.play.world.board
        self.cursor = Cursor((board.width // 2, board.height // 2))
        self._mouse = Mouse(self.cursor)
        self._keys_point, self._mouse_spot = False, None

    @property
    def cursor_keys(self) -> CursorKeys:
        return keys_for(inputs_of(self.play), self.bindings)

    @property
    def cursor_is_on(self) -> bool:
        keys = self.cursor_keys
        return self._switched_on if SWITCH in keys else bool(keys)

    def cursor_key(self, key: str) -> bool:
        job, way = job_of(key, self.cursor_keys), self.way_of(key)
        self._bring_cursor_into_view()
        if job == SWITCH:
            self._switched_on = not self._switched_on
            self.cursor.lifted = None
        elif not (self.cursor_is_on and (job or way)):
            return False
        elif way:
            self.move_cursor(way)
        elif job and self.cursor.cell:
            self.press_cursor(job)
        self._keys_point, self._mouse_spot = self.cursor_is_on, None
        # A hidden cursor is only shown by a press, so that nothing is clicked blind.
        self.cursor.reveal(*self.cursor_room) if self.cursor_is_on else self.cursor.point(None)
        self.tell_pointer()
        return True

    def _bring_cursor_into_view(self) -> None:
        """A hidden one will show in what is being looked at, and not where the view left it behind."""
        view = self.visuals.tracker.view
        if view and self.cursor.cell is None and not view.shows(*self.cursor.last):
            self.cursor.last = view.cell_at((view.width / 2, view.height / 2))

    @property
    def cursor_room(self) -> tuple[int, int]:
        return self.play.world.board.width, self.play.world.board.height

    def move_cursor(self, way: Direction) -> None:
        if command := self.cursor.move(way, inputs_of(self.play)):
            self.act(command)

    def press_cursor(self, job: str) -> None:
        cursor = self.cursor
        press = {CLICK: cursor.click, RIGHT_CLICK: cursor.right_click}.get(job, cursor.grab)
        if command := press(cursor.reveal(*self.cursor_room), inputs_of(self.play)):
            self.act(command)

    def tell_pointer(self) -> None:
        """It is no command, so it is never recorded, and a new level or an undo must be told again."""
        world, view = self.play.world, self.visuals.tracker.view
        if view and self._mouse_spot and self.console.pages[-1:] == [self]:
            # The board may have scrolled under a mouse that is at rest.
            self.cursor.point(view.cell_at(self._mouse_spot))
        is_to_play = world.status == "playing" and not is_opponents_turn(self.play)
        world.controls.pointer = self.cursor.cell if is_to_play else None

    def guide(self, tracker: Tracker) -> None:
        tracker.display = self.console.display
        if self.shows_cursor:
            tracker.cursor = self.cursor.last
            tracker.cursor_leads = self._keys_point and self.cursor.cell is not None

    def way_of(self, key: str) -> Direction | None:
        return COMPASS.get(InputBuffer.action_of(key, self.bindings) or "")

    def go_back(self, moments: int) -> None:
        super().go_back(moments)
        self.cursor.lifted = None
        self.tell_pointer()

    def _move_on(self) -> None:
        super()._move_on()
        self.cursor.lifted = None

    @property
    def shows_cursor(self) -> bool:
        return inputs_of(self.play).pointer

    def _scroll(self, pointer: Pointer) -> None:
        """The view keeps a cell's margin around the cursor, so a cursor at its edge moves it on by one."""
        if view := self.visuals.tracker.view:
            cell, axis = list(view.cell_at((view.width / 2, view.height / 2))), int(not pointer.sideways)
            aimed = self.visuals.tracker.aimed_at[axis]
            size = (self.play.world.board.width, self.play.world.board.height)[axis]
            cell[axis] = min(aimed + int(view[2 + axis]) - 1, size - 1) if pointer.secondary else aimed
            self.cursor.cell, self.cursor.last, self._mouse_spot = None, (cell[0], cell[1]), None

    def pointer(self, pointer: Pointer) -> None:
        self._keys_point, self._mouse_spot = False, None if self.inspector else pointer.spot
        if self.inspector:
            super().pointer(pointer)
        elif self.is_reading:
            if pointer.kind == "press":
                self.turn_page()
        elif pointer.kind == "scroll":
            self._scroll(pointer)
            return
        elif command := self._mouse.command(pointer, inputs_of(self.play)):
            self.act(command)
        self.tell_pointer()
