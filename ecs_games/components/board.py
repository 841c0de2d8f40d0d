"""The board, and what the players are doing with the controls."""

from dataclasses import dataclass, field
from typing import Annotated

from ecs_games.components.declare import resource
from ecs_games.components.motion import EdgeRule
from ecs_games.components.values import Between, Cell


@dataclass(frozen=True, slots=True)
class Board:
    width: int
    height: int

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height


@resource(frozen=True)
class Edges:
    """What the board's edge does to the entities that reach it."""

    rule: EdgeRule = "block"
    """Stop them, wrap them to the opposite edge, turn them back or remove them."""
    hidden: Annotated[int, Between(0, 100)] = 0
    """With `wrap`: the unseen cells that they cross beyond each edge."""
    headroom: Annotated[int, Between(0, 100)] = 0
    """The number of open, unseen rows above the board. If there are any, only the sides wrap."""


@dataclass(slots=True)
class Controls:
    """This tick's actions. Games see these, and never a key or a button."""

    pressed: tuple[str, ...] = ()
    """The actions that began this tick, in order."""
    held: tuple[str, ...] = ()
    """The actions that are being held, oldest first."""
    clicks: tuple[Cell, ...] = ()
    repeat: tuple[int, int] = (0, 0)
    """The player's own delay and gap for a held key, in ticks. 0 leaves it to the game."""
    waiting: tuple[str, ...] = ()
    """Presses that are put off to the next tick, so that they count after those that came before them."""
    right_clicks: tuple[Cell, ...] = ()
    drags: tuple[tuple[Cell, Cell], ...] = ()
    """Each from one cell to another."""
    pointer: Cell | None = None
    """The cell under the mouse or the cursor. It is not recorded, so only drawing may depend on it."""


@resource(frozen=True)
class Landmarks:
    """Named cells, for effects such as `spawn key at vault`."""

    cells: dict[str, Cell] = field(default_factory=dict)
    """A cell for each name."""
