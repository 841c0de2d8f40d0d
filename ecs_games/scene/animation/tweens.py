"""Tweens: how a piece is drawn on its way from one state to the next."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ecs_games.scene.scene import Sprite

_SWELL_SECONDS, _BOUNCE_SECONDS = 0.16, 0.12
_POP, _BOUNCE_CELLS = 0.16, 0.09
# Each scale is a picture of its own.
_SCALES = 16


class Tween(NamedTuple):
    seconds: float
    sprites: Callable[[float], list[Sprite]]
    """Takes the seconds since the tween began."""


def slide_seconds(cells: float) -> float:
    return min(0.11 + 0.015 * cells, 0.3)


def fall_seconds(cells: float) -> float:
    return 0.15 * math.sqrt(cells)


def slide(before: Sprite, after: Sprite, seconds: float, pops: bool = False) -> Tween:
    """It takes on its new look as it arrives."""

    def sprites(age: float) -> list[Sprite]:
        if age < seconds:
            return [_between(before, after, _smooth(age / seconds))]
        return [_scaled(after, 1 + _POP * _arch((age - seconds) / _SWELL_SECONDS) * pops)]

    return Tween(seconds + _SWELL_SECONDS * pops, sprites)


def slide_under(before: Sprite, meeting: Sprite, seconds: float) -> Tween:
    return Tween(
        seconds, lambda age: [_between(before, meeting, _smooth(age / seconds))] if age < seconds else []
    )


def fall(before: Sprite, after: Sprite) -> Tween:
    """All fall alike, so a column stays together."""
    seconds = fall_seconds(after.y - before.y)

    def sprites(age: float) -> list[Sprite]:
        if age < seconds:
            return [_between(before, after, (age / seconds) ** 2)]
        return [after._replace(y=after.y - _BOUNCE_CELLS * _arch((age - seconds) / _BOUNCE_SECONDS))]

    return Tween(seconds + _BOUNCE_SECONDS, sprites)


def swap_in_place(before: Sprite | None, after: Sprite | None) -> Tween:
    """What is new grows. What is old shrinks away, and uncovers whatever it has become."""
    return Tween(_SWELL_SECONDS, partial(_swapping, before, after))


def _swapping(before: Sprite | None, after: Sprite | None, age: float) -> list[Sprite]:
    share = _smooth(age / _SWELL_SECONDS)
    new = [after if before else _scaled(after, share)] if after else []
    old = [_scaled(before, 1 - share)] if before else []
    return [sprite for sprite in (*new, *old) if sprite.art.scale]


def _between(before: Sprite, after: Sprite, share: float) -> Sprite:
    return before._replace(x=before.x + (after.x - before.x) * share, y=before.y + (after.y - before.y) * share)


def _scaled(sprite: Sprite, scale: float) -> Sprite:
    return sprite._replace(art=sprite.art._replace(scale=round(scale * _SCALES) / _SCALES))


def _smooth(share: float) -> float:
    return 1.0 if share >= 1 else share * share * (3 - 2 * share)


def _arch(share: float) -> float:
    return 0.0 if share >= 1 else 4 * share * (1 - share)
