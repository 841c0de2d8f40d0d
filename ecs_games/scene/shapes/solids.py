"""Shapes that fill or bar a cell."""

from itertools import pairwise

from ecs_games.scene.colors import BLACK, WHITE, mix
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape


@shape(glyph="[]", style="solid")
def block(pen: Pen, pose: Pose) -> None:
    pen.square(0.48, pen.dark, 0.12)
    pen.box(-0.48, -0.48, 0.48, 0.36, pen.color, 0.12)
    pen.box(-0.34, -0.36, 0.34, -0.24, pen.light, 0.06)


@shape(joins=True, glyph="██")
def wall(pen: Pen, pose: Pose) -> None:
    """It reaches past the cell's edge on each side where it is joined."""
    up, right, down, left = (pose.joins >> bit & 1 for bit in range(4))
    x0, y0, x1, y1 = -0.48 - left, -0.48 - up, 0.48 + right, 0.48 + down
    pen.box(x0, y0, x1, y1, pen.dark, 0.18)
    pen.box(x0, y0, x1, y1 - 0.16, mix(pen.color, WHITE, 0.22), 0.18)
    pen.box(x0, y0 + 0.08, x1, y1 - 0.16, pen.color, 0.18)


@shape(joins=True, glyph="██")
def hedge(pen: Pen, pose: Pose) -> None:
    up, right, down, left = (pose.joins >> bit & 1 for bit in range(4))
    x0, y0, x1, y1 = -0.5 - left, -0.5 - up, 0.5 + right, 0.5 + down
    pen.box(x0, y0, x1, y1, pen.dark, 0.35)
    pen.box(x0, y0, x1, y1 - 0.15, pen.color, 0.35)
    for x, y in ((-0.2, -0.2), (0.2, 0.1)):
        for ink, drop in ((mix(pen.color, BLACK, 0.2), 0.05), (mix(pen.color, "lime", 0.2), 0)):
            for dx, dy in ((-0.09, 0.02), (0, -0.05), (0.09, 0.03)):
                pen.disc(x + dx, y + dy + drop, 0.1, ink)


@shape(glyph="┴┬", style="solid")
def brick(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, mix(pen.color, BLACK, 0.55))
    for top, joints in (
        (-0.5, (-0.5, 0.0, 0.5)),
        (-1 / 6, (-0.75, -0.25, 0.25, 0.75)),
        (1 / 6, (-0.5, 0.0, 0.5)),
    ):
        for left, right in pairwise(joints):
            pen.box(left + 0.03, top + 0.03, right - 0.03, top + 0.3, pen.color, 0.03)
            pen.box(left + 0.03, top + 0.03, right - 0.03, top + 0.08, mix(pen.color, WHITE, 0.2))


@shape(glyph="><", style="solid")
def box(pen: Pen, pose: Pose) -> None:
    pen.square(0.43, pen.color, 0.08)
    pen.square(0.31, pen.dark)
    pen.stroke([(-0.3, -0.3), (0.3, 0.3)], 0.12, pen.color)
    pen.stroke([(0.3, -0.3), (-0.3, 0.3)], 0.12, mix(pen.color, WHITE, 0.15))
    for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        pen.disc(0.37 * x, 0.37 * y, 0.025, pen.dark)


@shape(glyph="==", style="solid")
def log(pen: Pen, pose: Pose) -> None:
    """It runs from edge to edge, so that several in a row are one trunk."""
    pen.box(-0.5, -0.36, 0.5, 0.36, pen.dark)
    pen.box(-0.5, -0.36, 0.5, 0.22, pen.color)
    pen.box(-0.5, -0.3, 0.5, -0.22, mix(pen.color, WHITE, 0.2))
    for x, y in ((-0.36, -0.08), (0.06, 0.08)):
        pen.stroke([(x, y), (x + 0.3, y)], 0.045, pen.dark)


@shape(glyph="──")
def bar(pen: Pen, pose: Pose) -> None:
    pen.box(-0.5, -0.09, 0.5, 0.09, pen.color)


@shape(glyph="{}", style="solid")
def rock(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0.01, 0.47, pen.dark)
    pen.disc(-0.04, -0.04, 0.4, pen.color)
    pen.disc(-0.16, -0.2, 0.11, pen.light, tall=0.7)


@shape(glyph="[]", style="solid", one_piece=True)
def ingot(pen: Pen, pose: Pose) -> None:
    pen.square(0.46, pen.dark, 0.14)
    pen.box(-0.46, -0.46, 0.46, 0.32, pen.color, 0.14)
    pen.box(-0.3, -0.34, 0.3, -0.24, pen.light, 0.05)


@shape(glyph="()", style="solid", one_piece=True)
def pill(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0, 0.5, pen.dark)
    pen.disc(0, -0.07, 0.43, pen.color)
    pen.disc(0, -0.24, 0.14, pen.light, tall=0.7)
