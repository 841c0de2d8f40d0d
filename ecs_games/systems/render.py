"""Render: read the world, and give a Scene for any front end to show. It changes nothing."""

from ecs_games.components import Banner, Hud
from ecs_games.core.checks.read_only import read_only
from ecs_games.core.schedule.system import Phase, System
from ecs_games.core.world import World
from ecs_games.scene.animation.easing import Easing
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.camera.view import View
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.fog_of_war import darken
from ecs_games.scene.hud.dialogue import log_of, speech_of
from ecs_games.scene.hud.gauges import read_gauges
from ecs_games.scene.scene import Scene
from ecs_games.scene.scenery import is_tabletop
from ecs_games.scene.sprites import sprites_of


def _draw_looks(world: World, canvas: Canvas) -> None:
    """Draw each entity that has a `look`."""
    canvas.rows, lively = canvas.nearby()
    for entity in lively:
        canvas.sprites += sprites_of(canvas, entity)


draw_looks = System("render", _draw_looks, Phase.RENDER)


def render(
    world: World,
    seconds: float | None = None,
    high_score: int = 0,
    easing: Easing | None = None,
    tracker: Tracker | None = None,
) -> Scene:
    """Run the RENDER systems on a new canvas.

    `seconds` drives animations, and is by default the world's time. Without a `tracker` to remember
    the last frame, a camera is centred on whom it follows.
    """
    if easing:
        easing.begin_frame()
    canvas = Canvas(world, seconds, easing, (tracker or Tracker()).aim)
    for system in world.schedule.render_systems:
        with read_only(world, system):
            world.schedule.call(system, canvas)
    darken(world, canvas)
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
    )


def render_looks(world: World, seconds: float, view: View | None = None) -> Scene:
    """Only the entities, for a world that has not started and on which a game's own drawing may not count."""
    canvas = Canvas(world, seconds, aim=lambda _: view)
    draw_looks(world, canvas)
    return Scene(world.board.width, world.board.height, canvas.rows, tuple(canvas.sprites), view=view)
