"""The pictures on buttons."""

from collections.abc import Sequence
from functools import cache

from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.pen import Pen, Point
from ecs_games.scene.shapes.shape import Shape

# An icon is polylines on a square of 10 by 10, with | between them. One that ends in * is filled.
_ICONS = {
    "play": "2,0.5 9.5,5 2,9.5 *",
    "save": "1,1 7,1 9,3 9,9 1,9 1,1 | 3,1 6.5,1 6.5,4 3,4 * | 3,6 7,6 7,9 3,9 *",
    "close": "2,2 8,8 | 8,2 2,8",
    "undo": "3,4 7,4 8.5,5 9,6.5 8.5,8 7,9 4,9 | 4,1 0.5,4 4,7 *",
    "draw": "7.5,0.5 9.5,2.5 4,8 2,6 * | 1.5,6.7 3.3,8.5 0.4,9.6 *",
    "erase": "6,1 9.3,4.3 4.6,9 2.6,9 0.7,6.6 6,1 | 6,1 9.3,4.3 6.3,7.3 3,4 *",
    "line": "1,9 9,1",
    "box": "1,2 9,2 9,8 1,8 1,2",
    "block": "0.5,1.5 9.5,1.5 9.5,8.5 0.5,8.5 *",
    "fill": "4,1 7.5,5 4,9 0.7,5.5 4.5,1.5 | 0.7,5.3 7.5,5.3 4,9 * | 9,6 10,8.5 9,9.6 8,8.5 *",
    "spread": " | ".join(
        f"{x},{y} {x + 0.3},{y} {x + 0.3},{y + 0.3} {x},{y + 0.3}"
        for x in (1.3, 4.8, 8.3)
        for y in (1.3, 4.8, 8.3)
    ),
    "pick": "1,9 6,4 | 4.5,2.5 7.5,5.5 | 5,3 8,0.3 9.7,2 7,5 *",
    "select": "1,3.3 1,1 3.3,1 | 6.7,1 9,1 9,3.3 | 9,6.7 9,9 6.7,9 | 3.3,9 1,9 1,6.7",
    "cut": "2,0.7 6.5,7 8.7,7 8.7,9.2 6.5,9.2 6.5,7 | 8,0.7 3.5,7 1.3,7 1.3,9.2 3.5,9.2 3.5,7",
    "copy": "1,6.5 1,1 6.5,1 | 3,3 9.5,3 9.5,9.5 3,9.5 *",
    "paste": "1.5,2 8.5,2 8.5,9.3 1.5,9.3 1.5,2 | 3.3,0.3 6.7,0.3 6.7,3.5 3.3,3.5 * | 3.8,6 6.2,6",
    "mirror": "5,0.6 5,9.4 | 3.5,2 3.5,8 0,8 * | 6.5,2 6.5,8 10,8 *",
    "pan": "2,5 8,5 | 5,2 5,8 | 2,3 0,5 2,7 * | 8,3 10,5 8,7 * | 3,2 5,0 7,2 * | 3,8 5,10 7,8 *",
    "zoom": "4,1 6.1,1.9 7,4 6.1,6.1 4,7 1.9,6.1 1,4 1.9,1.9 4,1 | 6.3,6.3 9.2,9.2",
    "wider": "1,5 9,5 | 3,2 0,5 3,8 * | 7,2 10,5 7,8 *",
    "narrower": "0.5,5 2,5 | 8,5 9.5,5 | 1.5,2 4.5,5 1.5,8 * | 8.5,2 5.5,5 8.5,8 *",
    "generate": "1,9 5,5 | 6.5,0 7.5,2.5 10,3.5 7.5,4.5 6.5,7 5.5,4.5 3,3.5 5.5,2.5 *",
    "back": "6.5,1.5 3,5 6.5,8.5",
    "restart": "8.8,6.2 7.6,8.2 5,9.2 2.2,8 1,5.2 2.2,2.4 5,1.2 7.4,2.2 | 9.8,0.4 9.8,4.6 5.6,4.6 *",
    "levels": " | ".join(
        f"{x},{y} {x + 4},{y} {x + 4},{y + 4} {x},{y + 4} *" for x in (0.4, 5.6) for y in (0.4, 5.6)
    ),
    "keys": "3.6,1.4 6.4,1.4 6.4,4.4 3.6,4.4 * | "
    + " | ".join(f"{x},5.2 {x + 2.8},5.2 {x + 2.8},8.2 {x},8.2 *" for x in (0, 3.6, 7.2)),
    "settings": "0.7,2.7 9.3,2.7 | 0.7,7.3 9.3,7.3 | 2,0.7 4.4,0.7 4.4,4.7 2,4.7 * "
    "| 5.6,5.3 8,5.3 8,9.3 5.6,9.3 *",
    "leave": "4,1 1,1 1,9 4,9 | 4,5 7,5 | 6.5,1.8 10,5 6.5,8.2 *",
    "cup": "2.2,0.5 7.8,0.5 7.4,4.6 5,6.6 2.6,4.6 * | 2,1.6 0.6,1.6 1,3.6 3,4.6 "
    "| 8,1.6 9.4,1.6 9,3.6 7,4.6 | 5,6 5,9 | 2.8,9 7.2,9",
    "pause": "1.5,1 4,1 4,9 1.5,9 * | 6,1 8.5,1 8.5,9 6,9 *",
    "menu": "1,2 9,2 | 1,5 9,5 | 1,8 9,8",
    "right": "2.5,1 9,5 2.5,9 *",
    "left": "7.5,1 1,5 7.5,9 *",
    "forward": "0.5,1.5 5,5 0.5,8.5 * | 5,1.5 9.5,5 5,8.5 *",
    "step": "1,1 7,5 1,9 * | 8.5,1.5 8.5,8.5",
    "hint": "3.7,7 2.2,4.8 2.2,2.6 3.8,0.9 6.2,0.9 7.8,2.6 7.8,4.8 6.3,7 3.7,7 | 4,9.2 6,9.2",
    "action": "5,0.6 9.4,5 5,9.4 0.6,5 *",
    "fire": "5,0 6.2,3.8 10,5 6.2,6.2 5,10 3.8,6.2 0,5 3.8,3.8 *",
    "thrust": "5,0 8.5,6.5 5,5.3 1.5,6.5 * | 5,7.3 5,9.4 | 3,8 3,8.8 | 7,8 7,8.8",
    "both": "5,1 5,9 | 1,5 9,5",
    "jump": "5,0 9,4.2 1,4.2 * | 5,4 5,6.8 | 1,9.3 9,9.3",
    "hard drop": "5,7.8 9,3.6 1,3.6 * | 5,0.6 5,4 | 1,9.3 9,9.3",
    "hold": "1,3 7,3 | 6.5,0.5 9.8,3 6.5,5.5 * | 3,7.3 9,7.3 | 3.5,4.8 0.2,7.3 3.5,9.8 *",
    "wait": "2,0.8 8,0.8 2,9.2 8,9.2 2,0.8 | 5,6 7.5,9 2.5,9 *",
    "solve": "1,5.5 4,8.5 9,1.5",
}
_ICONS |= {"rotate": _ICONS["restart"], "serve": _ICONS["jump"]}
_TURNED = {"taller": "wider", "shorter": "narrower", "up": "left", "down": "right"}
_FLIPPED = {"redo": "undo", "rewind": "forward", "rotate back": "rotate"}
_COLORS = {"play": "green", "erase": "gray"}


def _points(name: str, words: Sequence[str]) -> list[Point]:
    points = [(float(x) / 10 - 0.5, float(y) / 10 - 0.5) for x, y in (word.split(",") for word in words)]
    return [(y, x) if name in _TURNED else (-x, y) if name in _FLIPPED else (x, y) for x, y in points]


def _paint(pen: Pen, pose: Pose) -> None:
    name = pose.shape.removeprefix("icon_")
    for part in _ICONS[(_TURNED | _FLIPPED).get(name, name)].split("|"):
        points = _points(name, part.replace("*", "").split())
        if "*" in part:
            pen.polygon(points, pen.color)
        else:
            pen.stroke(points, 0.12, pen.color)


def has_icon(name: str) -> bool:
    return name in _ICONS or name in _TURNED or name in _FLIPPED


@cache
def icon(name: str) -> Pose:
    return Pose.of(Shape(f"icon_{name}", _paint, glyph=""), _COLORS.get(name, "silver"))
