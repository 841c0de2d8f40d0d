"""Draw a Screen into an image, with no display."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from ecs_games.frontends.shared import seal
from ecs_games.frontends.shared.art.raster import picture_of, raster, raster_patches
from ecs_games.frontends.shared.art.sources import Source
from ecs_games.frontends.shared.dialogue import log_height
from ecs_games.frontends.shared.frame import BoardView, Clipped, Quad, Rect, corner_of_sprite
from ecs_games.frontends.shared.gauges import COLUMN_WIDTH, bar_height
from ecs_games.frontends.shared.layout import lay_out, unit_for
from ecs_games.frontends.shared.theme import THEMES, Theme
from ecs_games.scene.colors import WHITE, Rgb
from ecs_games.scene.scene import Scene
from ecs_games.shell.screen import Screen


def paint(screen: Screen, size: tuple[int, int], theme: Theme = THEMES["dark"]) -> Image.Image:
    image = Image.new("RGB", size, theme.page)
    for layer in lay_out(screen, *size, theme).layers:
        if isinstance(layer, BoardView):
            _paint_board(image, layer, theme.for_board(layer.scene.dark))
        elif isinstance(layer, Clipped):
            _paint_clipped(image, layer)
        else:
            for quad in layer:
                _paint_quad(image, quad)
    return image


def size_for(scene: Scene, longest: int) -> tuple[int, int]:
    """A size that fits the board and its HUD closely, with the board about `longest` on its longer side."""
    across, down = scene.shown.width, scene.shown.height + scene.headroom
    cell = min(max(longest // max(across, down), 1), 96 if scene.tabletop else 64)
    width, height = cell * across, cell * down
    unit = unit_for(longest, longest)
    height += log_height(scene.log, unit)
    if any(gauge.slots for gauge in scene.gauges):
        return width + (2 * COLUMN_WIDTH + 36) * unit, height + 29 * unit
    width = max(width, 200 * unit)
    return width + 16 * unit, height + 29 * unit + bar_height(scene.gauges, width, unit)


def png_of(screen: Screen) -> bytes:
    assert screen.scene is not None
    file = io.BytesIO()
    paint(screen, size_for(screen.scene, 760)).save(file, "PNG")
    return seal.PNG.add_to(file.getvalue())


def _paint_board(image: Image.Image, view: BoardView, theme: Theme) -> None:
    x, y, width, height = view.rect
    board = image.crop((x, y, x + width, y + height))
    dx, dy, shown = view.corner[0] - x, view.corner[1] - y, view.scene.shown
    if view.scene.patches:
        box = (shown.left, shown.top, shown.left + shown.width, shown.top + shown.height)
        picture = raster_patches(view.scene, theme).transform((width, height), Image.Transform.EXTENT, box)
        board.paste(picture, (0, 0), picture)
    for sprite in view.scene.sprites():
        picture = raster(sprite.art, max(int(view.cell), 1), theme)
        if sprite.angle:
            picture = picture.rotate(-sprite.angle, Image.Resampling.BILINEAR, expand=True)
        left, top = (corner_of_sprite(part, view.cell, picture.width) for part in (sprite.x, sprite.y))
        board.paste(picture, (left + dx, top + dy), picture)
    image.paste(board, (x, y))


def _paint_clipped(image: Image.Image, layer: Clipped) -> None:
    """Its quads seldom come twice at one size, so they are kept out of the cache."""
    area = layer.rect
    part = image.crop((area.x, area.y, area.right, area.bottom))
    for quad in layer.quads:
        rect = quad.rect._replace(x=quad.rect.x - area.x, y=quad.rect.y - area.y)
        if quad.source is None:
            ImageDraw.Draw(part).polygon(_corners(rect, quad.angle), quad.tint)
        else:
            part.paste(quad.tint, rect[:2], _mask(quad.picture).resize(rect[2:], Image.Resampling.NEAREST))
    image.paste(part, area[:2])


def _corners(rect: Rect, degrees: float) -> list[tuple[int, int]]:
    """The pixels in the corners of a turned rectangle."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    across, down = (rect.width - 1) / 2, (rect.height - 1) / 2
    x, y = rect.x + across, rect.y + down
    spokes = ((-across, -down), (across, -down), (across, down), (-across, down))
    return [
        (math.floor(x + dx * cos - dy * sin + 0.5), math.floor(y + dx * sin + dy * cos + 0.5))
        for dx, dy in spokes
    ]


@lru_cache(maxsize=256)
def _mask(source: Source) -> Image.Image:
    return picture_of(source).getchannel("A")


def _paint_quad(image: Image.Image, quad: Quad) -> None:
    picture = _stretched(quad.picture, quad.rect.width, quad.rect.height, quad.tint, quad.alpha)
    image.paste(picture, (quad.rect.x, quad.rect.y), picture)


@lru_cache(maxsize=512)
def _stretched(source: Source, width: int, height: int, tint: Rgb, alpha: int) -> Image.Image:
    picture = picture_of(source)
    if (tint, alpha) != (WHITE, 255):
        picture = ImageChops.multiply(picture, Image.new("RGBA", picture.size, (*tint, alpha)))
    return picture.resize((max(width, 1), max(height, 1)), Image.Resampling.NEAREST)
