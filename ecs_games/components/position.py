"""Where an entity is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecs_games.components.values import Cell

EXACTLY = "exactly"
"""In the memo of a deep copy that must be refused unless it will behave as its original does."""
OnMove = Callable[[int, Cell, Cell], None]
"""It is called with an entity, the cell that it has left and the cell that it is in."""


@dataclass(init=False)
class _Coordinates:
    """The fields by which a Position is printed, compared and spelled in a digest."""

    __slots__ = ()

    x: int
    y: int


class Position(_Coordinates):
    """A cell of the board. (0, 0) is the top-left one, and y grows downward.

    Change `x`, `y` or `cell` freely: the world's spatial index is updated at once.
    """

    __slots__ = ("_cell", "_entity", "_on_move")

    def __init__(self, x: int = 0, y: int = 0) -> None:
        if type(x) is not int or type(y) is not int:
            raise not_a_cell(x, y)
        self._cell, self._entity = (x, y), 0
        self._on_move: OnMove | None = None

    @property
    def cell(self) -> Cell:
        return self._cell

    @cell.setter
    def cell(self, cell: Cell) -> None:
        x, y = cell
        if type(x) is not int or type(y) is not int:
            raise not_a_cell(x, y)
        old, self._cell = self._cell, (x, y)
        if self._on_move is not None and self._cell != old:
            self._on_move(self._entity, old, self._cell)

    @property
    def x(self) -> int:
        return self._cell[0]

    @x.setter
    def x(self, x: int) -> None:
        self.cell = (x, self._cell[1])

    @property
    def y(self) -> int:
        return self._cell[1]

    @y.setter
    def y(self, y: int) -> None:
        self.cell = (self._cell[0], y)

    def __deepcopy__(self, memo: dict[Any, Any]) -> "Position":
        if self._on_move is not None and EXACTLY in memo:
            raise TypeError("it holds an entity's own Position, of which it should keep only the cell")
        return Position(*self._cell)

    def __reduce__(self) -> tuple[type, Cell]:
        # A copy belongs to no entity.
        return Position, self._cell


def not_a_cell(x: object, y: object) -> TypeError:
    if isinstance(x, tuple | list):
        return TypeError("a Position takes x and y apart; for a cell, write Position(*cell)")
    return TypeError(f"a Position is a whole cell, not ({x!r}, {y!r}); Velocity moves between cells")


def positions_of(cells: dict[int, Cell], on_move: OnMove) -> list[Position]:
    """A new position for each entity, which reports to a spatial index. The cells are known to be whole."""
    positions, new = [], object.__new__
    for entity, cell in cells.items():
        position = new(Position)
        position._cell, position._entity, position._on_move = cell, entity, on_move
        positions.append(position)
    return positions


def is_in_use(position: Position) -> bool:
    """Whether it belongs to an entity."""
    return position._on_move is not None


def report_moves(position: Position, entity: int, on_move: OnMove | None) -> None:
    """Tie a position to a spatial index, or with None set it free."""
    position._entity, position._on_move = entity, on_move
