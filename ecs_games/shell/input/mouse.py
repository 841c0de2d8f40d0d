"""From the mouse's presses and movements to clicks, drags and swipes."""

from ecs_games.components import COMPASS, Cell
from ecs_games.play.inputs import Inputs
from ecs_games.shell.input.cursor import Cursor
from ecs_games.shell.screen import Pointer

SWIPE_UNITS = 50


class Mouse:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._press: Pointer | None = None
        """Where the button went down, or where the last swipe ended."""
        self._is_click = False

    def command(self, pointer: Pointer, inputs: Inputs) -> str | None:
        self._cursor.point(pointer.cell)
        if pointer.kind == "cancel":
            self._cursor.lifted = self._press = None
        if pointer.kind == "press":
            self._press, self._is_click = pointer, True
        press = self._press
        if press is None or pointer.kind not in ("drag", "release"):
            return None
        command = None
        if press.cell and not press.secondary and inputs.can_lift(press.cell):
            command = self._drag(press.cell, pointer, inputs)
        elif not inputs.only_pointer:
            command = self._swipe(press, pointer)
        if pointer.kind == "release":
            self._press = None
            if self._is_click and pointer.cell:
                is_right = press.secondary or (press.ctrl and bool(inputs.right_clicks))
                return (self._cursor.right_click if is_right else self._cursor.click)(pointer.cell, inputs)
        return command

    def _drag(self, start: Cell, pointer: Pointer, inputs: Inputs) -> str | None:
        """A swap happens as soon as the pointer leaves its cell, and any other drag when it is let go."""
        cursor, end, command = self._cursor, pointer.cell, None
        if end == start and self._is_click:
            return None
        cursor.lifted, self._is_click = start, False
        if end and end != start and inputs.swaps(start):
            # A quick hand skips the neighbour.
            dx, dy = COMPASS[way_of(end[0] - start[0], end[1] - start[1])]
            command = cursor.drop((start[0] + dx, start[1] + dy), inputs)
        elif end and pointer.kind == "release":
            command = cursor.drop(end, inputs)
        if command or pointer.kind == "release":
            cursor.lifted = self._press = None
        return command

    def _swipe(self, press: Pointer, pointer: Pointer) -> str | None:
        """One swipe may go on to another. Anything shorter is a click."""
        dx, dy = pointer.x - press.x, pointer.y - press.y
        if dx * dx + dy * dy < SWIPE_UNITS**2:
            return None
        self._press, self._is_click = press._replace(x=pointer.x, y=pointer.y), False
        return way_of(dx, dy)


def way_of(dx: float, dy: float) -> str:
    return ("right" if dx > 0 else "left") if abs(dx) >= abs(dy) else ("down" if dy > 0 else "up")
