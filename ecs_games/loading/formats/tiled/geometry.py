"""Where on the map a tile or an object lies, in pixels."""

import math
from typing import NamedTuple

from ecs_games.components import Cell
from ecs_games.loading.formats.tiled.opening import Object
from ecs_games.loading.formats.tiled.tilesets import FLIP_DIAGONAL, Tile


class Box(NamedTuple):
    """By its middle, about which it is turned clockwise."""

    x: float
    y: float
    width: float
    height: float
    degrees: float = 0

    def moved(self, dx: float, dy: float) -> "Box":
        return self._replace(x=self.x + dx, y=self.y + dy)


def size_of(tile: Tile) -> tuple[int, int]:
    parsed, details = tile.tileset.parsed, tile.details
    return details.width or parsed.tile_width, details.height or parsed.tile_height


def box_in_cell(tile: Tile, cell: tuple[int, int]) -> Box:
    """From the middle of its cell. As in Tiled, a large tile stands on the cell's bottom left corner."""
    parsed, size = tile.tileset.parsed, size_of(tile)
    width, height = (
        cell if parsed.tile_render_size == "grid" else size[::-1] if tile.flips & FLIP_DIAGONAL else size
    )
    return Box((width - cell[0]) / 2, (cell[1] - height) / 2, width, height).moved(
        *parsed.tile_offset or (0, 0)
    )


def box_of(thing: Object) -> Box:
    shape, tile = thing.shape, thing.tile
    width, height = shape.size if all(shape.size) or not tile else size_of(tile)
    dx, dy = width / 2, height / 2
    if points := getattr(shape, "points", None):
        xs, ys = zip(*points, strict=True)
        width, height, dx, dy = (
            max(xs) - min(xs),
            max(ys) - min(ys),
            (min(xs) + max(xs)) / 2,
            (min(ys) + max(ys)) / 2,
        )
    elif tile:
        alignment = tile.tileset.parsed.alignment
        held_by = "bottomleft" if alignment in (None, "unspecified") else str(alignment)
        dx *= ("left" in held_by) - ("right" in held_by)
        dy *= ("top" in held_by) - ("bottom" in held_by)
    cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
    x, y = shape.coordinates
    return Box(x + dx * cos - dy * sin, y + dx * sin + dy * cos, width, height, shape.rotation)


def cell_of(box: Box, cell: tuple[int, int], stands: bool) -> Cell:
    """The cell at its middle. A tall figure that `stands` is in the cell at its feet."""
    drop = max(box.height - cell[1], 0) / 2 if stands and not box.degrees else 0
    return math.floor(box.x / cell[0]), math.floor((box.y + drop) / cell[1])
