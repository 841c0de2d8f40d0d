"""Recognise gestures. A *stroke* is what one finger does between coming down and lifting.

Lengths are in CSS pixels, and times in seconds.
"""

import math
from collections import deque
from typing import NamedTuple

from ecs_games.components import Player
from ecs_games.frontends.shared.frame import Frame
from ecs_games.scene.camera.view import Point
from ecs_games.shell.console import Console
from ecs_games.shell.input.keymap import ACTION_KEY
from ecs_games.shell.input.mouse import way_of
from ecs_games.shell.input.touch import StrokeKind
from ecs_games.shell.screen import Pointer, PointerKind

_SLOP = 10
"""A finger that moves less than this is a tap."""
_STEER, _SWIPE, _SCROLL = 22, 28, 44
"""How far a finger goes to steer, to swipe, and to scroll by one notch."""
_TURN = 1.5
"""A change of direction takes this many times as far, since a thumb moves in an arc."""
_LONG_PRESS, _TAP = 0.42, 0.15
_FLICK_SPEED, _FLICK_LENGTH = 450, 36
_RECENT = 0.08
"""Speed is measured over this time."""
_AT_REST = 0.18
"""A finger that has been still for this long has no speed."""
_SMALLEST_STEP, _LARGEST_STEP = 18, 40
"""A falling piece moves one cell for each cell that the finger crosses, within these limits."""
_COLUMN_DAMPING = 0.9
"""A finger must go a little over half a cell to move a piece, so that it does not jitter between two."""


class Sample(NamedTuple):
    x: float
    y: float
    time: float


