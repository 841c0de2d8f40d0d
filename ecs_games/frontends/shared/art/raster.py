"""Pictures made with Pillow. They are shared, so do not draw on them."""

from PIL import Image

from ecs_games.frontends.shared.art.painter import Painter
from ecs_games.frontends.shared.art.pillow_easel import PillowEasel
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.scene import Scene

_painter = Painter(PillowEasel())
raster, picture_of = _painter.raster, _painter.picture_of


def raster_patches(scene: Scene, theme: Theme) -> Image.Image:
    """The scene's dense grids, a pixel to each cell."""
    image = Image.new("RGBA", (scene.width, scene.height))
    for x, y, stride, bits, color in scene.patches:
        rows = -(-bits.bit_length() // stride)
        mask = Image.frombytes("1", (stride, rows), bits.to_bytes(rows * stride // 8, "little"), "raw", "1;R")
        image.paste((*theme.color(color), 255), (x, y), mask)
    return image
