"""From fingers on the screen to clicks, right clicks, drags, swipes and scrolling. In CSS pixels."""

from collections.abc import Callable
from dataclasses import dataclass

from ecs_games.shell.console import Console
from ecs_games.shell.input_buffer import ACTION_KEY
from ecs_games.shell.mouse import way_of
from ecs_games.shell.screen import Pointer, PointerKind

_SLOP, _SWIPE, _SCROLL = 10, 22, 44
_LONG_PRESS_SECONDS = 0.42
# A thumb moves in an arc, which must not be taken for a second swipe.
_TURN = 1.5


@dataclass
class _Finger:
    x: float
    y: float
    """Where it came down, or where its last swipe or notch ended."""
    stroke: str
    seconds: float = 0.0
    has_moved: bool = False
    is_dragging: bool = False
    is_long: bool = False
    way: str = ""


class Fingers:
    def __init__(self, console: Console, pointer_at: Callable[[PointerKind, float, float], Pointer]) -> None:
        self._console, self._pointer_at = console, pointer_at
        self._down: dict[int, _Finger] = {}

    def down(self, number: int, x: float, y: float) -> None:
        # A palm or a second finger must not take over a drag.
        if not any(each.stroke == "drag" for each in self._down.values()):
            self._down[number] = _Finger(x, y, self._console.touch().stroke)

    def move(self, number: int, x: float, y: float) -> None:
        if (finger := self._down.get(number)) is None:
            return
        dx, dy = x - finger.x, y - finger.y
        reach = max(abs(dx), abs(dy))
        finger.has_moved |= reach > _SLOP
        if finger.is_dragging or (finger.stroke == "drag" and finger.has_moved):
            self._press(finger)
            self._send("drag", x, y, finger)
        elif finger.stroke == "swipe" and reach >= _SWIPE:
            way = way_of(dx, dy)
            if way != finger.way:
                if finger.way and reach < _TURN * _SWIPE:
                    return
                self._console.tap(ACTION_KEY + way)
            finger.x, finger.y, finger.way = x, y, way
        elif finger.stroke == "scroll":
            for _ in range(int(reach // _SCROLL)):
                pointer = self._pointer_at("scroll", x, y)
                sideways = abs(dx) > abs(dy)
                self._console.pointer(
                    pointer._replace(secondary=(dx if sideways else dy) < 0, sideways=sideways, finger=True)
                )
                finger.x, finger.y = finger.x + dx * _SCROLL / reach, finger.y + dy * _SCROLL / reach

    def up(self, number: int, x: float, y: float) -> None:
        self.move(number, x, y)
        if (finger := self._down.pop(number, None)) is None:
            return
        if not finger.has_moved:
            self._press(finger)
            x, y = finger.x, finger.y
        if finger.is_dragging:
            self._send("release", x, y, finger)
            # A finger that has lifted points at nothing.
            self._console.pointer(Pointer("move", finger=True))

    def cancel(self, number: int) -> None:
        if (finger := self._down.pop(number, None)) and finger.is_dragging:
            self._console.pointer(Pointer("release", finger=True))

    def advance(self, seconds: float) -> bool:
        """Whether a press has just become a long one. That counts at once, without waiting for it to lift."""
        for number, finger in self._down.items():
            finger.seconds += seconds
            if (
                finger.seconds >= _LONG_PRESS_SECONDS
                and not finger.has_moved
                and self._console.touch().taps_cells
            ):
                finger.is_long = True
                self.up(number, finger.x, finger.y)
                return True
        return False

    def _press(self, finger: _Finger) -> None:
        if not finger.is_dragging:
            finger.is_dragging = True
            self._send("press", finger.x, finger.y, finger)

    def _send(self, kind: PointerKind, x: float, y: float, finger: _Finger) -> None:
        self._console.pointer(self._pointer_at(kind, x, y)._replace(secondary=finger.is_long, finger=True))
