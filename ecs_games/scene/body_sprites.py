"""How a body is drawn: as large as its box, turned by its angle, or standing on its feet."""

from ecs_games.board.angles import sign
from ecs_games.board.bodies.geometry import halves
from ecs_games.components import UP, Body, Direction, Drawing, Look, Thruster, Velocity
from ecs_games.components.look import Unsized
from ecs_games.core.world import World
from ecs_games.scene.scene import Pose, Sprite

_STEPS_IN_A_CELL = 40
"""Each size is a picture of its own, so a body that swells goes by small steps."""


def is_turned(world: World, entity: int, body: Body) -> bool:
    return not body.gravity and bool(body.angle or body.spin or world.has(entity, Thruster))


def facing_of_body(world: World, entity: int, body: Body, heading: Direction) -> Direction:
    """One that its angle will turn is painted facing up. One seen from the side faces only left or right."""
    if body.gravity:
        last = (world.find(entity, Velocity) or Velocity()).last
        return last[0] or heading[0] or sign(body.vx), 0
    return UP if is_turned(world, entity, body) else heading


def fitted_to_body(world: World, sprite: Sprite, body: Body, look: Look, ticks_behind: float) -> Sprite:
    width = height = look.size
    if isinstance(look.size, Unsized):
        width, height = (max(round(2 * half * _STEPS_IN_A_CELL), 1) / _STEPS_IN_A_CELL for half in halves(body))
    if not body.gravity:
        angle = body.angle - body.spin * ticks_behind / world.rate
        art = sprite.art._replace(size=width, height=height)
        return sprite._replace(art=art, angle=angle if is_turned(world, sprite.entity, body) else None)
    # A figure is as tall as its box, though its arms may reach out of it.
    width = max(width, height) if isinstance(sprite.art.drawing, Drawing) else width
    art = sprite.art._replace(size=width, height=height, stands=True)
    return sprite._replace(art=art, y=sprite.y + halves(body)[1] - height / 2)


def over_footprint(sprites: list[Sprite]) -> Sprite:
    """One picture in place of one for each cell."""
    columns, rows = [sprite.x for sprite in sprites], [sprite.y for sprite in sprites]
    width, height = round(max(columns) - min(columns)) + 1, round(max(rows) - min(rows)) + 1
    art: Pose = sprites[0].art._replace(size=width, height=height)
    return sprites[0]._replace(x=min(columns) + (width - 1) / 2, y=min(rows) + (height - 1) / 2, art=art)
