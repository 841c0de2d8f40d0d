"""Drawing a frame: run the RENDER systems on a canvas, and gather what they drew into a Scene."""

from collections.abc import Callable, Iterable
from typing import Any

from ecs_games.components import Banner, Hud
from ecs_games.core.checks.read_only import read_only
from ecs_games.core.schedule.system import Phase, Renderer, System
from ecs_games.core.world import World
from ecs_games.scene.animation.easing import Easing
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.fog_of_war import darken
from ecs_games.scene.hud.dialogue import log_of, speech_of
from ecs_games.scene.hud.gauges import read_gauges
from ecs_games.scene.scene import Scene
from ecs_games.scene.scenery import is_tabletop


def draw_frame(
    world: World,
    seconds: float | None = None,
    high_score: int = 0,
    easing: Easing | None = None,
    tracker: Tracker | None = None,
    systems: Iterable[System] | None = None,
) -> Scene:
    """Run the world's RENDER systems, or else just these `systems`, on a new canvas.

    `seconds` drives animations, and is by default the world's time. Without a `tracker` to remember
    the last frame, a camera is centred on whom it follows.
    """
    if easing:
        easing.begin_frame()
    canvas = Canvas(world, seconds, easing, (tracker or Tracker()).aim)
    for system in world.schedule.render_systems if systems is None else systems:
        with read_only(world, system):
            world.schedule.call(system, canvas)
    dark = darken(world, canvas)
    banner, hud = world.resources.find(Banner), world.resources.find(Hud) or Hud()
    return Scene(
        world.board.width,
        world.board.height,
        canvas.rows,
        tuple(canvas.sprites),
        read_gauges(world, high_score),
        banner.text if banner and world.tick < banner.until else "",
        canvas.banner_row,
        hud.grid,
        tuple(canvas.patches),
        tuple(canvas.overlays),
        chequered=hud.chequered,
        tabletop=world.cache.get(is_tabletop),
        speech=speech_of(world),
        log=log_of(world),
        view=canvas.view,
        headroom=0 if canvas.view else canvas.headroom,
        dark=dark,
    )


def _draw_only(world: World, systems: Iterable[System]) -> Scene:
    return draw_frame(world, systems=systems)


renderer = Renderer("draw_only", _draw_only)


class MainRenderSystem(System):
    """A RENDER system like any other. Called with no canvas, it has all of them draw a frame."""

    def __call__(self, world: World, /, *arguments: Any, **options: Any) -> Any:
        if arguments and isinstance(arguments[0], Canvas):
            return self.function(world, *arguments)
        return draw_frame(world, *arguments, **options)


def main_render_system(function: Callable[[World, Canvas], None]) -> MainRenderSystem:
    """As `@system(Phase.RENDER)`, and `render(world)` then gives a Scene."""
    return MainRenderSystem(function.__name__, function, Phase.RENDER)
