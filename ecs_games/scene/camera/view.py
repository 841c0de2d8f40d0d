"""The part of a board that is shown, and how much of one a front end has space for."""

import math
from typing import NamedTuple

from ecs_games.components import Board, Cell

Point = tuple[float, float]


class Area(NamedTuple):
    """A rectangle of whole cells."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Area":
        (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        return cls(left, top, right - left + 1, bottom - top + 1)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def centre(self) -> Cell:
        return self.left + self.width // 2, self.top + self.height // 2

    def grown(self, margin: int) -> "Area":
        return Area(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.width and 0 <= cell[1] - self.top < self.height

    def within(self, other: "Area") -> "Area | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return Area(left, top, right - left, bottom - top) if right > left and bottom > top else None

    def cells(self) -> list[Cell]:
        return [(self.left + x, self.top + y) for y in range(self.height) for x in range(self.width)]


class View(NamedTuple):
    """The part of a board that is shown. It is measured in cells, and its corner may lie between them."""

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
    """It is much taller than wide, as a phone is in portrait."""


def size_of_view(board: Board, display: Display | None, wanted: Cell | None = None) -> Cell:
    """How many cells to show. `wanted` is the size that the game's camera asks for."""
    width, height = wanted or (board.width, board.height)
    if display and (display.coarse or not wanted) and (width > display.whole[0] or height > display.whole[1]):
        width, height = min(width, display.part[0]), min(height, display.part[1])
    return min(width, board.width), min(height, board.height)


def in_portrait(wanted: Cell, board: Board) -> Cell:
    """A taller view with about as many cells, which makes better use of an upright screen."""
    width, height = wanted
    taller = max(min(round(math.sqrt(width * height * 1.2)), board.height), height)
    return round(width * height / taller), taller


def clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
