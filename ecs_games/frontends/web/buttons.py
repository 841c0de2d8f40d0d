"""Place the on-screen buttons around the edges of a touch screen, and draw them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ecs_games.components import COMPASS
from ecs_games.frontends.shared.art.font import HEIGHT, LINE
from ecs_games.frontends.shared.frame import Quad, Rect, figure, text_width
from ecs_games.frontends.shared.theme import THEMES, Theme
from ecs_games.frontends.shared.widgets import label, outlined
from ecs_games.scene.colors import Rgb, mix
from ecs_games.shell.icons import has_icon, icon
from ecs_games.shell.input.touch import Control

TARGET = 44
"""The least size of anything to be touched, in CSS pixels."""
_WIDEST_ROW = 3
"""Of buttons beside the board."""
_LEAST_CAPTION = 0.9
"""The smallest dot of a caption's font, in CSS pixels."""
_SELF_EVIDENT = ("Pause", "Back", "Menu")


class Button(NamedTuple):
    control: Control
    rect: Rect


class Deck(NamedTuple):
    """The buttons, and the room that they leave. All are in pixels."""

    buttons: tuple[Button, ...]
    free: Rect
    bar: Rect | None
    """What is left of the bar along the top. There is none where the buttons are beside the board."""
    corner: Rect | None = None
    """Beside a tall pad, above the actions."""


