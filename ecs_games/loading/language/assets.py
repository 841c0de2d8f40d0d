"""A game's own drawings and sounds: `[art]`, and the PNG and WAV files beside the game file."""

import io
import sys
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from ecs_games.components import Drawing, Gallery
from ecs_games.components.values import Between, Color, Direction
from ecs_games.core import limits
from ecs_games.loading.file_types import binary_format
from ecs_games.loading.language.convert import Converter
from ecs_games.loading.language.paint import painted_frames
from ecs_games.loading.language.sounds import plain_wav
from ecs_games.loading.problems import LoadError, Spot, fault
from ecs_games.loading.text import read_bytes
from ecs_games.loading.toml.nodes import Node

CLEAR = "."
OWN_COLOR = "#+-"
_LARGEST_PIXEL_ART = 128
_JOINING_FRAMES = 5


@dataclass
class Art:
    """A drawing that a look can name as its shape."""

    pixels: str = ""
    """Rows of characters.

    `.` is transparent, `#` is the look's colour, and `+` and `-` are lighter and darker. Frames stand side by
    side, with spaces between them.
    """
    colors: dict[str, Color] = field(default_factory=dict)
    """A colour for each other character."""
    image: str = ""
    """In place of pixels, a PNG file beside the game file."""
    frames: Annotated[int, Between(1, 64)] = 1
    """The number of frames that stand side by side in the image."""
    rate: Annotated[float, Between(0, 60)] = 4.0
    """Frames a second."""
    faces: Direction | None = None
    """The way that it is drawn facing. If this is set, it turns with the entity."""
    glyph: str = ""
    """One or two characters for the terminal, in the look's colour. By default, the start of its name."""
    joins: bool = False
    """Join it up with neighbouring cells of the same art.

    Its five frames are: alone, in a column, in a row, where those cross, and surrounded.
    """
    paint: str = ""
    """In place of pixels, a [smooth drawing](drawing.md#smooth-art) with a mark on each line."""
    across: Annotated[float, Between(1, 999)] = 20.0
    """The width and height of the square that `paint` is on. Its middle is 0,0."""


def inside(folder: Path, name: str, spot: Spot, within: Path | None = None) -> Path:
    """A file that a game names. It may not lie outside the game's folder, by `..` or by a link."""
    path = folder / name.replace("\\", "/")
    try:
        escapes = not path.resolve().is_relative_to((within or folder).resolve())
    except (OSError, ValueError, RuntimeError):
        escapes = True
    if escapes:
        raise fault(
            spot,
            f'"{name}" is outside the game\'s folder; put the file beside game.toml or below it',
            "outside-folder",
        )
    return path


