"""Live cells are drawn as patches of bits, and not as sprites."""

from ecs_games.components import Automaton, Look, Position
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.scene.camera.view import Area
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.scene import Patch
from ecs_games.systems.life.bitboards import layout_of


@system(Phase.RENDER, needs=Automaton)
def draw_cells(world: World, canvas: Canvas) -> None:
    """Draw each automaton's live cells."""
    canvas.patches += patches(world, Area(0, 0, world.board.width, world.board.height))


def patches(world: World, view: Area) -> tuple[Patch, ...]:
    """The parts of the dense grids that are in view, counted from its corner."""
    found = []
    for _, origin, automaton in world.query(Position, Automaton):
        width, height, stride = layout_of(automaton)[:3]
        color = (world.kinds[automaton.of].find(Look) or Look()).color
        for (across, down), bits in automaton.tiles.items():
            x, y = origin.x + across * width - view.left, origin.y + down * height - view.top
            if -width < x < view.width and -height < y < view.height:
                found.append(Patch(x - 1, y - 1, stride, bits, color))
    return tuple(found)
