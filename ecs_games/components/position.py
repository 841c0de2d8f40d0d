"""Where an entity is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecs_games.components.values import Cell

EXACTLY = "exactly"
"""In the memo of a deep copy that must be refused unless it will behave as its original does."""


@dataclass(init=False)
class Position:
    """A cell of the board. (0, 0) is the top-left one, and y grows downward.

    Change `x`, `y` or `cell` freely: the world's spatial index hears of it at once.
    """

    __slots__ = ("_entity", "_on_move", "cell", "x", "y")

    x: int
    y: int

    def __init__(self, x: int = 0, y: int = 0) -> None:
        self.cell: Cell
        self._entity: int
        self._on_move: Callable[[int, Cell, Cell], None] | None
        if type(x) is not int or type(y) is not int:
            raise not_a_cell(x, y)
        _set_x(self, x)
        _set_y(self, y)
        _set_cell(self, (x, y))
        _set_on_move(self, None)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "cell":
            x, y = value
        elif name == "x":
            x, y = value, self.y
        elif name == "y":
            x, y = self.x, value
        else:
            raise AttributeError(f"a Position has x, y and cell, but no {name!r}")
        if type(x) is not int or type(y) is not int:
            raise not_a_cell(x, y)
        old, new = self.cell, (x, y)
        _set_x(self, x)
        _set_y(self, y)
        _set_cell(self, new)
        if self._on_move is not None and new != old:
            self._on_move(self._entity, old, new)

    def __deepcopy__(self, memo: dict[Any, Any]) -> "Position":
        if self._on_move is not None and EXACTLY in memo:
            raise TypeError("it holds an entity's own Position, of which it should keep only the cell")
        return Position(self.x, self.y)

    def __reduce__(self) -> tuple[type, Cell]:
        # A copy belongs to no entity.
        return Position, self.cell


def not_a_cell(x: object, y: object) -> TypeError:
    return TypeError(f"a Position is a whole cell, not ({x!r}, {y!r}); Velocity moves between cells")


def position_of(entity: int, cell: Cell, on_move: Callable[[int, Cell, Cell], None]) -> Position:
    """A new position that reports to a spatial index, in a cell that is known to be whole."""
    position = object.__new__(Position)
    _set_x(position, cell[0])
    _set_y(position, cell[1])
    _set_cell(position, cell)
    _set_entity(position, entity)
    _set_on_move(position, on_move)
    return position


def is_in_use(position: Position) -> bool:
    """Whether it belongs to an entity."""
    return position._on_move is not None


def report_moves(position: Position, entity: int, on_move: Callable[[int, Cell, Cell], None] | None) -> None:
    """Tie a position to a spatial index, or with None set it free."""
    _set_entity(position, entity)
    _set_on_move(position, on_move)


# Writing through the slots themselves skips __setattr__.
_set_x, _set_y, _set_cell, _set_entity, _set_on_move = (
    vars(Position)[slot].__set__ for slot in ("x", "y", "cell", "_entity", "_on_move")
)
