"""The shapes of a maze and of those who chase through it."""

import math

from ecs_games.components import DOWN, LEFT, STILL, UP
from ecs_games.scene.colors import ERASE, PUPIL, WHITE, rgb
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape


@shape(joins=True, resizes=False, glyph="██")
def maze(pen: Pen, pose: Pose) -> None:
    pen.blob(pose.joins, pen.color, pen.faint(0.2))


@shape(
    rotated=True,
    frames=4,
    rate=24,
    only_moving=True,
    glyph={STILL: " <", LEFT: "> ", UP: "\\/", DOWN: "/\\"},
    style="solid",
)
def chomper(pen: Pen, pose: Pose) -> None:
    gape = (0, 26, 48, 26)[pose.frame]
    pen.pie(0.47, gape, 360 - gape, pen.color)


@shape(frames=12, rate=8, loops=False, glyph="xx")
def wilting(pen: Pen, pose: Pose) -> None:
    gape = 20 + pose.frame * 18
    if gape < 180:
        pen.pie(0.47, 270 + gape, 630 - gape, pen.color)
    elif pose.frame < 11:
        near, far = (0.1, 0.28) if pose.frame == 9 else (0.3, 0.45)
        for step in range(8):
            x, y = math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)
            pen.stroke([(near * x, near * y), (far * x, far * y)], 0.05, pen.color)


@shape(turns=True, frames=2, rate=7.5, glyph="oo", style="solid")
def ghost(pen: Pen, pose: Pose) -> None:
    _sheet(pen, pose)
    _eyeballs(pen, pose)


@shape(frames=2, rate=7.5, glyph="~~", style="solid")
def scared(pen: Pen, pose: Pose) -> None:
    _sheet(pen, pose)
    ink = "red" if min(rgb(pose.color)) > 180 else "peach"
    for side in (-0.14, 0.14):
        pen.disc(side, -0.1, 0.06, ink)
    pen.stroke([(step * 0.09, 0.12 + 0.07 * (step % 2)) for step in range(-3, 4)], 0.045, ink)


@shape(turns=True, glyph="oo")
def eyes(pen: Pen, pose: Pose) -> None:
    _eyeballs(pen, pose, rimmed=pen.on_light_board)


def _sheet(pen: Pen, pose: Pose) -> None:
    pen.disc(0, -0.04, 0.44, pen.color)
    pen.box(-0.5, 0.2, 0.5, 0.5, ERASE)
    ripple = [step / 24 for step in range(25)]
    hem = [(0.88 * t - 0.44, 0.39 + 0.07 * math.cos((6 * t + pose.frame) * math.pi)) for t in ripple]
    pen.polygon([(-0.44, -0.04), *hem, (0.44, -0.04)], pen.color)


def _eyeballs(pen: Pen, pose: Pose, rimmed: bool = False) -> None:
    dx, dy = pose.facing
    for side in (-0.17, 0.17):
        x, y = side + 0.05 * dx, -0.08 + 0.05 * dy
        if rimmed:
            pen.disc(x, y, 0.15, pen.gray, tall=1.22)
        pen.disc(x, y, 0.125, WHITE, tall=1.25)
        pen.disc(x + 0.055 * dx, y + 0.075 * dy, 0.072, PUPIL)
