"""Shapes with eyes or mouths. Those in `raster.ROTATED` are painted facing right."""

import math

from ecs_games.frontends.shared.art.pen import ERASE, Pen
from ecs_games.frontends.shared.theme import WHITE, Rgb, mix, rgb
from ecs_games.scene.scene import Pose

_PUPIL = (24, 30, 84)


def face(pen: Pen, art: Pose) -> None:
    dx, dy = (0.07 * part for part in art.facing)
    pen.disc(0, 0.015, 0.43, pen.dark)
    pen.disc(0, -0.015, 0.41, pen.color)
    for side in (-0.14, 0.14):
        pen.disc(side + dx, -0.09 + dy, 0.055, _PUPIL, tall=1.5)
    smile = [(dx + 0.16 * math.sin(step / 3), dy + 0.04 + 0.16 * math.cos(step / 3)) for step in range(-3, 4)]
    pen.stroke(smile, 0.05, _PUPIL)


def chomper(pen: Pen, art: Pose) -> None:
    gape = (0, 26, 48, 26)[art.frame]
    pen.pie(0.47, gape, 360 - gape, pen.color)


def wilting(pen: Pen, art: Pose) -> None:
    gape = 20 + art.frame * 18
    if gape < 180:
        pen.pie(0.47, 270 + gape, 630 - gape, pen.color)
    elif art.frame < 11:
        near, far = (0.1, 0.28) if art.frame == 9 else (0.3, 0.45)
        for step in range(8):
            x, y = math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)
            pen.stroke([(near * x, near * y), (far * x, far * y)], 0.05, pen.color)


def _sheet(pen: Pen, art: Pose, ink: Rgb) -> None:
    pen.disc(0, -0.04, 0.44, ink)
    pen.box(-0.5, 0.2, 0.5, 0.5, ERASE)
    ripple = [step / 24 for step in range(25)]
    hem = [(0.88 * t - 0.44, 0.39 + 0.07 * math.cos((6 * t + art.frame) * math.pi)) for t in ripple]
    pen.polygon([(-0.44, -0.04), *hem, (0.44, -0.04)], ink)


def ghost(pen: Pen, art: Pose) -> None:
    _sheet(pen, art, pen.color)
    eyes(pen, art)


def eyes(pen: Pen, art: Pose) -> None:
    dx, dy = art.facing
    for side in (-0.17, 0.17):
        x, y = side + 0.05 * dx, -0.08 + 0.05 * dy
        if art.shape == "eyes" and pen.theme.is_light:
            pen.disc(x, y, 0.15, pen.theme.dim, tall=1.22)
        pen.disc(x, y, 0.125, WHITE, tall=1.25)
        pen.disc(x + 0.055 * dx, y + 0.075 * dy, 0.072, _PUPIL)


def scared(pen: Pen, art: Pose) -> None:
    _sheet(pen, art, pen.color)
    ink = rgb("red") if min(rgb(art.color)) > 180 else rgb("peach")
    for side in (-0.14, 0.14):
        pen.disc(side, -0.1, 0.06, ink)
    pen.stroke([(step * 0.09, 0.12 + 0.07 * (step % 2)) for step in range(-3, 4)], 0.045, ink)


def snake_head(pen: Pen, art: Pose) -> None:
    pen.disc(0, 0, 0.5, pen.color, tall=0.92)
    for side in (-1, 1):
        pen.disc(0.04, 0.23 * side, 0.17, WHITE)
        pen.disc(0.1, 0.22 * side, 0.095, _PUPIL)
        pen.disc(0.38, 0.08 * side, 0.03, mix(pen.color, _PUPIL, 0.6))
