"""What a finger does on the on-screen buttons."""

import math
from collections.abc import Sequence

from ecs_games.components import COMPASS
from ecs_games.frontends.shared.frame import Rect
from ecs_games.frontends.web.buttons import Button
from ecs_games.frontends.web.strokes import Glass, Sample, Stroke
from ecs_games.scene.camera.view import Point
from ecs_games.shell.input.mouse import way_of
from ecs_games.shell.input.touch import BOTH

# How far a thumb may miss a button, in CSS pixels.
_MISS = 8
# In widths of a pad's key, from its middle.
_DEAD_ZONE, _DIAGONAL_FROM = 0.12, 0.75
# The lesser part of a thumb's offset, as a share of the greater.
_DIAGONAL_SHARE, _STICKY_SHARE = 0.55, 0.75


def press_at(glass: Glass, buttons: Sequence[Button], start: Sample) -> "ButtonPress | None":
    point = start.x * glass.ratio, start.y * glass.ratio
    miss = 0 if glass.pointer("press", start.x, start.y).cell else _MISS * glass.ratio
    for place in ("pad", "pad2"):
        pad = [each for each in buttons if each.control.place == place]
        if len(pad) == len(COMPASS) and _distance(_around(pad), point) <= miss:
            return PadPress(glass, start, pad)
    nearest = min(buttons, key=lambda each: _distance(each.rect, point), default=None)
    if nearest is None:
        return None
    place = nearest.control.place
    if _distance(nearest.rect, point) > miss * (place != "bar"):
        return None
    if place == "bar":
        return BarPress(glass, start, [nearest])
    # A thumb slides along a pad, and between two actions that go together. On others it would be a mistake.
    group = [each for each in buttons if each.control.place == place]
    slides = place != "action" or any(BOTH in each.control.key for each in group)
    return ButtonPress(glass, start, group if slides else [nearest])


class ButtonPress(Stroke):
    """It holds down the key of whichever of its buttons is nearest."""

    def __init__(self, glass: Glass, start: Sample, buttons: Sequence[Button]) -> None:
        super().__init__(glass, start)
        self._buttons = buttons
        self.pressed: list[Button] = []
        self.move_to(start)

    def move_to(self, sample: Sample) -> None:
        self.pressed = self._under((sample.x * self.glass.ratio, sample.y * self.glass.ratio))
        self.keys = self._held_keys()

    @property
    def is_long_press(self) -> bool:
        return False

    def lift(self) -> None:
        """Its keys are let go, and that is all."""

    def _held_keys(self) -> tuple[str, ...]:
        return tuple(key for each in self.pressed for key in each.control.key.split(BOTH))

    def _under(self, point: Point) -> list[Button]:
        return [min(self._buttons, key=lambda each: _distance(each.rect, point))]


class BarPress(ButtonPress):
    """It counts as the finger lifts, so that one which came down by mistake can slide away."""

    def lift(self) -> None:
        for each in self.pressed:
            self.console.tap(each.control.key)

    def _held_keys(self) -> tuple[str, ...]:
        return ()

    def _under(self, point: Point) -> list[Button]:
        return [each for each in self._buttons if _distance(each.rect, point) <= _MISS * self.glass.ratio]


class PadPress(ButtonPress):
    """A cross goes by the angle from its middle."""

    def _under(self, point: Point) -> list[Button]:
        whole, key = _around(self._buttons), self._buttons[0].rect.width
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


def _around(buttons: Sequence[Button]) -> Rect:
    rects = [each.rect for each in buttons]
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    return Rect(left, top, max(rect.right for rect in rects) - left, max(rect.bottom for rect in rects) - top)


def _distance(rect: Rect, point: Point) -> float:
    x, y = point
    return math.hypot(max(rect.x - x, x - rect.right, 0), max(rect.y - y, y - rect.bottom, 0))
