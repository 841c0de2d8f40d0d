"""Where on the map a tile or an object lies, in pixels."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ecs_games.components import Cell
from ecs_games.core import limits
from ecs_games.loading.formats.tiled.maps import Object
from ecs_games.loading.formats.tiled.tilesets import FLIP_DIAGONAL, Tile

PATCH = 5
"""Large scenery is cut into squares of this many cells on a side."""


class Box(NamedTuple):
    """A rectangle, given by its middle, about which it is turned clockwise."""

    x: float
    y: float
    width: float
    height: float
    degrees: float = 0

    def moved(self, dx: float, dy: float) -> "Box":
        return self._replace(x=self.x + dx, y=self.y + dy)

    @property
    def reach(self) -> tuple[float, float]:
        """How far it goes from its middle, across and down."""
        cos, sin = abs(math.cos(math.radians(self.degrees))), abs(math.sin(math.radians(self.degrees)))
        return (self.width * cos + self.height * sin) / 2, (self.width * sin + self.height * cos) / 2


def size_of(tile: Tile) -> tuple[int, int]:
    parsed, details = tile.tileset.parsed, tile.details
    return details.width or parsed.tile_width, details.height or parsed.tile_height


def box_in_cell(tile: Tile, cell: tuple[int, int]) -> Box:
    """From the middle of its cell. As in Tiled, a large tile stands on the cell's bottom left corner."""
    width, height = cell if tile.tileset.parsed.tile_render_size == "grid" else size_of(tile)
    picture = _picture_in(tile, width, height)
    if tile.flips & FLIP_DIAGONAL:
        width, height = height, width
        picture = picture._replace(width=picture.height, height=picture.width)
    return picture.moved((width - cell[0]) / 2, (cell[1] - height) / 2)


def _picture_in(tile: Tile, width: float, height: float) -> Box:
    """From the middle of a frame of this size. The tileset's offset is scaled with the picture."""
    parsed, (own_width, own_height) = tile.tileset.parsed, size_of(tile)
    across, down = width / own_width, height / own_height
    if parsed.fill_mode == "preserve-aspect-fit":
        across = down = min(across, down)
    dx, dy = parsed.tile_offset or (0, 0)
    return Box(dx * across, dy * down, own_width * across, own_height * down)


def box_of(obj: Object) -> Box:
    shape, tile = obj.shape, obj.tile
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
        picture = _picture_in(tile, width, height)
        dx, dy, width, height = dx + picture.x, dy + picture.y, picture.width, picture.height
    cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
    x, y = shape.coordinates
    return Box(x + dx * cos - dy * sin, y + dx * sin + dy * cos, width, height, shape.rotation)


def from_middle_of(at: Cell, box: Box, cell: tuple[int, int]) -> Box:
    return box._replace(
        x=round(box.x - (at[0] + 0.5) * cell[0], 1), y=round(box.y - (at[1] + 0.5) * cell[1], 1)
    )


def side_of(box: Box, cell: tuple[int, int]) -> int:
    """In cells, the square round a cell that holds a box which is counted from that cell's middle."""
    reach = max((abs(box.x) + box.reach[0]) / cell[0], (abs(box.y) + box.reach[1]) / cell[1], 0.5)
    return 1 + 2 * math.ceil(reach - 0.5 - 1e-6)


def cells_under(box: Box, cell: tuple[int, int], side: int) -> list[Cell]:
    """The cells that a box shows in, within a square of `side` cells. Both are relative to the middle cell."""

    def along(axis: int) -> range:
        first = math.floor((box[axis] - box.reach[axis]) / cell[axis] + 0.5 + 1e-6)
        last = math.ceil((box[axis] + box.reach[axis]) / cell[axis] - 0.5 - 1e-6)
        return range(max(first, -(side // 2)), min(last, side // 2) + 1)

    return list(product(along(0), along(1)))


def patches_under(box: Box, cell: tuple[int, int], board: tuple[int, int] | None) -> Iterator[Cell]:
    """The middles of the squares of `PATCH` cells that cover what shows of a box."""

    def along(axis: int) -> list[int]:
        first = math.floor((box[axis] - box.reach[axis]) / cell[axis] + 1e-6)
        last = math.ceil((box[axis] + box.reach[axis]) / cell[axis] - 1e-6) - 1
        first, last = (max(first, 0), min(last, board[axis] - 1)) if board else (first, last)
        # The squares overhang the box equally at both ends, so the middle of each is under it.
        spare = (first - last - 1) % PATCH
        return list(range(first - spare // 2 + PATCH // 2, last + 1, PATCH)[: limits.BOARD_SIDE])

    return ((x, y) for y, x in product(along(1), along(0)))


def cell_of(box: Box, cell: tuple[int, int], stands: bool) -> Cell:
    """The cell at its middle. A tall figure that `stands` is in the cell at its feet."""
    drop = max(box.height - cell[1], 0) / 2 if stands and not box.degrees else 0
    return math.floor(box.x / cell[0]), math.floor((box.y + drop) / cell[1])