class Surface:
    """What fingers touch: the console, and the frame that it last drew."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.frame: Frame | None = None
        self.ratio = 1.0

    def pointer(self, kind: PointerKind, x: float, y: float) -> Pointer:
        return self.frame.pointer(kind, x, y, self.ratio) if self.frame else Pointer(kind, x, y)

    @property
    def cell(self) -> float:
        """The side of a cell of the board."""
        return self.frame.board.cell / self.ratio if self.frame and self.frame.board else 1.0

    def on_board(self, x: float, y: float) -> Point:
        """In cells, with the middle of a cell at whole numbers. It may be off the board."""
        left, top = self.frame.board.corner if self.frame and self.frame.board else (0, 0)
        return (x - left / self.ratio) / self.cell - 0.5, (y - top / self.ratio) / self.cell - 0.5


class Stroke:
    """A finger that does not move is a click. Each subclass says what a moving one does."""

    def __init__(self, surface: Surface, start: Sample) -> None:
        self.surface, self.console, self.touch = surface, surface.console, surface.console.touch()
        self.start = self.at = start
        self.seconds = 0.0
        self.has_moved = False
        self.keys: tuple[str, ...] = ()
        """The keys that it holds down."""
        self._anchor: Point = start[:2]
        """Where its last swipe, step or notch ended."""
        self._trail = deque([start])
        self.begin()

    def move_to(self, sample: Sample) -> None:
        if sample[:2] == self.at[:2] and sample.time - self.at.time < _AT_REST:
            return
        before, self.at = self.at, sample
        self._trail.append(sample)
        while len(self._trail) > 2 and self._trail[1].time <= sample.time - _RECENT:
            self._trail.popleft()
        if not self.has_moved and math.dist(sample[:2], self.start[:2]) > _SLOP:
            self.has_moved, before = True, self.start
        if self.has_moved:
            self.move(sample.x - before.x, sample.y - before.y)

    @property
    def velocity(self) -> Point:
        """In CSS pixels a second."""
        first, last = self._trail[0], self._trail[-1]
        seconds = max(last.time - first.time, 0.001)
        return (last.x - first.x) / seconds, (last.y - first.y) / seconds

    @property
    def is_long_press(self) -> bool:
        return self.touch.long_press and self.seconds >= _LONG_PRESS and not self.has_moved

    def begin(self) -> None:
        """The finger has come down."""

    def move(self, dx: float, dy: float) -> None:
        """It has moved too far to be a tap, and by this much since the last call."""

    def advance(self) -> None:
        """A frame has passed."""

    def lift(self) -> None:
        if not self.has_moved:
            self.click()

    def cancel(self) -> None:
        """The stroke ends without counting as a lift."""

    def click(self, secondary: bool = False) -> None:
        self._send("press", self.start, secondary)
        self._send("release", self.start, secondary)
        self._point_at_nothing()

    def _send(self, kind: PointerKind, at: Sample, secondary: bool = False) -> None:
        self.console.pointer(self.surface.pointer(kind, at.x, at.y)._replace(secondary=secondary, finger=True))

    def _point_at_nothing(self) -> None:
        self.console.pointer(Pointer("move", finger=True))

    def _act(self, action: str | None) -> None:
        if action:
            self.console.tap(ACTION_KEY + action)

    def _from_anchor(self) -> Point:
        return self.at.x - self._anchor[0], self.at.y - self._anchor[1]


class Drag(Stroke):
    """Acts as a mouse with its button down."""

    def begin(self) -> None:
        self._page, self._is_pressed = self.console.pages[-1], False
        if self.touch.taps_cells:
            self._send("move", self.start)

    def move(self, dx: float, dy: float) -> None:
        if not self._is_pressed:
            self._is_pressed = True
            self._send("press", self.start)
        self._send("drag", self.at)

    def lift(self) -> None:
        if self._is_pressed:
            self._send("release", self.at)
            self._point_at_nothing()
        else:
            self.click()

    def cancel(self) -> None:
        self._page.pointer(Pointer("release" if self._is_pressed else "move", finger=True))

    def take_back(self) -> None:
        """Undo the drag, which has turned out to be the first finger of a pinch."""
        self._page.pointer(Pointer("cancel", finger=True))


class Pan(Stroke):
    is_tap = True
    """False for a finger that came down only to stop the board gliding."""

    def move(self, dx: float, dy: float) -> None:
        if self.touch.view:
            self.touch.view.pan(dx, dy)

    def lift(self) -> None:
        if self.is_tap:
            super().lift()


class Scroll(Stroke):
    """Acts as a mouse wheel."""

    def move(self, dx: float, dy: float) -> None:
        while abs(down := self._from_anchor()[1]) >= _SCROLL:
            self._send("scroll", self.at, secondary=down < 0)
            self._anchor = self.at.x, self._anchor[1] + math.copysign(_SCROLL, down)


class Swipe(Stroke):
    """One move, however long or curved it is."""

    _is_spent = False

    def move(self, dx: float, dy: float) -> None:
        if not self._is_spent and math.hypot(*self._from_anchor()) >= _SWIPE:
            self._is_spent = True
            self._act(way_of(*self._from_anchor()))


class Steer(Stroke):
    """A finger may turn several corners without lifting."""

    _way = ""

    def move(self, dx: float, dy: float) -> None:
        gap = self._from_anchor()
        way = way_of(*gap)
        if max(map(abs, gap)) >= _STEER * (_TURN if self._way not in ("", way) else 1):
            if way != self._way:
                self._act(way)
            self._anchor, self._way = self.at[:2], way


class Steps(Stroke):
    """A falling piece takes a step for each cell that the finger crosses. Taps and flicks are actions."""

    def begin(self) -> None:
        self._piece, self._rows_owed = self._players(), 0
        self._step = min(max(self.surface.cell, _SMALLEST_STEP), _LARGEST_STEP)

    def move(self, dx: float, dy: float) -> None:
        (x, y), (vx, vy) = self._anchor, self.velocity
        # No thumb goes quite straight, so only the way that it mostly goes counts.
        x, y = x + dx * (abs(vy) > 2 * abs(vx)), min(y + dy * (abs(vx) > abs(vy)), self.at.y)
        columns, rows = round((self.at.x - x) / self._step * _COLUMN_DAMPING), int((self.at.y - y) / self._step)
        self._anchor = x + columns * self._step, y + rows * self._step
        self._rows_owed += rows
        for _ in range(abs(columns)):
            self._gesture("drag right" if columns > 0 else "drag left")

    def advance(self) -> None:
        # One in a frame, so that none is still waiting when a flick's drop brings on the next piece.
        if self._rows_owed:
            self._rows_owed -= 1
            self._gesture("drag down")

    def lift(self) -> None:
        (vx, vy), down = self.velocity, self.at.y - self.start.y
        if not self.has_moved:
            self._gesture("tap")
        elif abs(vy) > max(_FLICK_SPEED, 1.5 * abs(vx)) and math.copysign(1, vy) * down >= _FLICK_LENGTH:
            self._gesture("flick down" if vy > 0 else "flick up")

    def _gesture(self, name: str) -> None:
        """What was meant for one piece must not move the next."""
        self._piece = self._piece or self._players()
        if self._piece == self._players():
            self._act(self.touch.gestures.get(name))

    def _players(self) -> set[int]:
        return set(self.touch.world.entities.having(Player)) if self.touch.world else set()


class Follow(Stroke):
    """The nearest paddle follows it. A tap is an action, and so is a finger that finds no paddle free."""

    _player: int | None = None

    def begin(self) -> None:
        if self.touch.paddle and self.touch.paddle.targets and self._free_player() is None:
            self.keys = _tap_keys(self)

    def move(self, dx: float, dy: float) -> None:
        self._follow()

    def advance(self) -> None:
        if self.has_moved or self.seconds >= _TAP:
            self._follow()

    def lift(self) -> None:
        if not (self.has_moved or self.keys) and self.at.time - self.start.time < _LONG_PRESS:
            self._act(self.touch.gestures.get("tap"))
        self.cancel()

    def cancel(self) -> None:
        if self.touch.paddle and self._player:
            self.touch.paddle.targets.pop(self._player, None)

    def _follow(self) -> None:
        if self.touch.paddle and not self.keys:
            self._player = self._player or self._free_player()
            if self._player:
                self.touch.paddle.targets[self._player] = self.surface.on_board(self.at.x, self.at.y)

    def _free_player(self) -> int | None:
        paddle, world = self.touch.paddle, self.console.touch().world
        point = self.surface.on_board(self.at.x, self.at.y)
        return paddle.free_player(world, point) if paddle and world else None


class Press(Stroke):
    """In a game of one action, the whole screen is its button."""

    def begin(self) -> None:
        self.keys = _tap_keys(self)

    def lift(self) -> None:
        if not self.keys:
            super().lift()


def _tap_keys(stroke: Stroke) -> tuple[str, ...]:
    action = stroke.touch.gestures.get("tap")
    return (ACTION_KEY + action,) if action else ()


STROKES: dict[StrokeKind, type[Stroke]] = {
    "drag": Drag,
    "pan": Pan,
    "scroll": Scroll,
    "swipe": Swipe,
    "steer": Steer,
    "steps": Steps,
    "follow": Follow,
    "press": Press,
}
