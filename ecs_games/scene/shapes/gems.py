"""Cut stones, which can be told apart without their colours."""

import math
from itertools import pairwise

from ecs_games.scene.colors import BLACK, WHITE, mix
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen, Point
from ecs_games.scene.shapes.shape import shape

_TABLE = 0.55


def _cut(pen: Pen, outline: list[Point]) -> None:
    """A flat top, and a facet to each side of a clockwise outline. The light is from the upper left."""
    middle = sum(y for _, y in outline) / len(outline)
    table = [(x * _TABLE, middle + (y - middle) * _TABLE) for x, y in outline]
    pen.stroke([*outline, outline[0]], 0.045, mix(pen.color, BLACK, 0.55))
    for (start, inner_start), (end, inner_end) in pairwise(zip(outline * 2, table * 2, strict=True)):
        dx, dy = end[0] - start[0], end[1] - start[1]
        lit = (0.85 * dx - 0.5 * dy) / math.hypot(dx, dy)
        ink = mix(pen.color, WHITE, 0.6 * lit) if lit > 0 else mix(pen.color, BLACK, -0.45 * lit)
        pen.polygon([start, end, inner_end, inner_start], ink)
    pen.polygon(table, mix(pen.color, WHITE, 0.1))
    x, y = -0.07, middle - 0.06
    glint = [(0.02 if step % 2 else 0.08, step * math.pi / 4) for step in range(8)]
    pen.polygon([(x + r * math.cos(angle), y + r * math.sin(angle)) for r, angle in glint], WHITE)


def _regular(sides: int, radius: float, down: float = 0.0) -> list[Point]:
    angles = (math.tau * side / sides for side in range(sides))
    return [(radius * math.sin(angle), down - radius * math.cos(angle)) for angle in angles]


def _mirrored(right: list[Point]) -> list[Point]:
    return right + [(-x, y) for x, y in reversed(right) if x]


@shape(glyph=" ●", style="solid", keeps_color=True)
def round_gem(pen: Pen, pose: Pose) -> None:
    _cut(pen, _regular(12, 0.39))


@shape(glyph=" ■", style="solid", keeps_color=True)
def square_gem(pen: Pen, pose: Pose) -> None:
    _cut(pen, _mirrored([(0.25, -0.34), (0.34, -0.25), (0.34, 0.25), (0.25, 0.34)]))


@shape(glyph=" ▲", style="solid", keeps_color=True)
def triangle_gem(pen: Pen, pose: Pose) -> None:
    _cut(pen, _mirrored([(0.05, -0.37), (0.41, 0.26), (0.36, 0.34)]))


@shape(glyph=" ◆", style="solid", keeps_color=True)
def lozenge_gem(pen: Pen, pose: Pose) -> None:
    _cut(pen, _mirrored([(0, -0.43), (0.35, 0), (0, 0.43)]))


@shape(glyph=" ▼", style="solid", keeps_color=True)
def pointed_gem(pen: Pen, pose: Pose) -> None:
    _cut(pen, _mirrored([(0.23, -0.32), (0.41, -0.1), (0, 0.39)]))


@shape(glyph=" x", style="solid", keeps_color=True)
def hexagon_gem(pen: Pen, pose: Pose) -> None:
    _cut(pen, _mirrored([(0, -0.42), (0.28, -0.22), (0.28, 0.22), (0, 0.42)]))
