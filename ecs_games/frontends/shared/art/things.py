"""Shapes of ground and of things. Each function is named for the shape that it paints."""

import math
from itertools import pairwise

from ecs_games.frontends.shared.art.pen import ERASE, Pen
from ecs_games.frontends.shared.theme import BLACK, WHITE, mix, rgb
from ecs_games.scene.scene import LINK_STEPS, NEIGHBOURS, Pose

_BODY = 0.38


def block(pen: Pen, art: Pose) -> None:
    pen.square(0.48, pen.dark, 0.12)
    pen.box(-0.48, -0.48, 0.48, 0.36, pen.color, 0.12)
    pen.box(-0.34, -0.36, 0.34, -0.24, pen.light, 0.06)


def flash(pen: Pen, art: Pose) -> None:
    reach = (0.5, 0.5, 0.44, 0.35, 0.24, 0.12)[art.frame]
    pen.box(-0.5, -reach, 0.5, reach, pen.color, 0.1)


def cloth(pen: Pen, art: Pose) -> None:
    pen.square(0.5, pen.faint(0.3))
    for step in range(-4, 5):
        pen.stroke([(step / 4 - 0.6, 0.6), (step / 4 + 0.6, -0.6)], 0.05, pen.faint(0.36))


def seam(pen: Pen, art: Pose) -> None:
    """Two lines of stitches run along it, toward each side where it is joined."""
    up, right, down, left = sides = [art.joins >> bit & 1 for bit in range(4)]
    pen.box(-0.5 - left, -0.5 - up, 0.5 + right, 0.5 + down, pen.color, 0.4)
    for (dx, dy), joined in zip(NEIGHBOURS, sides, strict=False):
        straight = sides in ([1, 0, 1, 0], [0, 1, 0, 1])
        for lane in (-0.16, 0.16) if joined else ():
            ends = (0.12, 0.38) if straight else (0.28, 0.42)
            pen.stroke([(dx * end + dy * lane, dy * end + dx * lane) for end in ends], 0.07, rgb("gold"))
    if sum(sides) != 2 or up != down:
        pen.disc(0, 0, 0.15, rgb("brown"))
        pen.disc(-0.02, -0.02, 0.1, rgb("orange"))


def log(pen: Pen, art: Pose) -> None:
    """It runs from edge to edge, so that several in a row are one trunk."""
    pen.box(-0.5, -0.36, 0.5, 0.36, pen.dark)
    pen.box(-0.5, -0.36, 0.5, 0.22, pen.color)
    pen.box(-0.5, -0.3, 0.5, -0.22, mix(pen.color, WHITE, 0.2))
    for x, y in ((-0.36, -0.08), (0.06, 0.08)):
        pen.stroke([(x, y), (x + 0.3, y)], 0.045, pen.dark)


def wall(pen: Pen, art: Pose) -> None:
    """It reaches past the cell's edge on each side where it is joined."""
    up, right, down, left = (art.joins >> bit & 1 for bit in range(4))
    x0, y0, x1, y1 = -0.48 - left, -0.48 - up, 0.48 + right, 0.48 + down
    pen.box(x0, y0, x1, y1, pen.dark, 0.18)
    pen.box(x0, y0, x1, y1 - 0.16, mix(pen.color, WHITE, 0.22), 0.18)
    pen.box(x0, y0 + 0.08, x1, y1 - 0.16, pen.color, 0.18)


def brick(pen: Pen, art: Pose) -> None:
    pen.square(0.5, mix(pen.color, BLACK, 0.55))
    for top, joints in (
        (-0.5, (-0.5, 0.0, 0.5)),
        (-1 / 6, (-0.75, -0.25, 0.25, 0.75)),
        (1 / 6, (-0.5, 0.0, 0.5)),
    ):
        for left, right in pairwise(joints):
            pen.box(left + 0.03, top + 0.03, right - 0.03, top + 0.3, pen.color, 0.03)
            pen.box(left + 0.03, top + 0.03, right - 0.03, top + 0.08, mix(pen.color, WHITE, 0.2))


def box(pen: Pen, art: Pose) -> None:
    pen.square(0.43, pen.color, 0.08)
    pen.square(0.31, pen.dark)
    pen.stroke([(-0.3, -0.3), (0.3, 0.3)], 0.12, pen.color)
    pen.stroke([(0.3, -0.3), (-0.3, 0.3)], 0.12, mix(pen.color, WHITE, 0.15))
    for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        pen.disc(0.37 * x, 0.37 * y, 0.025, pen.dark)


def outline(pen: Pen, art: Pose) -> None:
    pen.square(0.46, pen.faint(0.75), 0.12)
    pen.square(0.39, pen.faint(0.16), 0.07)


def tile(pen: Pen, art: Pose) -> None:
    pen.square(0.5, pen.faint(0.3))
    pen.square(0.47, pen.faint(0.4), 0.05)


def grass(pen: Pen, art: Pose) -> None:
    pen.square(0.5, pen.color)
    for x, y in ((-0.26, -0.14), (0.24, 0.3)):
        pen.stroke([(x - 0.07, y - 0.12), (x, y), (x + 0.07, y - 0.14)], 0.045, mix(pen.color, WHITE, 0.18))


def road(pen: Pen, art: Pose) -> None:
    pen.square(0.5, mix(pen.color, BLACK, 0.4))
    pen.box(-0.22, 0.45, 0.22, 0.5, mix(pen.color, WHITE, 0.3))


