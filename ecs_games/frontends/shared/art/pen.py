"""Draw smooth shapes on a square whose coordinates run from -0.5 to 0.5."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from ecs_games.frontends.shared.theme import BLACK, WHITE, Rgb, Theme, mix

Point = tuple[float, float]
Ink = Rgb | tuple[int, int, int, int]
ERASE = (0, 0, 0, 0)


class Pen:
    def __init__(self, side: int, color: Rgb, theme: Theme, span: float = 1.0) -> None:
        """With a `span` of 3, the square reaches from -1.5 to 1.5."""
        self.color, self.theme = color, theme
        self.light, self.dark = mix(color, WHITE, 0.4), mix(color, BLACK, 0.35)
        self._oversample = 4 if side <= 96 else 2
        self._side = side * self._oversample
        self._unit = self._side / span
        self._image = Image.new("RGBA", (self._side, self._side))
        self._draw = ImageDraw.Draw(self._image)

    def faint(self, amount: float) -> Rgb:
        """The colour, partly faded into the board."""
        return mix(self.theme.board, self.color, amount)

    def disc(self, x: float, y: float, radius: float, ink: Ink, tall: float = 1.0) -> None:
        self._draw.ellipse(self._box(x - radius, y - radius * tall, x + radius, y + radius * tall), ink)

    def box(self, left: float, top: float, right: float, bottom: float, ink: Ink, radius: float = 0.0) -> None:
        box = self._box(left, top, right, bottom)
        corner = int(min(radius * self._unit, (box[2] - box[0]) / 2 - 1, (box[3] - box[1]) / 2 - 1))
        self._draw.rounded_rectangle(box, max(corner, 0), ink)

    def square(self, reach: float, ink: Ink, radius: float = 0.0) -> None:
        self.box(-reach, -reach, reach, reach, ink, radius)

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        self._draw.polygon([self._point(*point) for point in points], ink)

    def stroke(self, points: Iterable[Point], width: float, ink: Ink) -> None:
        path = list(points)
        self._draw.line([self._point(*point) for point in path], ink, max(round(width * self._unit), 1))
        for x, y in path:
            self.disc(x, y, width / 2, ink)

    def pie(self, radius: float, start: float, end: float, ink: Ink) -> None:
        self._draw.pieslice(self._box(-radius, -radius, radius, radius), start, end, ink)

    def finish(self, degrees: float = 0) -> Image.Image:
        image = self._image.rotate(-degrees) if degrees else self._image
        return image.convert("RGBa").reduce(self._oversample).convert("RGBA")

    def _point(self, x: float, y: float) -> Point:
        return self._side / 2 + x * self._unit, self._side / 2 + y * self._unit

    def _box(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        x0, y0, x1, y1 = map(round, (*self._point(left, top), *self._point(right, bottom)))
        return x0, y0, max(x1 - 1, x0), max(y1 - 1, y0)
