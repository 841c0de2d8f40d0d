"""Angles, in degrees clockwise from up.

Only + - * / and square roots are used, which every machine rounds alike.
"""

from math import sqrt

from ecs_games.components import Direction

Vector = tuple[float, float]
COMPASS_ROSE: tuple[Direction, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_RADIANS = 0.017453292519943295


def pointing(degrees: float) -> Vector:
    """The vector of length 1 at this angle."""
    return _sine(degrees), -_sine(degrees + 90)


def _sine(degrees: float) -> float:
    degrees = (degrees + 90) % 360 - 90
    degrees = 180 - degrees if degrees > 90 else degrees
    if abs(degrees) == 90:
        return degrees / 90
    radians, series = degrees * _RADIANS, 1.0
    for power in range(20, 0, -2):
        series = 1 - series * radians * radians / (power * (power + 1))
    return radians * series


def length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


def scaled(x: float, y: float, to: float) -> Vector:
    size = length(x, y) or 1.0
    return x / size * to, y / size * to


def sign(value: float, dead_zone: float = 0.0) -> int:
    return (value > dead_zone) - (value < -dead_zone)


def nearest_direction(x: float, y: float) -> Direction:
    return sign(x, abs(y) * 0.41), sign(y, abs(x) * 0.41)
