"""The easel of the page. Its pictures are canvases, and `page/easel.js` does the work."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ecs_games.frontends.shared.art.easel import Box, Easel, EaselPen, numbers
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import Ink, Rgb
from ecs_games.scene.scene import NEIGHBOURS
from ecs_games.scene.shapes.pen import Point


def css(ink: Ink) -> str:
    return "#" + bytes(min(max(part, 0), 255) for part in numbers(ink)).hex()


class CanvasEasel(Easel[Any]):
    def __init__(self, script: Any, decoded: Mapping[bytes, Any]) -> None:
        """A browser decodes a PNG only asynchronously, so `decoded` has a picture ready for each."""
        self._script, self._decoded = script, decoded

    def pen(self, side: int, color: Rgb, theme: Theme, span: int = 1) -> "CanvasPen":
        return CanvasPen(self._script, side, color, theme, span)

    def from_pixels(self, width: int, height: int, rgba: bytes) -> Any:
        return self._script.fromPixels(width, height, rgba)

    def from_png(self, png: bytes) -> Any:
        return self._decoded[png]

    def glyph(self, char: str, width: int, height: int) -> Any:
        return self._script.glyph(char, width, height)

    def cropped(self, picture: Any, box: Box) -> Any:
        return self.collage(box[2] - box[0], box[3] - box[1], [(picture, -box[0], -box[1])])

    def collage(self, width: int, height: int, parts: Iterable[tuple[Any, int, int]]) -> Any:
        return self._script.collage(width, height, *(each for part in parts for each in part))

    def resized(self, picture: Any, width: int, height: int, smooth: bool) -> Any:
        return self._script.resized(picture, width, height, smooth)

    def turned(self, picture: Any, quarters: int, mirrored: bool = False) -> Any:
        return self._script.turned(picture, quarters, mirrored)

    def tinted(self, picture: Any, color: Rgb) -> Any:
        return self._script.tinted(picture, *color)

    def faded(self, picture: Any, color: Rgb, amount: float) -> Any:
        return self._script.faded(picture, css(color), amount)

    def painted_box(self, picture: Any) -> Box | None:
        left, top, right, bottom = self._script.paintedBox(picture)
        return (left, top, right, bottom) if right else None

    def mean(self, picture: Any, behind: Rgb) -> Rgb:
        red, green, blue = self._script.mean(picture, css(behind))
        return red, green, blue


class CanvasPen(EaselPen[Any]):
    """Records its marks, so that a picture is one call to the script."""

    def __init__(self, script: Any, side: int, color: Rgb, theme: Theme, span: int) -> None:
        self.dip(color, theme)
        self._script, self._side, self._span = script, side, span
        self._marks: list[tuple[object, ...]] = []

    def disc(self, x: float, y: float, radius: float, ink: Ink, tall: float = 1.0) -> None:
        self._marks.append(("disc", css(ink), x, y, radius, radius * tall))

    def box(self, left: float, top: float, right: float, bottom: float, ink: Ink, radius: float = 0.0) -> None:
        self._marks.append(("box", css(ink), left, top, right, bottom, radius))

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        self._marks.append(("polygon", css(ink), list(points)))

    def stroke(self, points: Iterable[Point], width: float, ink: Ink) -> None:
        self._marks.append(("stroke", css(ink), list(points), width))

    def pie(self, radius: float, start: float, end: float, ink: Ink) -> None:
        self._marks.append(("pie", css(ink), radius, start, end))

    def blob(self, joins: int, rim: Ink, fill: Ink) -> None:
        joined = [way for bit, way in enumerate(NEIGHBOURS) if joins >> bit & 1]
        self._marks.append(("blob", "", joined, numbers(rim), numbers(fill)))

    def finish(self, degrees: float = 0) -> Any:
        return self._script.paint(self._side, self._span, degrees, json.dumps(self._marks, allow_nan=False))
