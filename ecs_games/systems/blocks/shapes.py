"""The shapes of a well, and of a row as it clears."""

from ecs_games.scene.scene import NEIGHBOURS, Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape


@shape(frames=6, rate=20, loops=False, glyph="==", style="solid")
def flash(pen: Pen, pose: Pose) -> None:
    reach = (0.5, 0.5, 0.44, 0.35, 0.24, 0.12)[pose.frame]
    pen.box(-0.5, -reach, 0.5, reach, pen.color, 0.1)


@shape(ground=True, glyph="  ", style="ground")
def cloth(pen: Pen, pose: Pose) -> None:
    pen.square(0.5, pen.faint(0.3))
    for step in range(-4, 5):
        pen.stroke([(step / 4 - 0.6, 0.6), (step / 4 + 0.6, -0.6)], 0.05, pen.faint(0.36))


@shape(joins=True, glyph="::", style="solid")
def seam(pen: Pen, pose: Pose) -> None:
    """Two lines of stitches run along it, toward each side where it is joined."""
    up, right, down, left = sides = [pose.joins >> bit & 1 for bit in range(4)]
    pen.box(-0.5 - left, -0.5 - up, 0.5 + right, 0.5 + down, pen.color, 0.4)
    for (dx, dy), joined in zip(NEIGHBOURS, sides, strict=False):
        straight = sides in ([1, 0, 1, 0], [0, 1, 0, 1])
        for lane in (-0.16, 0.16) if joined else ():
            ends = (0.12, 0.38) if straight else (0.28, 0.42)
            pen.stroke([(dx * end + dy * lane, dy * end + dx * lane) for end in ends], 0.07, "gold")
    if sum(sides) != 2 or up != down:
        pen.disc(0, 0, 0.15, "brown")
        pen.disc(-0.02, -0.02, 0.1, "orange")
