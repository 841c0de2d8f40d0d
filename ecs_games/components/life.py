"""A dense grid of cells that are alive or dead."""

from typing import Annotated

from ecs_games.components.declare import component, state
from ecs_games.components.values import Between, Cell, KindName, VariableName

Neighbours = tuple[Annotated[int, Between(0, 8)], ...]


@component
class Automaton:
    """A cellular automaton such as Life: a whole grid in one entity, which advances a generation in each tick.
    A click turns a cell on or off.

    A tick with an edit does not advance it. Sent with clicks, the actions `draw` and `erase` say whether to
    turn the cells on or off. `clear` empties the grid, and `fill` scatters cells over the board or between two
    clicks.
    """

    of: KindName
    """The kind that a live cell counts as, and takes its colour from."""
    born: Neighbours = (3,)
    """A dead cell with this many live neighbours comes alive. A pattern's own rule replaces this."""
    survives: Neighbours = (2, 3)
    """A live cell with this many live neighbours stays alive."""
    counts: VariableName = "generation"
    """The variable that counts generations."""
    size: Cell | None = state(None)
    """None is an unbounded plane."""
    wraps: bool = state(False)
    tiles: dict[Cell, int] = state({})
    """The bits of each part of the grid that has life in it. See `systems/life/bitboards.py`."""

    def __post_init__(self) -> None:
        if 0 in self.born:
            raise ValueError("birth with 0 neighbours would fill the whole plane; take 0 out of born")
