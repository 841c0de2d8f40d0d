"""Colours, by name or by their red, green and blue."""

import re
from functools import lru_cache

from ecs_games.components.palette import COLORS

Rgb = tuple[int, int, int]
Ink = str | Rgb | tuple[int, int, int, int]
"""A colour's name, `#rrggbb`, or numbers up to 255, of which a fourth is opacity."""
WHITE, BLACK, PUPIL = (255, 255, 255), (0, 0, 0), (24, 30, 84)
ERASE = (0, 0, 0, 0)


def is_color(name: str) -> bool:
    return name in COLORS or re.fullmatch("#[0-9a-fA-F]{6}", name) is not None


# Bounded, because a RENDER system may work out a new colour for every frame.
@lru_cache(maxsize=1024)
def rgb(name: str) -> Rgb:
    """An unknown name gives white."""
    red, green, blue = bytes.fromhex((COLORS.get(name, name) if is_color(name) else COLORS["white"])[1:])
    return red, green, blue


def checked_rgb(name: str) -> Rgb:
    """For a name that no loader has checked."""
    if not is_color(name):
        raise ValueError(f'"{name}" is not a colour; use "#rrggbb" or one of {", ".join(COLORS)}')
    return rgb(name)


def mix(first: Rgb | str, second: Rgb | str, amount: float) -> Rgb:
    """The colour that is this much of the way from the first to the second."""
    start, end = (checked_rgb(each) if isinstance(each, str) else each for each in (first, second))
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


def brightness(color: Rgb) -> float:
    """From 0 to 255, as the eye weighs red, green and blue."""
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


def ink_against(paper: Rgb) -> Rgb:
    """Near black or white, whichever stands out."""
    return (34, 32, 44) if brightness(paper) > 160 else WHITE