@lru_cache(maxsize=8)
def place_buttons(controls: tuple[Control, ...], whole: Rect, finger: int, beside: bool | None = None) -> Deck:
    """They go beside the board on a wide screen, and below it on a tall one, unless `beside` says which."""
    bar, pad, pad2, actions = (
        [each for each in controls if each.place == place] for place in ("bar", "pad", "pad2", "action")
    )
    # A larger screen has larger keys, up to what a thumb can reach across.
    key = min(max(min(whole.width, whole.height) * 2 // 13, finger * 12 // 11), finger * 5 // 3)
    inner = whole.grown(-(finger // 11 if min(whole.width, whole.height) < 10 * finger else finger // 3))
    pads = [each for each in (pad2, pad) if each]
    beside = whole.width > whole.height if beside is None else beside
    return (_beside if beside else _above_and_below)(bar, pads, actions, whole, inner, finger, key)


def _above_and_below(
    bar: list[Control],
    pads: list[list[Control]],
    actions: list[Control],
    whole: Rect,
    inner: Rect,
    finger: int,
    key: int,
) -> Deck:
    side, wide = _bar_side(finger, key), _bar_width(finger, key)
    first = _grid(bar[:1], inner.x, inner.y, side, side, 1)
    others = _grid(bar[1:], inner.right - wide * len(bar[1:]), inner.y, wide, side, len(bar))
    left, right = inner.x + side, others[0].rect.x if others else inner.right
    top = inner.y + side if bar else whole.y
    deck = _along_the_bottom(pads, actions, inner, finger, key)
    bottom = min((each.rect.y - finger // 11 for each in deck), default=whole.bottom)
    free = Rect(whole.x, top, whole.width, max(bottom - top, 1))
    corner = None
    if len(pads) == 1 and actions:
        pad_right, actions_top = _size(deck[: -len(actions)])[0], deck[-len(actions)].rect.y
        corner = Rect(pad_right, bottom, inner.right - pad_right, actions_top - bottom)
    return Deck((*first, *others, *deck), free, Rect(left, inner.y, max(right - left, 1), side), corner)


def _along_the_bottom(
    pads: list[list[Control]], actions: list[Control], inner: Rect, finger: int, key: int
) -> list[Button]:
    """The pad is for the left thumb and the actions for the right, in one row if they can be."""
    large = key * 4 // 3
    in_a_row = [each for pad in pads if _is_row(pad) for each in pad]
    width = min(max(inner.width // max(len(in_a_row) + len(actions), 1), finger), large)
    height = max(width, key)
    shaped = [_pad(pad, key, width, height) for pad in pads]
    if len(shaped) == 1 and not actions:
        return _moved(shaped[0], inner, 0.5)
    buttons = [each for pad, align in zip(shaped, (0, 1), strict=False) for each in _moved(pad, inner, align)]
    room, floor = inner.width - sum(_size(pad)[0] for pad in shaped), inner
    if len(shaped) == 2 or room < finger:
        room, floor = inner.width, inner._replace(height=inner.height - max(_size(pad)[1] for pad in shaped))
    columns = max(min(len(actions), room // finger), 1)
    width = min(room // columns, large)
    height = height if in_a_row else min(width, key if len(actions) > columns else large)
    if len(shaped) == len(actions) == 1:
        floor = floor._replace(height=floor.height - max(_size(shaped[0])[1] - height, 0) // 2)
    grid = _grid(actions, 0, 0, width, height, columns)
    return buttons + _moved(grid, floor, 1 if shaped or len(actions) < 3 else 0.5)


def _beside(
    bar: list[Control],
    pads: list[list[Control]],
    actions: list[Control],
    whole: Rect,
    inner: Rect,
    finger: int,
    key: int,
) -> Deck:
    shaped = [_pad(pad, key, key * (5 if len(pad) == 2 else 4) // 4, key * 4 // 3) for pad in pads]
    left = _moved(shaped[0], inner, 0) if shaped else []
    right = _moved(shaped[1], inner, 1) if shaped[1:] else []
    floor = inner._replace(height=inner.height - _size(right)[1])
    # Three go in a row, and more than twelve in longer rows, so that there are never more than four rows.
    columns = 2 if len(actions) == 4 else max(min(len(actions), _WIDEST_ROW), -(-len(actions) // 4), 1)
    width = key * {1: 6, 2: 5}.get(columns, 4) // 4
    height = key * 4 // 3 if len(actions) == _WIDEST_ROW else width
    right += _moved(_grid(actions, 0, 0, width, height, columns), floor, 1)
    side, wide = _bar_side(finger, key), _bar_width(finger, key)
    top = _grid(bar, inner.x, inner.y, wide, side, _WIDEST_ROW if left else 1)
    start = max((each.rect.right for each in (*top, *left)), default=whole.x)
    end = min((each.rect.x for each in right), default=whole.right)
    return Deck((*top, *left, *right), Rect(start, whole.y, max(end - start, 1), whole.height), None)


def _bar_side(finger: int, key: int) -> int:
    return max(finger, key * 3 // 4)


def _bar_width(finger: int, key: int) -> int:
    return _bar_side(finger, key) * 12 // 11


def _is_row(pad: list[Control]) -> bool:
    return all(each.label != "up" for each in pad)


def _pad(pad: list[Control], key: int, width: int, height: int) -> list[Button]:
    """A row of keys that are `width` by `height`, a column of two, or a cross. Its corner is at 0, 0."""
    order = ("up", "left", "down", "right")
    pad = sorted(pad, key=lambda each: order.index(each.label))
    if _is_row(pad):
        return _grid(pad, 0, 0, width, height, len(pad))
    if all(each.label in ("up", "down") for each in pad):
        return _grid(pad, 0, 0, height, height, 1)
    return [
        Button(each, Rect((COMPASS[each.label][0] + 1) * key, (COMPASS[each.label][1] + 1) * key, key, key))
        for each in pad
    ]


def _grid(controls: Sequence[Control], x: int, y: int, width: int, height: int, columns: int) -> list[Button]:
    return [
        Button(each, Rect(x + at % columns * width, y + at // columns * height, width, height))
        for at, each in enumerate(controls)
    ]


def _size(buttons: Sequence[Button]) -> tuple[int, int]:
    rects = [each.rect for each in buttons] or [Rect(0, 0, 0, 0)]
    return max(rect.right for rect in rects), max(rect.bottom for rect in rects) - min(r.y for r in rects)


def _moved(buttons: Sequence[Button], area: Rect, align: float) -> list[Button]:
    """From a corner at 0, 0 to the bottom of the area."""
    width, height = _size(buttons)
    dx, dy = area.x + round((area.width - width) * align), area.bottom - height
    return [Button(control, rect._replace(x=rect.x + dx, y=rect.y + dy)) for control, rect in buttons]


@lru_cache(maxsize=8)
def draw_buttons(
    buttons: tuple[Button, ...], pressed: frozenset[Button], finger: int, theme: Theme
) -> list[Quad]:
    pixel = finger / TARGET
    # Buttons that stand together look alike: if one has no room for its name, they show only their icons.
    cramped = {each.control.place for each in buttons if _caption_scale(each, pixel) < _LEAST_CAPTION * pixel}
    quads: list[Quad] = []
    for button in buttons:
        control, face = button.control, button.rect.grown(-round(2 * pixel))
        is_pressed, radius = button in pressed, min(face.width, face.height) // 4
        edge = mix(theme.edge, theme.accent, 0.6) if control.place == "action" else theme.edge
        fill, ink = (theme.accent, theme.page) if is_pressed else (theme.panel, theme.plain)
        quads += outlined(face, radius, max(round(pixel), 1), fill if is_pressed else edge, fill)
        name = control.icon or control.label.lower().removeprefix("p2 ")
        if has_icon(name) and (control.place in ("pad", "pad2", *cramped) or control.label in _SELF_EVIDENT):
            quads.append(_icon(name, face, min(face.width, face.height) // 2, ink))
        else:
            scale = max(_caption_scale(button, pixel), _LEAST_CAPTION * pixel)
            quads += _captioned(name if has_icon(name) else "action", control.label, face, scale, ink)
    return quads


def _caption_scale(button: Button, pixel: float) -> float:
    fitting = (button.rect.width - 8 * pixel) / max(text_width(button.control.label, 1), 1)
    return min(fitting, 1.5 * pixel, min(button.rect[2:]) / 48)


def _captioned(name: str, words: str, face: Rect, scale: float, ink: Rgb) -> list[Quad]:
    rows = words.rsplit(" ", 1) if text_width(words, scale) > face.width else [words]
    side = min(face.width, face.height)
    size, line = side * 2 // 5 if len(rows) == 1 else side // 4, round(LINE * scale)
    top, height = face.y + (face.height - size - len(rows) * line) // 2, round(HEIGHT * scale)
    quads = [_icon(name, Rect(face.x, top, face.width, size), size, ink)]
    for at, row in enumerate(rows, 1):
        quads += label(row, face._replace(y=top + size + at * line - height, height=height), scale, ink, 0.5)
    return quads


def _icon(name: str, area: Rect, size: int, ink: Rgb) -> Quad:
    x, y = area.x + (area.width - size) // 2, area.y + (area.height - size) // 2
    return figure(icon(name)._replace(color="#ffffff"), x, y, size, THEMES["dark"])._replace(tint=ink)
