"""Render: read the world, and give a Scene for any front end to show. It changes nothing."""

from ecs_games.components import Banner, Hud
from ecs_games.core.read_only import read_only
from ecs_games.core.system import Phase, System
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.easing import Easing
from ecs_games.scene.gauges import read_gauges
from ecs_games.scene.scene import Scene
from ecs_games.scene.scenery import is_tabletop, scenery_of
from ecs_games.scene.sprites import sprites_of


def _draw_looks(world: World, canvas: Canvas) -> None:
    """Draw each entity that has a `look`."""
    scenery = scenery_of(world)
    canvas.rows = scenery.rows
    for entity in sorted(scenery.lively):
        canvas.sprites += sprites_of(canvas, entity)


draw_looks = System("render", _draw_looks, Phase.RENDER)


def render(
    world: World, seconds: float | None = None, high_score: int = 0, easing: Easing | None = None
) -> Scene:
    """Run the RENDER systems on a new canvas.

    `seconds` drives animations, and is by default the world's time.
    """
    if easing:
        easing.begin_frame()
    canvas = Canvas(world, seconds, easing)
    for system in world.render_systems:
        with read_only(world, system):
            world.call(system, canvas)
    banner, hud = world.find_resource(Banner), world.find_resource(Hud) or Hud()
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
        tabletop=world.kept(is_tabletop),
    )


def render_looks(world: World, seconds: float) -> Scene:
    """Only the entities, for a world that has not started and on which a game's own drawing may not count."""
    canvas = Canvas(world, seconds)
    draw_looks(world, canvas)
    return Scene(world.board.width, world.board.height, canvas.rows, tuple(canvas.sprites))
