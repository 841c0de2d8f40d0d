"""How a body is drawn: as large as its box, turned by its angle, or standing on its feet."""

from ecs_games.board.angles import sign
from ecs_games.board.bodies.geometry import half_size
from ecs_games.components import UP, Body, Direction, Drawing, Look, Thruster, Tumbling, Velocity
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.hooks import SpriteStyle
from ecs_games.scene.poses import pose_of
from ecs_games.scene.scene import Sprite

_STEPS_IN_A_CELL = 40
"""Each size is a picture of its own, so a body that swells goes by small steps."""


@SpriteStyle.on(Body)
def style_body(canvas: Canvas, entity: int, look: Look, sprites: list[Sprite]) -> list[Sprite]:
    world, sprite, body = canvas.world, sprites[0], canvas.world.get(entity, Body)
    way = _facing(world, entity, body)
    if way and not (world.has(entity, Tumbling) or canvas.placement(entity).facing):
        sprite = sprite._replace(art=sprite.art._replace(facing=pose_of(world, look, way).facing))
    return [_fit_to_box(world, sprite, body, look, canvas.ticks_behind)]


def _is_turned(world: World, entity: int, body: Body) -> bool:
    """Under gravity an angle alone only aims its `launch`, and it stays upright."""
    return world.has(entity, Thruster) or bool(body.spin or (body.angle and not body.gravity))


def _facing(world: World, entity: int, body: Body) -> Direction | None:
    """One that its angle will turn is painted facing up. One seen from the side faces only left or right."""
    if _is_turned(world, entity, body):
        return UP
    if body.gravity:
        velocity = world.find(entity, Velocity) or Velocity()
        return velocity.last[0] or velocity.heading[0] or sign(body.vx), 0
    return None


def _fit_to_box(world: World, sprite: Sprite, body: Body, look: Look, ticks_behind: float) -> Sprite:
    width = height = look.size_in_cells
    if look.size is None:
        width, height = (
            max(round(2 * half * _STEPS_IN_A_CELL), 1) / _STEPS_IN_A_CELL for half in half_size(body)
        )
    if _is_turned(world, sprite.entity, body):
        angle = look.angle + body.angle - body.spin * ticks_behind / world.rate
        return sprite._replace(art=sprite.art._replace(size=width, height=height), angle=angle)
    if not body.gravity:
        return sprite._replace(art=sprite.art._replace(size=width, height=height))
    # A figure is as tall as its box, though its arms may reach out of it.
    width = max(width, height) if isinstance(sprite.art.drawing, Drawing) else width
    art = sprite.art._replace(size=width, height=height, stands=True)
    return sprite._replace(art=art, y=sprite.y + half_size(body)[1] - height / 2)
