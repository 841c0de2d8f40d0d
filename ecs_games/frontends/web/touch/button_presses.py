"""What a finger does on the on-screen buttons."""

import math
from collections.abc import Sequence

from ecs_games.components import COMPASS
from ecs_games.frontends.shared.frame import Rect
from ecs_games.frontends.web.touch.button_layout import Button, bounds_of
from ecs_games.frontends.web.touch.gestures import Sample, Stroke, Surface
from ecs_games.scene.camera.view import Point
from ecs_games.shell.input.mouse import way_of
from ecs_games.shell.input.touch import BOTH

# How far a thumb may miss a button, in CSS pixels.
_MISS = 8
# Distances from the middle of a pad, in widths of a key.
_DEAD_ZONE, _DIAGONAL_FROM = 0.12, 0.75
# How near a thumb is to a diagonal: 0 is straight along an axis, and 1 is exactly between two.
_DIAGONAL_SHARE, _STICKY_SHARE = 0.55, 0.75


def press_at(surface: Surface, buttons: Sequence[Button], start: Sample) -> "ButtonPress | None":
    """The press that begins here, if any does. A near miss counts, unless it is on the board."""
    point = start.x * surface.ratio, start.y * surface.ratio
    miss = 0 if surface.pointer("press", start.x, start.y).cell else _MISS * surface.ratio
    for place in ("pad", "pad2"):
        pad = [each for each in buttons if each.control.place == place]
        if len(pad) == len(COMPASS) and _distance(bounds_of(pad), point) <= miss:
            return PadPress(surface, start, pad)
    nearest = min(buttons, key=lambda each: _distance(each.rect, point), default=None)
    if nearest is None:
        return None
    place = nearest.control.place
    if _distance(nearest.rect, point) > miss * (place != "bar"):
        return None
    if place == "bar":
        return BarPress(surface, start, [nearest])
    # A thumb slides along a pad, and between two actions that go together. On others it would be a mistake.
    group = [each for each in buttons if each.control.place == place]
    slides = place != "action" or any(BOTH in each.control.key for each in group)
    return ButtonPress(surface, start, group if slides else [nearest])


class ButtonPress(Stroke):
    """Holds down the key of whichever of its buttons is nearest."""

    def __init__(self, surface: Surface, start: Sample, buttons: Sequence[Button]) -> None:
        super().__init__(surface, start)
        self._buttons = buttons
        self.pressed: list[Button] = []
        self.move_to(start)

    def move_to(self, sample: Sample) -> None:
        self.pressed = self._under((sample.x * self.surface.ratio, sample.y * self.surface.ratio))
        self.keys = self._held_keys()

    @property
    def is_long_press(self) -> bool:
        return False

    def lift(self) -> None:
        """Lifting only releases its keys. It is no click."""

    def _held_keys(self) -> tuple[str, ...]:
        return tuple(key for each in self.pressed for key in each.control.key.split(BOTH))

    def _under(self, point: Point) -> list[Button]:
        return [min(self._buttons, key=lambda each: _distance(each.rect, point))]


class BarPress(ButtonPress):
    """Acts when the finger lifts, so that a finger which came down by mistake can slide away."""

    def lift(self) -> None:
        for each in self.pressed:
            self.console.tap(each.control.key)

    def _held_keys(self) -> tuple[str, ...]:
        return ()

    def _under(self, point: Point) -> list[Button]:
        return [each for each in self._buttons if _distance(each.rect, point) <= _MISS * self.surface.ratio]


class PadPress(ButtonPress):
    """On a cross, the direction is chosen by the finger's angle from the middle."""

    def _under(self, point: Point) -> list[Button]:
        whole, key = bounds_of(self._buttons), self._buttons[0].rect.width
        dx, dy = (point[0] - whole.x - whole.width / 2) / key, (point[1] - whole.y - whole.height / 2) / key
        reach = math.hypot(dx, dy)
        if reach < _DEAD_ZONE:
            return self.pressed
        share, both = min(abs(dx), abs(dy)) / max(abs(dx), abs(dy)), {way_of(dx, 0), way_of(0, dy)}
        if self.touch.diagonals and reach >= _DIAGONAL_FROM and share >= _DIAGONAL_SHARE:
            return [each for each in self._buttons if each.control.label in both]
        # A thumb that rests on the line between two must not press each in turn.
        if len(self.pressed) == 1 and self.pressed[0].control.label in both and share >= _STICKY_SHARE:
            return self.pressed
        return [each for each in self._buttons if each.control.label == way_of(dx, dy)]


def _distance(rect: Rect, point: Point) -> float:
    x, y = point
    return math.hypot(max(rect.x - x, x - rect.right, 0), max(rect.y - y, y - rect.bottom, 0))
