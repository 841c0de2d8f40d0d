"""Shapes of things to find."""

import math

from ecs_games.scene.colors import ERASE
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape


@shape(glyph=" ·")
def dot(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0, 0.14, pen.color)


@shape(glyph=" ●")
def circle(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0, 0.42, pen.color)


@shape(glyph="<>")
def diamond(pen: Pen, pose: Pose) -> None:
    pen.polygon([(-0.42, -0.1), (-0.22, -0.34), (0.22, -0.34), (0.42, -0.1), (0, 0.42)], pen.color)
    pen.polygon([(-0.42, -0.1), (-0.22, -0.34), (0.22, -0.34), (0.42, -0.1)], pen.light)
    pen.polygon([(0.14, -0.1), (0.42, -0.1), (0, 0.42)], pen.dark)


@shape(glyph=" *")
def star(pen: Pen, pose: Pose) -> None:
    spokes = [(0.2 if step % 2 else 0.46, math.pi * step / 5) for step in range(10)]
    pen.polygon([(r * math.sin(angle), 0.04 - r * math.cos(angle)) for r, angle in spokes], pen.color)


@shape(glyph="<3")
def heart(pen: Pen, pose: Pose) -> None:
    for x in (-0.19, 0.19):
        pen.disc(x, -0.14, 0.23, pen.color)
    pen.polygon([(-0.385, -0.01), (0, -0.12), (0.385, -0.01), (0, 0.42)], pen.color)


@shape(glyph="o┐")
def key(pen: Pen, pose: Pose) -> None:
    pen.stroke([(-0.1, 0), (0.38, 0), (0.38, 0.17)], 0.11, pen.color)
    pen.stroke([(0.2, 0), (0.2, 0.14)], 0.1, pen.color)
    pen.disc(-0.23, 0, 0.22, pen.color)
    pen.disc(-0.25, 0, 0.09, ERASE)


@shape(glyph="|>")
def flag(pen: Pen, pose: Pose) -> None:
    pen.polygon([(-0.22, -0.4), (0.38, -0.17), (-0.22, 0.06)], pen.color)
    pen.stroke([(-0.24, -0.4), (-0.24, 0.4)], 0.07, pen.gray)


@shape(glyph="()", style="solid")
def apple(pen: Pen, pose: Pose) -> None:
    pen.stroke([(0, -0.2), (0.03, -0.41)], 0.06, "brown")
    pen.disc(0.18, -0.36, 0.13, "lime", tall=0.55)
    for x in (-0.12, 0.12):
        pen.disc(x, 0.08, 0.28, pen.color, tall=1.2)
    pen.disc(-0.2, -0.04, 0.06, pen.light, tall=1.5)
