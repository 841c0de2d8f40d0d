"""Bars: draw one over each entity that has a `bar`."""

from ecs_games.components import Bar, Hidden, Position
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.hud.bars import NOTCHES, filled, measure, overhead_bar
from ecs_games.scene.scene import Pose, Sprite

_TOP_LAYER = 9
_ROOM_ABOVE = 0.2
"""A bar is drawn this far above its cell. In the top row it is lowered, to stay on the board."""


@system(Phase.RENDER, needs=Bar)
def draw_overhead_bars(world: World, canvas: Canvas) -> None:
    """Draw each `bar` over its entity."""
    for entity, position, bar in world.query(Position, Bar, without=Hidden):
        if canvas.view and not canvas.view.shows(*position.cell):
            continue
        notches = filled(*measure(world, bar, entity), NOTCHES)
        if bar.always or notches < NOTCHES:
            pose = Pose.of(overhead_bar, bar.color, frame=notches)
            x, y = canvas.where(entity)
            canvas.sprites.append(Sprite(x, max(y, _ROOM_ABOVE), _TOP_LAYER, pose, cell=position.cell))
