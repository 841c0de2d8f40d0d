"""The places that every game's rules can name. Their docstrings are the reference."""

from collections.abc import Iterable

from ecs_games.board.fitting import NOBODY, Mover, next_cell
from ecs_games.board.floor import random_free_cell
from ecs_games.components import COMPASS, DOWN, LEFT, RIGHT, UP, Cell, Direction, Position, Start
from ecs_games.components.values import DIRECTIONS, opposite
from ecs_games.rules.firing import Firing, Place, place


@place
def here(firing: Firing) -> list[Cell]:
    """The cell of `self`, or the cell that was clicked."""
    return _cell_of(firing, firing.entity, firing.cell)


@place
def other(firing: Firing) -> list[Cell]:
    """The cell of `other`."""
    return _cell_of(firing, firing.other, firing.other_cell)


@place
def ahead(firing: Firing) -> list[Cell]:
    """The cell that `self` faces."""
    return _beside(firing, [firing.facing()])


@place
def behind(firing: Firing) -> list[Cell]:
    """The cell behind `self`."""
    return _beside(firing, [opposite(firing.facing())])


@place
def up(firing: Firing) -> list[Cell]:
    """The cell above `self`."""
    return _beside(firing, [UP])


@place
def left(firing: Firing) -> list[Cell]:
    """The cell to the left of `self`."""
    return _beside(firing, [LEFT])


@place
def down(firing: Firing) -> list[Cell]:
    """The cell below `self`."""
    return _beside(firing, [DOWN])


@place
def right(firing: Firing) -> list[Cell]:
    """The cell to the right of `self`."""
    return _beside(firing, [RIGHT])


@place
def around(firing: Firing) -> list[Cell]:
    """The four cells beside `self`."""
    return _beside(firing, COMPASS.values())


@place
def nearby(firing: Firing) -> list[Cell]:
    """The square of nine cells with `self` in the middle."""
    own = firing.world.space.covered.get(firing.entity or NOBODY) or here(firing)
    cells = (next_cell(firing.world, cell, direction) for cell in own for direction in DIRECTIONS.values())
    return list(dict.fromkeys(filter(None, cells)))


@place
def start(firing: Firing) -> list[Cell]:
    """Where `self` began."""
    return [began.cell] if (began := firing.world.find(firing.entity or NOBODY, Start)) else []


@place
def random(firing: Firing) -> list[Cell]:
    """A free cell that the player can reach, or could earlier in the level."""
    return [cell] if (cell := random_free_cell(firing.world)) else []


def cells_for(firing: Firing, mover: Mover, where: str | type | Cell) -> list[Cell]:
    """The cells of a place in which to put a mover. A random one has room for its whole footprint."""
    if where == "random" and firing.world.pack.named(Place)["random"] is random:
        return [cell] if (cell := random_free_cell(firing.world, mover)) else []
    return firing.cells(where)


def _cell_of(firing: Firing, entity: int | None, last_seen: Cell | None) -> list[Cell]:
    position = firing.world.find(entity or NOBODY, Position)
    return [position.cell] if position else [last_seen] if last_seen else []


def _beside(firing: Firing, directions: Iterable[Direction]) -> list[Cell]:
    """The next cell in each direction. For an entity that covers several, it is the first one outside it."""
    world, found = firing.world, []
    own = world.space.covered.get(firing.entity or NOBODY, ())
    for direction in directions:
        for first in here(firing):
            cell = next_cell(world, first, direction)
            for _ in own:
                cell = next_cell(world, cell, direction) if cell is not None and cell in own else cell
            found += [cell] if cell else []
    return found
