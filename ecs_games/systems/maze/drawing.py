"""What a maze adds to a frame."""

import math
from functools import lru_cache

from ecs_games.components import Direction, Landmarks, Start, Waiting
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.hooks import Fidgets
from ecs_games.systems.maze.survey import FRUIT_SPOT


@Fidgets.on(Waiting)
def bob(world: World, entity: int, seconds: float) -> tuple[float, float, Direction]:
    angle = seconds * 7 + entity * 2
    return 0.0, 0.3 * math.sin(angle), (0, 1 if math.cos(angle) > 0 else -1)


@system(Phase.RENDER, needs=Landmarks)
def place_banner(world: World, canvas: Canvas) -> None:
    """Put the words of `say` where fruit appears, as in the arcade, unless they would hide someone's start."""
    if spot := world.resource(Landmarks).cells.get(FRUIT_SPOT):
        taken = frozenset([start.cell[1] for _, start in world.query(Start)])
        canvas.banner_row = _nearest_clear_row(spot[1], taken, world.board.height)


@lru_cache(maxsize=8)
def _nearest_clear_row(wanted: int, taken: frozenset[int], height: int) -> int:
    """An actor is larger than its cell, so the rows next to it are avoided too, if there is room."""
    beside = {row + step for row in taken for step in (-1, 1)}
    return min(range(height), key=lambda row: (row in taken, row in beside, abs(row - wanted)))
