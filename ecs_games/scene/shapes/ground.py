"""Shapes that lie under all else."""

import math

from ecs_games.scene.colors import BLACK, ERASE, WHITE, mix
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape


@shape(ground=True, glyph="::")
def outline(pen: Pen, pose: Pose) -> None:
    pen.square(0.46, pen.faint(0.75), 0.12)
    pen.square(0.39, pen.faint(0.16), 0.07)


@shape(ground=True, glyph="  ", style="ground")
def tile(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, pen.faint(0.3))
    pen.square(0.47, pen.faint(0.4), 0.05)


@shape(ground=True, glyph=" ,", style="ground")
def grass(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, pen.color)
    for x, y in ((-0.26, -0.14), (0.24, 0.3)):
        pen.stroke([(x - 0.07, y - 0.12), (x, y), (x + 0.07, y - 0.14)], 0.045, mix(pen.color, WHITE, 0.18))


@shape(ground=True, glyph="  ", style="ground")
def road(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, mix(pen.color, BLACK, 0.4))
    pen.box(-0.22, 0.45, 0.22, 0.5, mix(pen.color, WHITE, 0.3))


@shape(ground=True, frames=4, rate=3, glyph="~ ", style="ground")
def water(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, pen.color)
    sway = (0.0, 0.04, 0.08, 0.04)[pose.frame]
    for x, y in ((-0.36 + sway, -0.2), (0.08 - sway, 0.24)):
        ripple = [(x + step * 0.05, y + 0.03 * math.sin(step * 1.1)) for step in range(7)]
        pen.stroke(ripple, 0.04, mix(pen.color, WHITE, 0.22))


@shape(ground=True, glyph="░░", style="ground")
def dirt(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, pen.dark)
    for x, y in ((-0.3, -0.28), (0.12, -0.34), (0.32, 0.02), (-0.1, 0.04), (-0.32, 0.3), (0.16, 0.34)):
        pen.disc(x, y, 0.055, pen.color, tall=0.7)


@shape(ground=True, glyph="()", style="ground")
def ring(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0, 0.28, pen.color)
    pen.disc(0, 0, 0.18, ERASE)