class Assets:
    def __init__(self, folders: dict[str, Path], own_folder: Path) -> None:
        """`folders` gives the folder of each game file, so that a borrowed kind finds its own game's files."""
        self.gallery = Gallery()
        self.files: list[Path] = []
        self._folders, self._own_folder = folders, own_folder
        self._painted: tuple[Node, ...] = ()

    def load_file(self, name: str, spot: Spot) -> None:
        if name.lower().endswith(".png") and name not in self.gallery.drawings:
            self.gallery.drawings[name] = Drawing(1, 0, None, png=self._png(name, spot, 1))
        elif name.lower().endswith(".wav") and name not in self.gallery.sounds:
            self.gallery.sounds[name] = plain_wav(self._read(name, spot), name, spot)

    def add_drawing(self, name: str, node: Node, converter: Converter) -> None:
        art = Art(node.value) if isinstance(node.value, str) else converter.value(node, Art)
        if [bool(art.pixels), bool(art.image), bool(art.paint)].count(True) != 1:
            raise fault(node.key_spot, f'the art "{name}" needs either pixels or an image, or else paint')
        if len(art.glyph) > 2:
            raise fault(node.value["glyph"].spot, 'a cell is two characters wide; write a glyph such as "@"')
        if art.image:
            png = self._png(art.image, node.value["image"].spot, art.frames)
            drawing = Drawing(art.frames, art.rate, art.faces, png=png)
        elif art.paint:
            # It may `use` any paint before it.
            self._painted += (node,)
            lines = _words_by_line(node.value["paint"], art.paint)
            strokes = converter.once(self._painted, painted_frames, lines, art.colors, self.gallery.drawings)
            drawing = Drawing(len(strokes), art.rate, art.faces, strokes=strokes, across=art.across)
        else:
            pixels = node if isinstance(node.value, str) else node.value["pixels"]
            frames = converter.once((node, "frames"), _frames, pixels, art)
            drawing = Drawing(len(frames), art.rate, art.faces, frames, art.colors)
        if art.joins and drawing.frames != _JOINING_FRAMES:
            raise fault(
                node.value["joins"].spot,
                "art that joins has five frames; draw it alone, in a column, in a row, crossing and surrounded",
            )
        self.gallery.drawings[name] = replace(
            drawing, glyph=art.glyph, joins=art.joins, rate=0 if art.joins else art.rate
        )

    def _read(self, name: str, spot: Spot) -> bytes:
        path = inside(self._folders.get(spot.file, self._own_folder), name, spot)
        self.files.append(path)
        try:
            return read_bytes(path)
        except LoadError as error:
            raise fault(spot, f'"{name}": {error.problems[0].message}') from None

    def _png(self, name: str, spot: Spot, frames: int) -> bytes:
        content = self._read(name, spot)
        if sys.platform == "emscripten":
            # A web page has no Pillow, and only those pictures that were checked when it was exported.
            return content
        from PIL import Image

        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(io.BytesIO(content), formats=["PNG"]) as image,
            ):
                too_large = max(image.size) > limits.IMAGE_SIDE
                if not too_large:
                    image.load()
        except Image.DecompressionBombError:
            too_large = True
        except (OSError, SyntaxError, ValueError):
            other = binary_format(content)
            but = f", but {other[0]}" if other and "PNG" not in other[0] else ""
            raise fault(spot, f'"{name}" is not a whole PNG file{but}; export it again as PNG') from None
        if too_large:
            raise fault(
                spot, f'"{name}" is over {limits.IMAGE_SIDE} pixels on a side; scale it down', "over-limit"
            )
        if image.width % frames:
            raise fault(spot, f'"{name}" is {image.width} pixels wide, which is not {frames} equal frames')
        return content


def _words_by_line(node: Node, text: str) -> list[tuple[Spot, list[str]]]:
    """The words of each line that has any."""
    lines = text.split("\n")
    # TOML drops the line end that follows the opening quotes.
    rows = [(node.spot._replace(line=node.spot.line + 1 + at), line.split()) for at, line in enumerate(lines)]
    return [(spot._replace(column=1) if len(lines) > 1 else node.spot, parts) for spot, parts in rows if parts]


def _frames(node: Node, art: Art) -> tuple[tuple[str, ...], ...]:
    rows = _words_by_line(node, art.pixels)
    if not rows or max(len(rows), *map(len, rows[0][1])) > _LARGEST_PIXEL_ART:
        raise fault(
            node.spot,
            f"pixel art is 1 to {_LARGEST_PIXEL_ART} pixels on a side; use a PNG for more",
            "over-limit",
        )
    widths = [len(rows[0][1][0])] * len(rows[0][1])
    for spot, parts in rows:
        if [len(part) for part in parts] != widths:
            raise fault(
                spot, f"each row needs {len(widths)} frame(s) of {widths[0]} pixels; write . for a clear one"
            )
        for char in "".join(parts):
            if char not in CLEAR + OWN_COLOR and char not in art.colors:
                raise fault(spot, f'the pixel "{char}" has no colour; add colors = {{ "{char}" = "red" }}')
    return tuple(zip(*(parts for _, parts in rows), strict=True))
