"""What the editor draws over a level: problems, the selection, the mirror's axes, rooms and scroll bars."""

from ecs_games.components import Camera, Cell
from ecs_games.loading.problems import Problem
from ecs_games.scene.camera.view import Area, View
from ecs_games.scene.scene import Segment
from ecs_games.shell.problem_display import marks_for
from ecs_games.shell.screen import Mark


def marks(problems: list[Problem], selection: Area | None, shown: Area, cursor: Cell) -> tuple[Mark, ...]:
    part = selection and selection.within(shown)
    return (
        *(Mark(cell, "sky", "fill") for cell in (part.cells() if part else ())),
        *(each for each in marks_for(problems) if shown.holds(each.cell)),
        Mark(cursor, "white"),
    )


def outline(area: Area | None) -> list[Segment]:
    if area is None:
        return []
    left, top, right, bottom = area.left, area.top, area.left + area.width, area.top + area.height
    return [
        *(Segment(left, y, right, y, "white", 0.12) for y in (top, bottom)),
        *(Segment(x, top, x, bottom, "white", 0.12) for x in (left, right)),
    ]


def axes(size: tuple[int, int], left_right: bool, up_down: bool) -> list[Segment]:
    width, height = size
    across = Segment(0, height / 2, width, height / 2, "teal", 0.08)
    down = Segment(width / 2, 0, width / 2, height, "teal", 0.08)
    return [down] * left_right + [across] * up_down


def scroll_bars(size: tuple[int, int], view: View | None) -> list[Segment]:
    """Along the bottom and the right of the view, they show what part of the level it is."""
    if view is None:
        return []
    (left, top, across, down), (width, height) = view, size
    x, y = left + across * left / width, top + down * top / height
    right, bottom = left + across - 0.1, top + down - 0.1
    bars = []
    if across < width:
        bars.append(Segment(x, bottom, x + across * across / width, bottom, "sky", 0.2))
    if down < height:
        bars.append(Segment(right, y, right, y + down * down / height, "sky", 0.2))
    return bars


def room_borders(size: tuple[int, int], camera: Camera | None) -> list[Segment]:
    if not (camera and camera.rooms and camera.size):
        return []
    (width, height), (across, down) = size, camera.size
    return [
        *(Segment(x, 0, x, height, "gold", 0.08) for x in range(across, width, across)),
        *(Segment(0, y, width, y, "gold", 0.08) for y in range(down, height, down)),
    ]
