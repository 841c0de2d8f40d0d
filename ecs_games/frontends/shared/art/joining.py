"""Piece a tile together from five frames, a quarter at a time, to suit its neighbours."""

from collections.abc import Sequence

from PIL import Image

from ecs_games.scene.scene import NEIGHBOURS

ALONE, COLUMN, ROW, CROSSING, INSIDE = range(5)


def joined(frames: Sequence[Image.Image], joins: int) -> Image.Image:
    tile = frames[ALONE].copy()
    near = {way for bit, way in enumerate(NEIGHBOURS) if joins >> bit & 1}
    for dx, left, right in ((-1, 0, tile.width // 2), (1, tile.width // 2, tile.width)):
        for dy, top, bottom in ((-1, 0, tile.height // 2), (1, tile.height // 2, tile.height)):
            frame = INSIDE if (dx, dy) in near else COLUMN * ((0, dy) in near) + ROW * ((dx, 0) in near)
            tile.paste(frames[frame].crop((left, top, right, bottom)), (left, top))
    return tile
