"""Cut tiles out of their images, and make of each a drawing that is centred on its cell."""

import colorsys
import hashlib
import io
import math
import warnings
from pathlib import Path

from PIL import Image, ImageChops

from ecs_games.components import Drawing, Look
from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.tiled.geometry import Box, side_of, size_of
from ecs_games.loading.formats.tiled.maps import NO_TINT, Tint
from ecs_games.loading.formats.tiled.tilesets import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN, Tile, Tileset
from ecs_games.loading.problems import fault

_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP"]
_FLIPS = {
    FLIP_DIAGONAL: Image.Transpose.TRANSPOSE,
    FLIP_ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
    FLIP_DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
}
_GOLDEN_RATIO = 0.618
"""Hues this far apart stay distinct, however many there are."""
_MOST_FRAMES, _MOST_CELLS, _MOST_PIXELS = 64, 17, 1024


class Art:
    def __init__(self, file: LevelFile, cell: tuple[int, int]) -> None:
        self._file, self._cell = file, cell
        self._images: dict[tuple[str, object], Image.Image | None] = {}
        self._looks: dict[object, Look | None] = {}
        self._frames: dict[tuple[Tile, Tint], list[Image.Image]] = {}
        self._pixels = 0
        self.drawings: dict[str, Drawing] = {}

    def look(self, tile: Tile, box: Box, tint: Tint, kind: str = "", cells: int = 0) -> Look | None:
        """`box` is counted from the middle of the cell, and `cells` is the side of the part that is wanted.

        A terminal shows the start of the `kind`'s name. Scenery with nothing to show has no look.
        """
        if (key := (tile, box, tint, kind, cells)) not in self._looks:
            self._looks[key] = self._draw(
                tile, box, tint, kind, cells or min(side_of(box, self._cell), _MOST_CELLS)
            )
        return self._looks[key]

    def _draw(self, tile: Tile, box: Box, tint: Tint, kind: str, cells: int) -> Look | None:
        animation = (tile.details.animation or [])[:_MOST_FRAMES]
        tiles = [tile._replace(number=frame.tile_id) for frame in animation] or [tile]
        if (tile, tint) not in self._frames:
            self._frames[tile, tint] = [_tinted(image, tint) for each in tiles if (image := self._cut(each))]
        cut = self._frames[tile, tint]
        if not cut:
            self._spend(_MOST_PIXELS)
            return Look("block" if kind else "tile", _stand_in_color(tile, is_kind=bool(kind)))
        # A tile that is shrunk on the map keeps its detail.
        detail = max(round(cut[0].width / max(box.width, 1)), 1)
        side = cells * min(max(self._cell) * detail, _MOST_PIXELS // cells)
        self._spend(side * side * len(cut))
        strip = Image.new("RGBA", (side * len(cut), side))
        for at, frame in enumerate(cut):
            strip.paste(self._on_a_square(frame, box, cells, side), (at * side, 0))
        if not (kind or strip.getbbox()):
            return None
        strip.save(png := io.BytesIO(), "PNG", compress_level=1)
        rate = 1000 * len(animation) / max(sum(frame.duration for frame in animation), 1)
        # The name follows from the picture, so that all the maps of a game can share one gallery.
        name = f"tile {hashlib.blake2b(png.getvalue(), digest_size=6).hexdigest()} {rate:g}/{kind}"
        edge = side // cells * (cells // 2)
        middle = strip.crop((edge, edge, side - edge, side - edge))
        *color, cover = middle.resize((1, 1), Image.Resampling.BOX).tobytes()
        # One pixel of its mean colour is what a terminal shows. Thin scenery must not blot out what is there.
        pixel = "a" if kind or cover > 127 else "."
        colors = {"a": "#{:02x}{:02x}{:02x}".format(*color)}
        self.drawings[name] = Drawing(len(cut), rate, None, ((pixel,),), colors, png.getvalue())
        if len(self.drawings) > limits.MAP_PICTURES:
            message = (
                f"this map is over the limit of {limits.MAP_PICTURES:,} pictures; use fewer different tiles"
            )
            raise self._file.fault(message, code="over-limit")
        return Look(name) if cells == 1 else Look(name, size=cells)

    def _on_a_square(self, image: Image.Image, box: Box, cells: int, side: int) -> Image.Image:
        """Pillow asks where in the image each pixel of the square comes from."""
        cos, sin = math.cos(math.radians(box.degrees)), math.sin(math.radians(box.degrees))
        across, down = (cells * pixels / side for pixels in self._cell)
        left, top = -side / 2 * across - box.x, -side / 2 * down - box.y
        wide, tall = image.width / max(box.width, 0.01), image.height / max(box.height, 0.01)
        x = wide * cos * across, wide * sin * down, wide * (cos * left + sin * top) + image.width / 2
        y = -tall * sin * across, tall * cos * down, tall * (cos * top - sin * left) + image.height / 2
        return image.transform((side, side), Image.Transform.AFFINE, (*x, *y))

    def _spend(self, pixels: int) -> None:
        self._pixels += pixels
        if self._pixels > limits.MAP_PIXELS:
            message = f"this map's art is over the limit of {limits.MAP_PIXELS:,} pixels; use smaller tiles"
            raise self._file.fault(message, code="over-limit")

    def _cut(self, tile: Tile) -> Image.Image | None:
        parsed, details = tile.tileset.parsed, tile.details
        source = details.image or parsed.image
        if source is None:
            return self._missing(tile)
        if (sheet := self.image(tile.tileset, source)) is None:
            return None
        (width, height), left, top = size_of(tile), details.x or 0, details.y or 0
        if details.image:
            width, height = details.width or sheet.width, details.height or sheet.height
        else:
            columns = max((sheet.width - parsed.margin + parsed.spacing) // (width + parsed.spacing), 1)
            row, column = divmod(tile.number, columns)
            left = parsed.margin + column * (width + parsed.spacing)
            top = parsed.margin + row * (height + parsed.spacing)
        if not (0 <= left < left + width <= sheet.width and 0 <= top < top + height <= sheet.height):
            return self._missing(tile)
        self._spend(width * height)
        image = sheet.crop((left, top, left + width, top + height))
        for flag, flip in _FLIPS.items():
            image = image.transpose(flip) if tile.flips & flag else image
        return image

    def _missing(self, tile: Tile) -> Image.Image | None:
        name = tile.tileset.parsed.name
        message = f"the map uses tiles that the tileset {quoted(name)} does not have; they are drawn plain"
        self._file.warn(message, tile.tileset.document.spot("name", name), "no-file")
        return None

    def image(self, tileset: Tileset, source: Path) -> Image.Image | None:
        path, clear = tileset.document.path_of(source.as_posix()), tileset.parsed.transparent_color
        if (path, clear) not in self._images:
            is_json = isinstance(tileset.document.root, dict)
            spot = tileset.document.spot("image" if is_json else "source", source.as_posix())
            content, image = self._file.beside.read(path, spot), None
            if content is None:
                message = f'there is no image "{path}", counting from the map; its tiles are drawn plain'
                self._file.warn(message, spot, "no-file")
            else:
                try:
                    image = _opened(content, clear)
                except (OSError, SyntaxError, ValueError):
                    raise fault(
                        spot, f'"{path}" is damaged, or is not an image; export it again as PNG'
                    ) from None
                except Image.DecompressionBombError:
                    message = f'"{path}" is over {limits.TILESET_PIXELS:,} pixels; split the tileset'
                    raise fault(spot, message, "over-limit") from None
                self._spend(image.width * image.height)
            self._images[path, clear] = image
        return self._images[path, clear]


def _opened(content: bytes, clear: tuple[int, ...] | None) -> Image.Image:
    with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=_FORMATS) as file:
        if file.width * file.height > limits.TILESET_PIXELS:
            raise Image.DecompressionBombError
        # Pillow would clip 16-bit grey to white.
        is_deep = file.mode.startswith("I")
        image: Image.Image = (file.point(lambda level: level / 257).convert("L") if is_deep else file).convert(
            "RGBA"
        )
    if clear:
        apart = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, tuple(clear[:3])))
        shown = apart.point(lambda level: 255 * (level > 0)).convert("L").point(lambda level: 255 * (level > 0))
        image.putalpha(ImageChops.darker(image.getchannel("A"), shown))
    return image


def _tinted(image: Image.Image, tint: Tint) -> Image.Image:
    if tint == NO_TINT:
        return image
    return ImageChops.multiply(image, Image.new("RGBA", image.size, tuple(round(255 * each) for each in tint)))


def _stand_in_color(tile: Tile, is_kind: bool) -> str:
    """Without their image, different tiles can still be told apart."""
    color = colorsys.hsv_to_rgb(tile.number * _GOLDEN_RATIO % 1, 0.45, 0.9 if is_kind else 0.6)
    return "#{:02x}{:02x}{:02x}".format(*(round(255 * each) for each in color))
