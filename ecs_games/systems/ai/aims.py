"""A ghost's own aim: one function, which `hunter.aim` names."""

from collections.abc import Callable

from ecs_games.components import Cell, Position
from ecs_games.components.values import AimName
from ecs_games.core.pack import Part
from ecs_games.core.world import World


class Aim(Part):
    sort = "aim"


def aim(function: Callable[[World, int, int], Cell], /) -> Aim:
    """Declare a ghost's aim: a function that takes the world, the ghost and its prey, and returns the cell to
    chase.

    The ghost still scatters, takes fright and lives in the house.
    """
    made = Aim(function.__name__, function)
    made.check_call("world", "ghost", "prey")
    return made


def own_aim(world: World, name: AimName, ghost: int, prey: int) -> Cell:
    if isinstance(name, str):
        chosen = world.pack.find(Aim, name)
    else:
        chosen = name if isinstance(name, Aim) else Aim(name.__name__, name)
    target = chosen.inside(world, world, ghost, prey)
    return chosen.as_cell(target.cell if isinstance(target, Position) else target)
