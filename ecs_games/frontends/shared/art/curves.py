"""Curves, as the many short lines that a Pen can draw."""

from collections.abc import Sequence

from ecs_games.components.look import Knot
from ecs_games.scene.shapes.pen import Point


def flattened(knots: Sequence[Knot], steps: int) -> list[Point]:
    """A curve passes midway between two knots that it bends towards. The last knot leads to the first."""
    path: list[complex] = []
    for at, knot in enumerate(knots):
        point = complex(knot.x, knot.y)
        if not knot.bends:
            path.append(point)
            continue
        start, end = (
            (point + complex(x, y)) / 2 if bends else complex(x, y)
            for x, y, bends in (knots[at - 1], knots[(at + 1) % len(knots)])
        )
        along = (step / steps for step in range(bool(path), steps + 1))
        path += [(1 - t) ** 2 * start + 2 * t * (1 - t) * point + t**2 * end for t in along]
    return [(each.real, each.imag) for each in path]
