"""The picture behind the board, which seems far away because it scrolls more slowly."""

from dataclasses import replace
from math import ceil

from ecs_games.components import Backdrop
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.scene.camera.view import View
from ecs_games.scene.canvas import Canvas


@system(Phase.RENDER, needs=Backdrop)
def draw_backdrop(world: World, canvas: Canvas) -> None:
    """Repeat the `backdrop` over all that is in view."""
    backdrop = world.resource(Backdrop)
    view = canvas.view or View(0, 0, world.board.width, world.board.height)
    look = replace(backdrop.look, size=ceil(backdrop.look.size_in_cells), layer=backdrop.look.layer or 0)
    for y in _tile_centres(view.top, view.height, look.size_in_cells, backdrop.scrolls):
        for x in _tile_centres(view.left, view.width, look.size_in_cells, backdrop.scrolls):
            canvas.sprite(x, y, look)


def _tile_centres(start: float, span: int, size: float, scrolls: float) -> list[float]:
    """Where the copies of the picture go along one axis, to cover a view that begins at `start`."""
    hidden = start * scrolls % size
    return [start - hidden + at * size + (size - 1) / 2 for at in range(ceil((hidden + span) / size))]
