"""Live play with a cursor, which the mouse, the keys and the pads all work."""

from ecs_games.components import COMPASS, Direction
from ecs_games.loading.language.keys import Bindings
from ecs_games.play.inputs import inputs_of
from ecs_games.shell.cursor import Cursor
from ecs_games.shell.cursor_keys import CLICK, RIGHT_CLICK, SWITCH, CursorKeys, job_of, keys_for
from ecs_games.shell.input_buffer import InputBuffer
from ecs_games.shell.mouse import Mouse
from ecs_games.shell.pages.live_play import LivePlay
from ecs_games.shell.screen import Pointer


class PointedPlay(LivePlay):
    _switched_on = False
    """The player has lent the game's arrows to the cursor."""

    @property
    def bindings(self) -> Bindings:
        return self.console.bindings(self.play)

    def _start(self, first: int) -> None:
        super()._start(first)
        board = self.play.world.board
        self.cursor = Cursor((board.width // 2, board.height // 2))
        self._mouse = Mouse(self.cursor)

    @property
    def cursor_keys(self) -> CursorKeys:
        return keys_for(inputs_of(self.play), self.bindings)

    @property
    def cursor_is_on(self) -> bool:
        keys = self.cursor_keys
        return self._switched_on if SWITCH in keys else bool(keys)

    def cursor_key(self, key: str) -> bool:
        job, way = job_of(key, self.cursor_keys), self.way_of(key)
        if job == SWITCH:
            self._switched_on = not self._switched_on
            self.cursor.lifted = None
        elif not (self.cursor_is_on and (job or way)):
            return False
        elif way:
            self.move_cursor(way)
        elif job and self.cursor.cell:
            self.press_cursor(job)
        # A hidden cursor is only shown by a press, so that nothing is clicked blind.
        self.cursor.reveal(*self.cursor_room) if self.cursor_is_on else self.cursor.point(None)
        self.tell_pointer()
        return True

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
        world = self.play.world
        world.controls.pointer = self.cursor.cell if world.status == "playing" else None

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

    def pointer(self, pointer: Pointer) -> None:
        if self.inspector:
            super().pointer(pointer)
        elif command := self._mouse.command(pointer, inputs_of(self.play)):
            self.act(command)
        self.tell_pointer()
