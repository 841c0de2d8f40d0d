"""Confetti, which falls over the whole screen to celebrate a record."""

import math
import random
from functools import cache

from ecs_games.shell.screen import Spark

_PIECES = 70
_COLORS = ("yellow", "pink", "cyan", "lime", "orange", "purple")


@cache
def _pieces() -> list[tuple[float, float, float, float]]:
    """Each has a place above the screen, a speed and a phase."""
    dice = random.Random(0)
    return [
        (dice.random(), -dice.uniform(0, 0.7), dice.uniform(0.35, 0.6), dice.uniform(0, math.tau))
        for _ in range(_PIECES)
    ]


def confetti(seconds: float) -> tuple[Spark, ...]:
    """After so long. Places are shares of the screen, and a size is how much of a piece faces the player."""
    return tuple(
        Spark(
            x + 0.02 * math.sin(phase + 3 * seconds),
            y,
            abs(math.cos(phase + 7 * seconds)),
            _COLORS[at % len(_COLORS)],
        )
        for at, (x, top, speed, phase) in enumerate(_pieces())
        if 0 <= (y := top + speed * seconds) < 1
    )