def water(pen: Pen, art: Pose) -> None:
    pen.square(0.5, pen.color)
    sway = (0.0, 0.04, 0.08, 0.04)[art.frame]
    for x, y in ((-0.36 + sway, -0.2), (0.08 - sway, 0.24)):
        ripple = [(x + step * 0.05, y + 0.03 * math.sin(step * 1.1)) for step in range(7)]
        pen.stroke(ripple, 0.04, mix(pen.color, WHITE, 0.22))


def dirt(pen: Pen, art: Pose) -> None:
    pen.square(0.5, pen.dark)
    for x, y in ((-0.3, -0.28), (0.12, -0.34), (0.32, 0.02), (-0.1, 0.04), (-0.32, 0.3), (0.16, 0.34)):
        pen.disc(x, y, 0.055, pen.color, tall=0.7)


def bar(pen: Pen, art: Pose) -> None:
    pen.box(-0.5, -0.09, 0.5, 0.09, pen.color)


def dot(pen: Pen, art: Pose) -> None:
    pen.disc(0, 0, 0.14, pen.color)


def circle(pen: Pen, art: Pose) -> None:
    pen.disc(0, 0, 0.42, pen.color)


def ring(pen: Pen, art: Pose) -> None:
    pen.disc(0, 0, 0.28, pen.color)
    pen.disc(0, 0, 0.18, ERASE)


def diamond(pen: Pen, art: Pose) -> None:
    pen.polygon([(-0.42, -0.1), (-0.22, -0.34), (0.22, -0.34), (0.42, -0.1), (0, 0.42)], pen.color)
    pen.polygon([(-0.42, -0.1), (-0.22, -0.34), (0.22, -0.34), (0.42, -0.1)], pen.light)
    pen.polygon([(0.14, -0.1), (0.42, -0.1), (0, 0.42)], pen.dark)


def star(pen: Pen, art: Pose) -> None:
    spokes = [(0.2 if step % 2 else 0.46, math.pi * step / 5) for step in range(10)]
    pen.polygon([(r * math.sin(angle), 0.04 - r * math.cos(angle)) for r, angle in spokes], pen.color)


def heart(pen: Pen, art: Pose) -> None:
    for x in (-0.19, 0.19):
        pen.disc(x, -0.14, 0.23, pen.color)
    pen.polygon([(-0.385, -0.01), (0, -0.12), (0.385, -0.01), (0, 0.42)], pen.color)


def key(pen: Pen, art: Pose) -> None:
    pen.stroke([(-0.1, 0), (0.38, 0), (0.38, 0.17)], 0.11, pen.color)
    pen.stroke([(0.2, 0), (0.2, 0.14)], 0.1, pen.color)
    pen.disc(-0.23, 0, 0.22, pen.color)
    pen.disc(-0.25, 0, 0.09, ERASE)


def flag(pen: Pen, art: Pose) -> None:
    pen.polygon([(-0.22, -0.4), (0.38, -0.17), (-0.22, 0.06)], pen.color)
    pen.stroke([(-0.24, -0.4), (-0.24, 0.4)], 0.07, pen.theme.dim)


def apple(pen: Pen, art: Pose) -> None:
    pen.stroke([(0, -0.2), (0.03, -0.41)], 0.06, rgb("brown"))
    pen.disc(0.18, -0.36, 0.13, rgb("lime"), tall=0.55)
    for x in (-0.12, 0.12):
        pen.disc(x, 0.08, 0.28, pen.color, tall=1.2)
    pen.disc(-0.2, -0.04, 0.06, pen.light, tall=1.5)


def rock(pen: Pen, art: Pose) -> None:
    pen.disc(0, 0.01, 0.47, pen.dark)
    pen.disc(-0.04, -0.04, 0.4, pen.color)
    pen.disc(-0.16, -0.2, 0.11, pen.light, tall=0.7)


def bomb(pen: Pen, art: Pose) -> None:
    pen.stroke([(0.1, -0.2), (0.27, -0.35)], 0.07, rgb("tan"))
    pen.disc(-0.02, 0.1, 0.36, pen.theme.dim)
    pen.disc(-0.02, 0.1, 0.33, pen.color)
    pen.disc(-0.14, -0.03, 0.07, pen.light)
    pen.disc(0.31, -0.37, 0.08 + 0.04 * art.frame, rgb("yellow" if art.frame else "orange"))


def flame(pen: Pen, art: Pose) -> None:
    for reach, ink in ((0.5, pen.color), (0.3, mix(pen.color, rgb("yellow"), 0.8)), (0.14, WHITE)):
        spokes = [(reach * (0.66 if (step + art.frame) % 2 else 1), math.pi * step / 8) for step in range(16)]
        pen.polygon([(r * math.cos(angle), r * math.sin(angle)) for r, angle in spokes], ink)


def arrow(pen: Pen, art: Pose) -> None:
    pen.polygon([(0.45, 0), (-0.38, -0.38), (-0.18, 0), (-0.38, 0.38)], pen.color)
    pen.polygon([(0.45, 0), (-0.18, 0), (-0.38, 0.38)], pen.dark)


def bolt(pen: Pen, art: Pose) -> None:
    pen.stroke([(-0.28, 0), (0.28, 0)], 0.14, pen.color)
    pen.stroke([(0.08, 0), (0.28, 0)], 0.07, pen.light)


def snake(pen: Pen, art: Pose) -> None:
    pen.disc(0, 0, _BODY, pen.color)
    pen.polygon([(0, -0.15), (0.15, 0), (0, 0.15), (-0.15, 0)], mix(pen.color, WHITE, 0.25))


def link(pen: Pen, art: Pose) -> None:
    length = art.frame / LINK_STEPS / art.size
    pen.box(0, -_BODY, length, _BODY, pen.color)
    pen.disc(length, 0, _BODY, pen.color)
