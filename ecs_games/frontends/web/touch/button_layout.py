"""Place the on-screen buttons around the edges of a touch screen. All lengths are in device pixels.

There are three groups: the *bar* (Pause, Undo), a direction *pad* for each player, and the game's *actions*.

    On a tall screen          On a wide screen
    ┌───────────┐             ┌─────────────────────────┐
    │bar     bar│             │bar │         │          │
    │   board   │             │    │  board  │          │
    │pad actions│             │pad │         │   actions│
    └───────────┘             └─────────────────────────┘
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ecs_games.components import COMPASS
from ecs_games.frontends.shared.frame import Rect
from ecs_games.shell.input.touch import Control

TARGET = 44
"""The least size of anything to be touched, in CSS pixels. In device pixels it is called `finger`."""
_SMALL_SCREEN = 10
"""In fingers, across its shorter side."""
_COLUMNS_BESIDE, _ROWS_BESIDE = 3, 4
"""Beside the board, a row has three buttons, or more if that would make over four rows."""
_LEFT, _MIDDLE, _RIGHT = 0, 0.5, 1


class Button(NamedTuple):
    control: Control
    rect: Rect


class ButtonLayout(NamedTuple):
    buttons: tuple[Button, ...]
    free: Rect
    """The room that is left for the board."""
    bar: Rect | None = None
    """The gap in the middle of the bar, on a tall screen."""
    corner: Rect | None = None
    """The gap beside a tall pad and above the actions, on a tall screen."""


@lru_cache(maxsize=8)
def place_buttons(
    controls: tuple[Control, ...], whole: Rect, finger: int, beside: bool | None = None
) -> ButtonLayout:
    """They go beside the board on a wide screen, and below it on a tall one, unless `beside` says which."""
    placer = _Placer(controls, whole, finger)
    beside = whole.width > whole.height if beside is None else beside
    return placer.beside() if beside else placer.above_and_below()


class _Placer:
    def __init__(self, controls: tuple[Control, ...], whole: Rect, finger: int) -> None:
        self._bar, pad, pad2, self._actions = (
            [each for each in controls if each.place == place] for place in ("bar", "pad", "pad2", "action")
        )
        self._pads = [each for each in (pad2, pad) if each]
        self._whole, self._finger = whole, finger

        def from_css(pixels: int) -> int:
            return finger * pixels // TARGET

        short_side = min(whole.width, whole.height)
        self._gap = from_css(4)
        self._inner = whole.grown(-(self._gap if short_side < _SMALL_SCREEN * finger else finger // 3))
        # The side of one key of a pad. Six and a half fit across the screen: two pads of three, and margins.
        # It is held between a comfortable size and what a thumb can reach across.
        self._key = min(max(int(short_side / 6.5), from_css(48)), finger * 5 // 3)
        # What is pressed most is a third larger than a key, and the bar is a quarter smaller.
        self._large = self._key * 4 // 3
        self._bar_height = max(self._key * 3 // 4, finger)
        # A little wider, so that "Restart" fits.
        self._bar_width = self._bar_height * 48 // TARGET

    def above_and_below(self) -> ButtonLayout:
        """The bar's first button is in the top left corner, and its others are in the top right."""
        whole, inner, height, width = self._whole, self._inner, self._bar_height, self._bar_width
        first, rest = self._bar[:1], self._bar[1:]
        rest_x = inner.right - width * len(rest)
        bar = _grid(first, height, height, x=inner.x, y=inner.y) + _grid(
            rest, width, height, x=rest_x, y=inner.y
        )
        gap_in_bar = Rect(inner.x + height, inner.y, max(rest_x - inner.x - height, 1), height)

        pads, actions = self._along_the_bottom()
        top = inner.y + height if bar else whole.y
        bottom = min((each.rect.y - self._gap for each in pads + actions), default=whole.bottom)
        free = Rect(whole.x, top, whole.width, max(bottom - top, 1))
        corner = None
        if len(self._pads) == 1 and actions:
            pad_right = bounds_of(pads).right
            corner = Rect(pad_right, bottom, inner.right - pad_right, actions[0].rect.y - bottom)
        return ButtonLayout((*bar, *pads, *actions), free, gap_in_bar, corner)

    def _along_the_bottom(self) -> tuple[list[Button], list[Button]]:
        """The buttons of the pads, for the left thumb, and of the actions, for the right."""
        inner = self._inner
        # Pads that are only a row share the width with the actions.
        in_rows = sum(len(pad) for pad in self._pads if _is_row(pad))
        width = min(max(inner.width // max(in_rows + len(self._actions), 1), self._finger), self._large)
        height = max(width, self._key)
        pads = [self._pad(pad, width, height) for pad in self._pads]
        if len(pads) == 1 and not self._actions:
            return _at_bottom(pads[0], inner, _MIDDLE), []
        sides = zip(pads, (_LEFT, _RIGHT), strict=False)
        placed = [each for pad, side in sides for each in _at_bottom(pad, inner, side)]
        return placed, self._actions_among([bounds_of(pad) for pad in pads], height if in_rows else None)

    def _actions_among(self, pads: list[Rect], row_height: int | None) -> list[Button]:
        """The actions go beside one pad if there is room, and otherwise above the pads."""
        count, area = len(self._actions), self._inner
        room, pad_height = (
            area.width - sum(pad.width for pad in pads),
            max((pad.height for pad in pads), default=0),
        )
        if len(pads) == 2 or room < self._finger:
            room, area = area.width, _raised(area, pad_height)
        columns = max(min(count, room // self._finger), 1)
        width = min(room // columns, self._large)
        height = row_height or min(width, self._key if count > columns else self._large)
        if len(pads) == count == 1:
            # A single action is level with the middle of the pad.
            area = _raised(area, max(pad_height - height, 0) // 2)
        # With no pad, three or more are for both thumbs.
        side = _RIGHT if pads or count < 3 else _MIDDLE
        return _at_bottom(_grid(self._actions, width, height, columns), area, side)

    def beside(self) -> ButtonLayout:
        """The bar and a pad are on the left. The actions are on the right, above any second pad."""
        whole, inner = self._whole, self._inner
        pads = [self._pad(pad, self._width_beside(len(pad)), self._large) for pad in self._pads]
        left = _at_bottom(pads[0], inner, _LEFT) if pads else []
        right = _at_bottom(pads[1], inner, _RIGHT) if len(pads) == 2 else []

        count = len(self._actions)
        # Four make a square.
        columns = 2 if count == 4 else max(min(count, _COLUMNS_BESIDE), math.ceil(count / _ROWS_BESIDE), 1)
        width = self._width_beside(columns)
        actions = _grid(self._actions, width, self._large if count == _COLUMNS_BESIDE else width, columns)
        right += _at_bottom(actions, _raised(inner, bounds_of(right).height), _RIGHT)

        bar_columns = _COLUMNS_BESIDE if left else 1
        left = _grid(self._bar, self._bar_width, self._bar_height, bar_columns, inner.x, inner.y) + left
        start = max((each.rect.right for each in left), default=whole.x)
        end = min((each.rect.x for each in right), default=whole.right)
        return ButtonLayout((*left, *right), Rect(start, whole.y, max(end - start, 1), whole.height))

    def _width_beside(self, columns: int) -> int:
        """The fewer buttons there are in a row, the wider each is."""
        return int(self._key * {1: 1.5, 2: 1.25}.get(columns, 1))

    def _pad(self, pad: list[Control], width: int, height: int) -> list[Button]:
        """A row of buttons of this size, a column of two, or a cross of keys. Its corner is at 0, 0."""
        order, key = ("up", "left", "down", "right"), self._key
        pad = sorted(pad, key=lambda each: order.index(each.label))
        if _is_row(pad):
            return _grid(pad, width, height)
        if all(each.label in ("up", "down") for each in pad):
            return _grid(pad, height, height, columns=1)
        ways = ((each, COMPASS[each.label]) for each in pad)
        return [Button(each, Rect((dx + 1) * key, (dy + 1) * key, key, key)) for each, (dx, dy) in ways]


def bounds_of(buttons: Sequence[Button]) -> Rect:
    rects = [each.rect for each in buttons] or [Rect(0, 0, 0, 0)]
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    return Rect(left, top, max(rect.right for rect in rects) - left, max(rect.bottom for rect in rects) - top)


def _is_row(pad: list[Control]) -> bool:
    return all(each.label != "up" for each in pad)


def _grid(
    controls: Sequence[Control], width: int, height: int, columns: int = 0, x: int = 0, y: int = 0
) -> list[Button]:
    """Buttons of one size, in reading order from x, y. By default they are all in one row."""
    columns = columns or len(controls)
    return [
        Button(each, Rect(x + at % columns * width, y + at // columns * height, width, height))
        for at, each in enumerate(controls)
    ]


def _raised(area: Rect, by: int) -> Rect:
    """The area with its bottom edge moved up."""
    return area._replace(height=area.height - by)


def _at_bottom(buttons: Sequence[Button], area: Rect, side: float) -> list[Button]:
    """Move a group of buttons to the left, the middle or the right of an area's bottom edge."""
    bounds = bounds_of(buttons)
    dx, dy = area.x + round((area.width - bounds.width) * side) - bounds.x, area.bottom - bounds.bottom
    return [Button(control, rect._replace(x=rect.x + dx, y=rect.y + dy)) for control, rect in buttons]
