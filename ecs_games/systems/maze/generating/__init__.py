"""New mazes in the arcade's style.

A coarse grid of blocks is tiled with pieces, such as bars, Ls and Ts, and a corridor runs wherever two pieces
meet. So every piece has a loop round it, and no corridor can come to a dead end.
"""

from ecs_games.core.dice import Dice
from ecs_games.systems.grid.generators import generator
from ecs_games.systems.maze.generating.carving import carve
from ecs_games.systems.maze.generating.lattice import lattice_for
from ecs_games.systems.maze.generating.taste import ugliness
from ecs_games.systems.maze.generating.tiling import tilings


@generator(size=(28, 31), least=(13, 13))
def arcade_maze(dice: Dice, width: int, height: int) -> list[str]:
    """A symmetric maze with a ghost house, tunnels and four power pellets, in `# . o P 1 2 3 4 - F`."""
    lattice = lattice_for(dice, width, height)
    return carve(dice, lattice, min(tilings(dice, lattice), key=lambda tiling: ugliness(tiling, lattice)))
