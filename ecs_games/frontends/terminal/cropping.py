"""A terminal scrolls by whole cells, so what is in view can be laid out as a small board of its own."""

from dataclasses import replace

from ecs_games.scene.camera.view import View
from ecs_games.shell.screen import Screen


def cropped(screen: Screen) -> Screen:
    """Everything is counted from the view's corner, but for overlays, which go by the scene's `origin`."""
    scene = screen.scene
    if scene is None or scene.view is None:
        return screen
    left, top, row = round(scene.view.left), round(scene.view.top), scene.row_of_banner
    view = View(0, 0, *scene.view[2:])
    sprites = (
        each._replace(
            x=each.x - left, y=each.y - top, cell=each.cell and (each.cell[0] - left, each.cell[1] - top)
        )
        for each in scene.sprites()
    )
    popups = (each._replace(x=each.x - left, y=each.y - top) for each in screen.popups)
    part = replace(
        scene,
        width=view.width,
        height=view.height,
        rows=(),
        moving=tuple(sprites),
        patches=tuple(each._replace(x=each.x - left, y=each.y - top) for each in scene.patches),
        banner_row=None if row is None else row - top,
        origin=(left, top),
        view=view,
    )
    return replace(
        screen,
        scene=part,
        marks=tuple(each._replace(cell=(each.cell[0] - left, each.cell[1] - top)) for each in screen.marks),
        popups=tuple(each for each in popups if view.shows(each.x, round(each.y))),
    )
