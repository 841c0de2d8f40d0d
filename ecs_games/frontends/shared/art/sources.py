"""What a picture is of. Equal sources give the same picture, so a front end can cache by them."""

from typing import NamedTuple

from ecs_games.components import Drawing
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.scene import Pose
from ecs_games.shell.screen import Cover


class Figure(NamedTuple):
    art: Pose
    cell: int
    theme: Theme


class Letter(NamedTuple):
    char: str
    scale: float


class Corner(NamedTuple):
    """A quarter of a disc."""

    radius: int
    quarter: int


class Disc(NamedTuple):
    diameter: int


class Thumbnail(NamedTuple):
    cover: Cover
    width: int
    height: int
    theme: Theme


Source = Figure | Letter | Corner | Disc | Thumbnail | None
"""None is a solid rectangle."""


def side_of(art: Pose, cell: int) -> int:
    """The pixels across the picture of a plain pose."""
    side = max(round(cell * art.size), 1)
    # It can be centred exactly only if it overhangs by the same on both sides. Whole cells must tile.
    side += (side - cell) % 2 if side > 1 and art.size % 1 else 0
    shape = art.drawing
    return side if isinstance(shape, Drawing) else (side if shape.resizes else cell) * shape.span
