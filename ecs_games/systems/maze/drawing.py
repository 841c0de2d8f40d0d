"""What a maze adds to a frame."""

import math

from ecs_games.components import Direction, Landmarks, Player, Start, Waiting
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
    """Put the words of `say` where fruit appears, as in the arcade, unless that would hide the player's
    start."""
    if spot := world.resource(Landmarks).cells.get(FRUIT_SPOT):
        row = spot[1]
        hides_start = any(start.cell[1] == row for _, start, _ in world.query(Start, Player))
        canvas.banner_row = row if not hides_start else row - 2 if row >= 2 else row + 2
