"""Shapes that flicker, or that face the way they go."""

import math

from ecs_games.components import DOWN, LEFT, RIGHT, STILL, UP
from ecs_games.scene.colors import PUPIL, WHITE, mix
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape


@shape(frames=2, rate=6, glyph="●'")
def bomb(pen: Pen, pose: Pose) -> None:
    pen.stroke([(0.1, -0.2), (0.27, -0.35)], 0.07, "tan")
    pen.disc(-0.02, 0.1, 0.36, pen.gray)
    pen.disc(-0.02, 0.1, 0.33, pen.color)
    pen.disc(-0.14, -0.03, 0.07, pen.light)
    pen.disc(0.31, -0.37, 0.08 + 0.04 * pose.frame, "yellow" if pose.frame else "orange")


@shape(frames=2, rate=12, glyph="**", style="solid")
def flame(pen: Pen, pose: Pose) -> None:
    for reach, ink in ((0.5, pen.color), (0.3, mix(pen.color, "yellow", 0.8)), (0.14, WHITE)):
        spokes = [(reach * (0.66 if (step + pose.frame) % 2 else 1), math.pi * step / 8) for step in range(16)]
        pen.polygon([(r * math.cos(angle), r * math.sin(angle)) for r, angle in spokes], ink)


@shape(rotated=True, at_rest=UP, glyph={STILL: "/\\", LEFT: "<-", RIGHT: "->", DOWN: "\\/"})
def arrow(pen: Pen, pose: Pose) -> None:
    pen.polygon([(0.45, 0), (-0.38, -0.38), (-0.18, 0), (-0.38, 0.38)], pen.color)
    pen.polygon([(0.45, 0), (-0.18, 0), (-0.38, 0.38)], pen.dark)


@shape(rotated=True, at_rest=UP, glyph={STILL: "| ", LEFT: "──", RIGHT: "──"})
def bolt(pen: Pen, pose: Pose) -> None:
    pen.stroke([(-0.28, 0), (0.28, 0)], 0.14, pen.color)
    pen.stroke([(0.08, 0), (0.28, 0)], 0.07, pen.light)


@shape(turns=True, glyph=":)", style="solid")
def face(pen: Pen, pose: Pose) -> None:
    dx, dy = (0.07 * part for part in pose.facing)
    pen.disc(0, 0.015, 0.43, pen.dark)
    pen.disc(0, -0.015, 0.41, pen.color)
    for side in (-0.14, 0.14):
        pen.disc(side + dx, -0.09 + dy, 0.055, PUPIL, tall=1.5)
    smile = [(dx + 0.16 * math.sin(step / 3), dy + 0.04 + 0.16 * math.cos(step / 3)) for step in range(-3, 4)]
    pen.stroke(smile, 0.05, PUPIL)
