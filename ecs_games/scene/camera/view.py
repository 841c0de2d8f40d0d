"""The part of a board that is shown, and how much of one a front end has space for."""

import math
from typing import NamedTuple

from ecs_games.components import Board, Cell

Point = tuple[float, float]


class View(NamedTuple):
    """It is measured in cells, and its corner may lie between them."""

    left: float
    top: float
    width: int
    height: int

    def shows(self, x: float, y: float) -> bool:
        """Whether any of the cell at (x, y) is in it."""
        return -1 < x - self.left < self.width and -1 < y - self.top < self.height

    def cell_at(self, spot: Point) -> Cell:
        """The cell of the board that lies this far from its corner."""
        return math.floor(self.left + spot[0]), math.floor(self.top + spot[1])


class Display(NamedTuple):
    """What a front end can show legibly, in columns and rows of cells."""

    whole: Cell
    """The largest board that it shows whole."""
    part: Cell
    """How much it shows of a larger one."""
    coarse: bool = False
    """It can neither shrink a cell nor draw between two, as in a terminal."""
    upright: bool = False
    """It is much taller than wide, as a phone is."""


def size_of_view(board: Board, display: Display | None, wanted: Cell | None = None) -> Cell:
    width, height = wanted or (board.width, board.height)
    if display and (display.coarse or not wanted) and (width > display.whole[0] or height > display.whole[1]):
        width, height = min(width, display.part[0]), min(height, display.part[1])
    return min(width, board.width), min(height, board.height)


def in_portrait(wanted: Cell, board: Board) -> Cell:
    """As many cells, in a shape that is no mere strip across an upright screen."""
    width, height = wanted
    taller = max(min(round(math.sqrt(width * height * 1.2)), board.height), height)
    return round(width * height / taller), taller


def clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
