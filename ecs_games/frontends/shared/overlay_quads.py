"""Lay out overlays in pixels. Their sizes change with every frame, so they stretch a fixed set of pictures."""

import math

from ecs_games.frontends.shared.art.font import ADVANCE, HEIGHT
from ecs_games.frontends.shared.art.sources import Disc
from ecs_games.frontends.shared.columns import spread
from ecs_games.frontends.shared.frame import BoardView, Clipped, Quad, Rect, letter, text_width
from ecs_games.frontends.shared.overlays import OVERHANG, drawable
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import Rgb
from ecs_games.scene.scene import Circle, Label, Rectangle, Segment

_DISCS = (*range(1, 12), *range(12, 33, 4), 64, 128, 256, 512)
"""The diameters that have a picture. A circle shrinks the next that is as large."""


def lay_out_overlays(view: BoardView, theme: Theme) -> Clipped:
    area = view.rect if view.scene.view else view.rect.grown(math.ceil(OVERHANG * view.cell))
    quads: list[Quad] = []
    for overlay in drawable(view.scene):
        color = theme.color(overlay.color)
        match overlay:
            case Rectangle():
                quads += _rectangle(overlay, view, area, color)
            case Segment():
                quads += _segment(overlay, view, area, color)
            case Circle():
                quads += _circle(overlay, view, area, color)
            case Label():
                quads += _label(overlay, view, area, color)
    return Clipped(area, quads)


def _solid(rect: Rect, area: Rect, color: Rgb) -> list[Quad]:
    part = rect.within(area)
    return [Quad(None, part, color)] if part else []


def _pixels(cells: float, view: BoardView) -> int:
    """However thin a thing is, it shows."""
    return max(round(cells * view.cell), 1)


def _rectangle(rectangle: Rectangle, view: BoardView, area: Rect, color: Rgb) -> list[Quad]:
    # Rounded as a sprite's corner is, and the size apart from it, so that a moving bar does not shimmer.
    left, top = (math.floor(part + 0.5) for part in view.pixel(rectangle.left, rectangle.top))
    return _solid(Rect(left, top, _pixels(rectangle.width, view), _pixels(rectangle.height, view)), area, color)


def _segment(segment: Segment, view: BoardView, area: Rect, color: Rgb) -> list[Quad]:
    """It is measured along and across itself, and cut down to what could reach the area."""
    (x, y), dx, dy = view.pixel(segment.x1, segment.y1), segment.x2 - segment.x1, segment.y2 - segment.y1
    angle, length = math.atan2(dy, dx), math.hypot(dx, dy) * view.cell
    cos, sin, half = math.cos(angle), math.sin(angle), _pixels(segment.width, view) / 2
    to_x, to_y = area.x + area.width / 2 - x, area.y + area.height / 2 - y
    along, across, reach = to_x * cos + to_y * sin, to_y * cos - to_x * sin, math.hypot(*area[2:]) / 2
    start, end = max(0, along - reach), min(length, along + reach)
    near, far = max(-half, across - reach), min(half, across + reach)
    if start >= end or near >= far:
        return []
    along, across = (start + end) / 2, (near + far) / 2
    x, y = x + along * cos - across * sin, y + along * sin + across * cos
    width, height = max(round(end - start), 1), max(round(far - near), 1)
    rect = Rect(round(x - width / 2), round(y - height / 2), width, height)
    return [Quad(None, rect, color, angle=math.degrees(angle))]


def _circle(circle: Circle, view: BoardView, area: Rect, color: Rgb) -> list[Quad]:
    (x, y), side = view.pixel(circle.x, circle.y), _pixels(2 * circle.radius, view)
    rect = Rect(math.floor(x - side / 2 + 0.5), math.floor(y - side / 2 + 0.5), side, side)
    part = rect.within(area)
    if part is None:
        return []
    if side <= _DISCS[-1]:
        return [Quad(Disc(next(each for each in _DISCS if each >= side)), rect, color)]
    quads = []
    for row in range(part.y, part.bottom):
        half = math.sqrt(max((side / 2) ** 2 - (row + 0.5 - y) ** 2, 0))
        quads += _solid(Rect(round(x - half), row, round(2 * half), 1), area, color)
    return quads


def _label(label: Label, view: BoardView, area: Rect, color: Rgb) -> list[Quad]:
    (x, y), scale = view.pixel(label.x, label.y), _pixels(label.size / HEIGHT, view)
    scale = min(scale, max(area.height // HEIGHT, 1))
    left, top = round(x - text_width(label.text, scale) / 2), round(y - HEIGHT * scale / 2)
    step, words = ADVANCE * scale, spread(label.text)
    in_view = range(max((area.x - left) // step, 0), min((area.right - left) // step + 1, len(words)))
    letters = (letter(words[at], left + at * step, top, scale, color) for at in in_view)
    return [each for each in letters if each.source != " " and each.rect.within(area)]
