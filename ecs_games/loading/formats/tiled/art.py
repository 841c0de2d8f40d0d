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
from ecs_games.loading.formats.tiled.geometry import Box, size_of
from ecs_games.loading.formats.tiled.opening import NO_TINT, Tint
from ecs_games.loading.formats.tiled.tilesets import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN, Tile, Tileset
from ecs_games.loading.problems import fault

_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP"]
_FLIPS = {
    FLIP_DIAGONAL: Image.Transpose.TRANSPOSE,
    FLIP_ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
    FLIP_DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
}
_MOST_FRAMES, _MOST_CELLS, _MOST_PIXELS = 64, 17, 1024


class Art:
    def __init__(self, file: LevelFile, cell: tuple[int, int]) -> None:
        self._file, self._cell = file, cell
        self._images: dict[tuple[str, object], Image.Image | None] = {}
        self._looks: dict[object, Look] = {}
        self._pixels = 0
        self.drawings: dict[str, Drawing] = {}

    def look(self, tile: Tile, box: Box, tint: Tint, kind: str = "") -> Look:
        """`box` is counted from the middle of the cell. A terminal shows the start of the `kind`'s name."""
        if (key := (tile, box, tint, kind)) not in self._looks:
            self._looks[key] = self._draw(tile, box, tint, kind)
        return self._looks[key]

    def _draw(self, tile: Tile, box: Box, tint: Tint, kind: str) -> Look:
        animation = (tile.details.animation or [])[:_MOST_FRAMES]
        tiles = [tile._replace(number=frame.tile_id) for frame in animation] or [tile]
        cut = [image for each in tiles if (image := self._cut(each))]
        if not cut:
            return Look("block" if kind else "tile", _stand_in_color(tile, is_thing=bool(kind)))
        frames = [self._on_a_square(_tinted(each, tint), box) for each in cut]
        side, size = frames[0][0].width, frames[0][1]
        strip = Image.new("RGBA", (side * len(frames), side))
        for at, (frame, _) in enumerate(frames):
            strip.paste(frame, (at * side, 0))
        strip.save(png := io.BytesIO(), "PNG", compress_level=1)
        rate = 1000 * len(animation) / max(sum(frame.duration for frame in animation), 1)
        # The name follows from the picture, so that all the maps of a game can share one gallery.
        name = f"tile {hashlib.blake2b(png.getvalue(), digest_size=6).hexdigest()} {rate:g}/{kind}"
        *color, cover = _tinted(cut[0], tint).resize((1, 1), Image.Resampling.BOX).tobytes()
        # One pixel of its mean colour is what a terminal shows. Thin scenery must not blot out what is there.
        pixel = "a" if kind or cover > 127 else "."
        colors = {"a": "#{:02x}{:02x}{:02x}".format(*color)}
        self.drawings[name] = Drawing(len(frames), rate, None, ((pixel,),), colors, png.getvalue())
        if len(self.drawings) > limits.MAP_PICTURES:
            message = (
                f"this map is over the limit of {limits.MAP_PICTURES:,} different pictures; use fewer tiles"
            )
            raise self._file.fault(message, code="over-limit")
        return Look(name) if size == 1 else Look(name, size=size)

    def _on_a_square(self, image: Image.Image, box: Box) -> tuple[Image.Image, float]:
        """With the cell at its middle; and its side in cells."""
        cell_width, cell_height = self._cell
        pixels = max(self._cell)
        cos, sin = abs(math.cos(math.radians(box.degrees))), abs(math.sin(math.radians(box.degrees)))
        width, height = box.width * cos + box.height * sin, box.width * sin + box.height * cos
        reach = max((abs(box.x) + width / 2) / cell_width, (abs(box.y) + height / 2) / cell_height, 0.5)
        # Whole cells on each side keep its pixels in step with those of its neighbours.
        cells = 1 + 2 * math.ceil(reach - 0.5 - 1e-6)
        if cells > _MOST_CELLS:
            message = f"a tile is drawn over {_MOST_CELLS // 2} cells from its own; cut it into smaller ones"
            raise self._file.fault(message, code="over-limit")
        # A tile that is shrunk on the map keeps its detail.
        pixels = max(min(pixels * max(round(image.width / max(box.width, 1)), 1), _MOST_PIXELS // cells), 1)
        self._spend((cells * pixels) ** 2)
        across, down = pixels / cell_width, pixels / cell_height
        size = max(round(box.width * across), 1), max(round(box.height * down), 1)
        image = image.resize(size, Image.Resampling.NEAREST).rotate(-box.degrees, expand=True)
        square, middle = Image.new("RGBA", (cells * pixels,) * 2), cells * pixels / 2
        corner = middle + box.x * across - image.width / 2, middle + box.y * down - image.height / 2
        square.paste(image, (round(corner[0]), round(corner[1])))
        return square, cells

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
                    raise fault(spot, f'"{path}" is not a whole image; export it again as PNG') from None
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


def _stand_in_color(tile: Tile, is_thing: bool) -> str:
    """Without their image, different tiles can still be told apart."""
    color = colorsys.hsv_to_rgb(tile.number * 0.618 % 1, 0.45, 0.9 if is_thing else 0.6)
    return "#{:02x}{:02x}{:02x}".format(*(round(255 * each) for each in color))
