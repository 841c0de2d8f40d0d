"""Render: turn each entity's Look into sprites, for any front end to show.

It reads Position, Look and Hidden, and also Looks, Velocity and Collider for state, facing and size. It writes
only to the canvas, and runs once for each frame and not for each tick.
"""

from ecs_games.components import Hidden, Position
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.frame import main_render_system
from ecs_games.scene.poses import look_of
from ecs_games.scene.sprites import sprites_of


@main_render_system
def render(world: World, canvas: Canvas) -> None:
    """Draw each entity that has a `look`."""
    # The sprites of walls and pellets are kept from frame to frame. Only the rest are made afresh.
    canvas.rows, moving = canvas.nearby()
    for entity, _ in world.query(Position, without=Hidden, among=moving):
        # This is its Look, unless it has another for the state that it is in, as a frightened ghost has.
        look, since = look_of(world, entity)
        if look is not None:
            canvas.sprites += sprites_of(canvas, entity, look, since)
