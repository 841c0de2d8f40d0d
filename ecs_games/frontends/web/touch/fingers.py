"""All the fingers on the screen. Each gets a stroke as it comes down, and two on a large board are a pinch."""

import math
from collections.abc import Sequence

from ecs_games.frontends.web.touch.button_layout import Button
from ecs_games.frontends.web.touch.button_presses import ButtonPress, press_at
from ecs_games.frontends.web.touch.gestures import STROKES, Drag, Pan, Sample, Stroke, Surface
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.scene.camera.view import Point
from ecs_games.shell.console import Page

# A second finger that comes later than this after a drag began is a palm.
_PINCH_SECONDS = 0.6
# A menu that opens this soon after play ignores presses for a moment, or a thumb would hit it by mistake.
_PLAYING_SECONDS, _MENU_DELAY = 0.4, 0.35
# A board that is let go at speed glides on, until it is this slow. Both are in CSS pixels a second.
# A touch during a fast glide only stops it.
_SLOWEST_GLIDE, _FAST_GLIDE = 40, 250
_FRICTION = 5.0
"""The rate at which a glide's speed decays, per second."""


class Fingers:
    def __init__(self, surface: Surface) -> None:
        self.buttons: Sequence[Button] = ()
        self._surface, self._console = surface, surface.console
        self._strokes: dict[int, Stroke] = {}
        self._held: tuple[str, ...] = ()
        self._page: Page | None = None
        self._since_playing = math.inf
        self._glide: tuple[FreeView, Point] | None = None

    @property
    def pressed(self) -> frozenset[Button]:
        presses = (each for each in self._strokes.values() if isinstance(each, ButtonPress))
        return frozenset(button for each in presses for button in each.pressed)

    def is_down(self, number: int) -> bool:
        return number in self._strokes

    def down(self, number: int, x: float, y: float, time: float) -> None:
        self._check_page()
        if not self._console.pages or self._console.ignores_press():
            return
        start = Sample(x, y, time)
        if stroke := press_at(self._surface, self.buttons, start) or self._stroke_at(start):
            self._strokes[number] = stroke
        self._hold_keys()

    def move(self, number: int, x: float, y: float, time: float) -> None:
        self._check_page()
        if (stroke := self._strokes.get(number)) is None:
            return
        other = next((each for each in self._on_board() if each is not stroke), None)
        if isinstance(stroke, Pan) and other and stroke.touch.view:
            _pinch(stroke.touch.view, other.at[:2], stroke.at[:2], (x, y))
            stroke.at = Sample(x, y, time)
        else:
            stroke.move_to(Sample(x, y, time))
        self._hold_keys()

    def up(self, number: int, x: float, y: float, time: float) -> None:
        self.move(number, x, y, time)
        if (stroke := self._strokes.pop(number, None)) is None:
            return
        if isinstance(stroke, Pan) and stroke.has_moved and stroke.touch.view and not self._on_board():
            self._glide = stroke.touch.view, stroke.velocity
        stroke.lift()
        self._hold_keys()

    def cancel(self, number: int) -> None:
        if stroke := self._strokes.pop(number, None):
            stroke.cancel()
        self._hold_keys()

    def cancel_all(self) -> None:
        self._glide = None
        for number in list(self._strokes):
            self.cancel(number)

    def advance(self, seconds: float) -> bool:
        """Return whether a press has just become a long one. That is a right click at once, before it lifts."""
        self._check_page()
        self._since_playing += seconds
        self._glide_on(seconds)
        for number, stroke in list(self._strokes.items()):
            stroke.seconds += seconds
            stroke.advance()
            if stroke.is_long_press:
                del self._strokes[number]
                stroke.click(secondary=True)
                return True
        return False

    def _on_board(self) -> list[Stroke]:
        return [each for each in self._strokes.values() if not isinstance(each, ButtonPress)]

    def _stroke_at(self, start: Sample) -> Stroke | None:
        touch, others = self._console.touch(), self._on_board()
        was_gliding = self._glide is not None and math.hypot(*self._glide[1]) > _FAST_GLIDE
        self._glide = None
        if touch.view and others:
            return self._begin_pinch(others, start)
        if any(isinstance(each, Drag) for each in others):
            return None
        stroke = STROKES[touch.stroke](self._surface, start)
        if was_gliding and isinstance(stroke, Pan):
            stroke.is_tap = False
        return stroke

    def _begin_pinch(self, others: list[Stroke], start: Sample) -> Stroke | None:
        first = others[0]
        is_dragging = isinstance(first, Drag) and first.has_moved
        if len(others) > 1 or (is_dragging and start.time - first.start.time > _PINCH_SECONDS):
            return None
        if isinstance(first, Drag):
            first.take_back()
        pair = Pan(self._surface, first.at), Pan(self._surface, start)
        for each in pair:
            each.has_moved = True
        self._strokes = {number: pair[0] if each is first else each for number, each in self._strokes.items()}
        return pair[1]

    def _glide_on(self, seconds: float) -> None:
        if self._glide:
            view, (vx, vy) = self._glide
            left = math.exp(-_FRICTION * seconds)
            is_moving = math.hypot(vx, vy) > _SLOWEST_GLIDE
            if is_moving:
                view.pan(vx * (1 - left) / _FRICTION, vy * (1 - left) / _FRICTION)
            self._glide = (view, (vx * left, vy * left)) if is_moving else None

    def _hold_keys(self) -> None:
        before = self._held
        self._held = tuple(dict.fromkeys(key for each in self._strokes.values() for key in each.keys))
        for key in before:
            if key not in self._held:
                self._console.key_up(key)
        for key in self._held:
            if key not in before:
                self._console.key_down(key)
        if self._held or any(each.touch.world and each.touch.stroke != "drag" for each in self._on_board()):
            self._since_playing = 0.0

    def _check_page(self) -> None:
        """A finger that came down on one page does nothing on the next."""
        page = self._console.pages[-1] if self._console.pages else None
        if page is self._page:
            return
        self._page, was_playing = page, self._held or self._since_playing < _PLAYING_SECONDS
        self.cancel_all()
        if was_playing and not self._console.touch().world:
            self._console.ignore_presses(_MENU_DELAY)


def _pinch(view: FreeView, still: Point, before: Point, after: Point) -> None:
    """One of two fingers has moved. The board stays under both."""
    view.pan((after[0] - before[0]) / 2, (after[1] - before[1]) / 2)
    middle = (still[0] + after[0]) / 2, (still[1] + after[1]) / 2
    view.zoom(max(math.dist(still, after), 1) / max(math.dist(still, before), 1), middle)
