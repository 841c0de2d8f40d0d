"""Shapes for board and puzzle games: tiles, counters, and the boards that hold them."""

import math

from ecs_games.scene.colors import BLACK, ERASE, WHITE, mix
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape


@shape(glyph="")
def blank(pen: Pen, pose: Pose) -> None:
    """Nothing, for a label by itself."""


@shape(glyph="  ", style="solid", keeps_color=True)
def plate(pen: Pen, pose: Pose) -> None:
    pen.square(0.455, mix(pen.color, BLACK, 0.22), 0.09)
    pen.box(-0.455, -0.455, 0.455, 0.42, pen.color, 0.09)


@shape(glyph=" ·", style="ground")
def well(pen: Pen, pose: Pose) -> None:
    """A hollow that a plate just fills."""
    pen.square(0.5, pen.faint(0.45))
    pen.square(0.455, pen.faint(0.12), 0.09)
    pen.box(-0.455, -0.425, 0.455, 0.455, pen.faint(0.22), 0.09)


@shape(glyph="  ", style="solid", keeps_color=True)
def slab(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, mix(pen.color, BLACK, 0.16))
    pen.square(0.475, pen.color)


@shape(glyph="[]", style="solid", keeps_color=True)
def cover(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, mix(pen.color, BLACK, 0.55))
    pen.square(0.48, pen.dark, 0.1)
    pen.box(-0.48, -0.48, 0.44, 0.4, pen.light, 0.1)
    pen.box(-0.42, -0.41, 0.44, 0.4, pen.color, 0.07)


@shape(glyph="|>", style="solid", keeps_color=True)
def flagged(pen: Pen, pose: Pose) -> None:
    cover(pen, pose)
    pen.stroke([(-0.12, -0.28), (-0.12, 0.24)], 0.07, "black")
    pen.stroke([(-0.24, 0.26), (0.04, 0.26)], 0.09, "black")
    pen.polygon([(-0.15, -0.36), (0.35, -0.13), (-0.15, 0.1)], "white")
    pen.polygon([(-0.11, -0.3), (0.26, -0.13), (-0.11, 0.04)], "red")


@shape(glyph="><", style="solid", keeps_color=True)
def crossed(pen: Pen, pose: Pose) -> None:
    slab(pen, pose)
    for side in (-0.24, 0.24):
        pen.stroke([(side, -0.24), (-side, 0.24)], 0.14, "maroon")


@shape(glyph=" *", style="solid", keeps_color=True)
def mine(pen: Pen, pose: Pose) -> None:
    slab(pen, pose)
    for spoke in range(4):
        x, y = 0.34 * math.cos(spoke * math.pi / 4), 0.34 * math.sin(spoke * math.pi / 4)
        pen.stroke([(x, y), (-x, -y)], 0.075, "black")
    pen.disc(0, 0, 0.255, "black")
    pen.disc(-0.085, -0.085, 0.06, "white")


@shape(glyph="()", style="solid", keeps_color=True)
def disc(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0, 0.43, mix(pen.color, BLACK, 0.18))
    pen.disc(0, -0.01, 0.4, pen.color)
    pen.disc(0, 0.015, 0.28, pen.light)
    pen.disc(0, -0.01, 0.28, mix(pen.color, BLACK, 0.22))
    pen.disc(0, 0.012, 0.262, mix(pen.color, BLACK, 0.06))


@shape(glyph="><", style="solid", keeps_color=True)
def crossed_disc(pen: Pen, pose: Pose) -> None:
    """For the other side, so that the two can be told apart without colour."""
    pen.disc(0, 0, 0.43, mix(pen.color, BLACK, 0.18))
    pen.disc(0, -0.01, 0.4, pen.color)
    for drop, ink in ((0.015, pen.light), (-0.01, mix(pen.color, BLACK, 0.25))):
        for side in (-0.15, 0.15):
            pen.stroke([(side, drop - 0.15), (-side, drop + 0.15)], 0.11, ink)


@shape(glyph="**", style="solid", keeps_color=True)
def medal(pen: Pen, pose: Pose) -> None:
    """A disc that stands out."""
    pen.disc(0, 0, 0.43, WHITE)
    pen.disc(0, 0, 0.335, mix(pen.color, BLACK, 0.1))
    spokes = [(0.12 if step % 2 else 0.28, math.pi * step / 5) for step in range(10)]
    pen.polygon([(r * math.sin(angle), 0.01 - r * math.cos(angle)) for r, angle in spokes], WHITE)


@shape(glyph=" ·", style="ground")
def socket(pen: Pen, pose: Pose) -> None:
    """A piece of board with a hole in it. On a high layer, discs show through and pass behind."""
    pen.square(0.5, pen.color)
    pen.disc(0, 0.018, 0.425, mix(pen.color, WHITE, 0.25))
    pen.disc(0, -0.012, 0.425, pen.dark)
    pen.disc(0, 0, 0.39, ERASE)
