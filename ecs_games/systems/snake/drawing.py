"""The bands that make one body of a trail of `snake` segments."""

from itertools import pairwise

from ecs_games.board.angles import sign
from ecs_games.components import Cell, Look, Position, Trail, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.scene.animation.interpolation import still_to_slide
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.poses import layer_of, look_of
from ecs_games.scene.scene import Pose, Sprite
from ecs_games.systems.snake.shapes import LINK_STEPS, link


@system(Phase.RENDER, needs=Trail)
def draw_links(world: World, canvas: Canvas) -> None:
    """Join the segments of each snake."""
    for _, position, velocity, trail in world.query(Position, Velocity, Trail):
        canvas.sprites += _links(world, position, velocity, trail)


def _links(world: World, position: Position, velocity: Velocity, trail: Trail) -> list[Sprite]:
    segments = [(each, found.cell) for each in trail.segments if (found := world.find(each, Position))]
    look = look_of(world, segments[0][0])[0] if segments else None
    if look is None or look.shape != "snake":
        return []
    sliding = velocity.motion == "slide" and world.rate > 1
    behind = still_to_slide(world, velocity) if sliding else 0.0
    cells = [position.cell, *(cell for _, cell in segments)]
    links = _band(world, look, cells[1], cells[0], 1 - behind)
    for front, back in pairwise(cells[1:]):
        links += _band(world, look, back, front, 1)
    if trail.vacated is not None and behind:
        links += _band(world, look, cells[-1], trail.vacated, behind)
    return links


def _band(world: World, look: Look, start: Cell, end: Cell, length: float) -> list[Sprite]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    wraps = (abs(dx), abs(dy)) in ((world.board.width - 1, 0), (0, world.board.height - 1))
    direction = (sign(dx), sign(dy))
    starts = [start]
    if abs(dx) + abs(dy) != 1:
        if not wraps:
            return []
        direction = opposite(direction)
        starts.append((end[0] - direction[0], end[1] - direction[1]))
    art = Pose.of(link, look.color, look.size_in_cells, direction, round(length * LINK_STEPS))
    return [Sprite(x, y, max(layer_of(world, look) - 1, 0), art) for x, y in starts]
