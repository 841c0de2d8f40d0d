"""The shapes of a snake."""

from ecs_games.components import LEFT, RIGHT, STILL
from ecs_games.scene.colors import PUPIL, WHITE, mix
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape

LINK_STEPS = 16
_BODY = 0.38


@shape(rotated=True, glyph={STILL: "••", LEFT: ": ", RIGHT: " :"}, style="solid")
def snake_head(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0, 0.5, pen.color, tall=0.92)
    for side in (-1, 1):
        pen.disc(0.04, 0.23 * side, 0.17, WHITE)
        pen.disc(0.1, 0.22 * side, 0.095, PUPIL)
        pen.disc(0.38, 0.08 * side, 0.03, mix(pen.color, PUPIL, 0.6))


@shape(glyph="  ", style="solid")
def snake(pen: Pen, pose: Pose) -> None:
    pen.disc(0, 0, _BODY, pen.color)
    pen.polygon([(0, -0.15), (0.15, 0), (0, 0.15), (-0.15, 0)], mix(pen.color, WHITE, 0.25))


@shape(rotated=True, span=3, glyph="", nameable=False)
def link(pen: Pen, pose: Pose) -> None:
    """A band from the middle of a cell toward `facing`, whose length is `frame` out of LINK_STEPS."""
    length = pose.frame / LINK_STEPS / pose.size
    pen.box(0, -_BODY, length, _BODY, pen.color)
    pen.disc(length, 0, _BODY, pen.color)
