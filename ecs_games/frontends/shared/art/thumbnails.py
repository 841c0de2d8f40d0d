"""A game's cover as one small picture."""

import math
from collections.abc import Callable
from contextlib import suppress

from ecs_games.frontends.shared.art.easel import Easel, Picture
from ecs_games.frontends.shared.art.sources import Thumbnail
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.camera.view import clamp
from ecs_games.scene.colors import WHITE
from ecs_games.scene.scene import Circle, Pose, Rectangle, Segment

_FINE_CELL = 20
"""Smaller cells are drawn at this size and then shrunk, since thin lines would drop out."""


def thumbnail(
    easel: Easel[Picture], source: Thumbnail, raster: Callable[[Pose, int, Theme], Picture]
) -> Picture:
    cover, width, height, theme = source
    scale = min(width / cover.focus.width, height / cover.focus.height)
    cell, across, down = max(math.ceil(scale), _FINE_CELL), width / scale, height / scale
    left = _start(cover.focus.left + cover.focus.width / 2, across, cover.bounds.left, cover.bounds.width)
    top = _start(cover.focus.top + cover.focus.height / 2, down, cover.bounds.top, cover.bounds.height)
    if cover.printed:
        picture = easel.from_png(cover.printed[theme.is_light])
        cell = picture.width // cover.bounds.width
        x, y = round((left - cover.bounds.left) * cell), round((top - cover.bounds.top) * cell)
        part = easel.cropped(picture, (x, y, x + round(across * cell), y + round(down * cell)))
        return easel.resized(part, width, height, smooth=True)
    dx, dy, parts = round(left * cell), round(top * cell), []
    for sprite in cover.sprites:
        reach = max(sprite.art.size, sprite.art.height) + 1
        if -reach < sprite.x - left < across + reach and -reach < sprite.y - top < down + reach:
            # A game's own shape may raise. That is shown when the game is, and must not stop the whole menu.
            with suppress(Exception):
                picture = raster(sprite.art, cell, theme)
                inset = (cell - picture.width) // 2
                parts.append(
                    (picture, round(sprite.x * cell) + inset - dx, round(sprite.y * cell) + inset - dy)
                )
    if cover.overlays:
        parts.append((_overlays(easel, source, (left, top), max(across, down), cell), 0, 0))
    whole = easel.collage(max(round(across * cell), 1), max(round(down * cell), 1), parts)
    return easel.resized(whole, width, height, smooth=True)


def _start(middle: float, size: float, first: float, span: int) -> float:
    """As near to centred as keeps the picture on the board."""
    return first + (span - size) / 2 if size >= span else clamp(middle - size / 2, first, first + span - size)


def _overlays(
    easel: Easel[Picture], source: Thumbnail, corner: tuple[float, float], cells: float, cell: int
) -> Picture:
    """Their words would be too small to read, and are left out."""
    pen = easel.pen(round(cells * cell), WHITE, source.theme)

    def at(x: float, y: float) -> tuple[float, float]:
        return clamp((x - corner[0]) / cells - 0.5, -9, 9), clamp((y - corner[1]) / cells - 0.5, -9, 9)

    for overlay in source.cover.overlays:
        ink = source.theme.color(overlay.color)
        match overlay:
            case Rectangle(x, y, width, height) if min(width, height) > 0:
                pen.box(*at(x, y), *at(x + width, y + height), ink)
            case Segment(x1, y1, x2, y2, _, width) if width > 0:
                pen.stroke([at(x1, y1), at(x2, y2)], min(width / cells, 1), ink)
            case Circle(x, y, radius) if radius > 0:
                pen.disc(*at(x, y), min(radius / cells, 9), ink)
    return pen.finish()
