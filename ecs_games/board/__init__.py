"""What fits where on the board, stepping and paths. All the built-in movement uses these functions."""

from ecs_games.board.angles import pointing
from ecs_games.board.fitting import fits
from ecs_games.board.heading import choose, facing
from ecs_games.board.paths.distances import distances
from ecs_games.board.paths.ways import ways_for
from ecs_games.board.placing import leap
from ecs_games.board.proximity import nearest
from ecs_games.board.simultaneous_moves import step_together
from ecs_games.board.stepping import can_step, step

__all__ = [
    "can_step",
    "choose",
    "distances",
    "facing",
    "fits",
    "leap",
    "nearest",
    "pointing",
    "step",
    "step_together",
    "ways_for",
]
