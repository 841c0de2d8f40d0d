"""A Pen that paints with Pillow, large and then reduced, so that edges are smooth."""

from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFilter

from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import BLACK, WHITE, Ink, Rgb, checked_rgb, mix
from ecs_games.scene.pen import Pen, Point
from ecs_games.scene.scene import NEIGHBOURS


class PillowPen(Pen):
    def __init__(self, side: int, color: Rgb, theme: Theme, span: int = 1) -> None:
        """With a `span` of 3, the square reaches from -1.5 to 1.5."""
        self.color, self.gray, self.on_light_board = color, theme.dim, theme.is_light
        self._board, self._cell = theme.board, side // span
        self._blob: Image.Image | None = None
        self.light, self.dark = mix(color, WHITE, 0.4), mix(color, BLACK, 0.35)
        self._oversample = 4 if side <= 96 else 2
        self._side = side * self._oversample
        self._unit = self._side / span
        self._image = Image.new("RGBA", (self._side, self._side))
        self._draw = ImageDraw.Draw(self._image)

    def faint(self, amount: float) -> Rgb:
        return mix(self._board, self.color, amount)

    def disc(self, x: float, y: float, radius: float, ink: Ink, tall: float = 1.0) -> None:
        self._draw.ellipse(
            self._box(x - radius, y - radius * tall, x + radius, y + radius * tall), _numbers(ink)
        )

    def box(self, left: float, top: float, right: float, bottom: float, ink: Ink, radius: float = 0.0) -> None:
        box = self._box(left, top, right, bottom)
        corner = int(min(radius * self._unit, (box[2] - box[0]) / 2 - 1, (box[3] - box[1]) / 2 - 1))
        self._draw.rounded_rectangle(box, max(corner, 0), _numbers(ink))

    def square(self, reach: float, ink: Ink, radius: float = 0.0) -> None:
        self.box(-reach, -reach, reach, reach, ink, radius)

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        self._draw.polygon([self._point(*point) for point in points], _numbers(ink))

    def stroke(self, points: Iterable[Point], width: float, ink: Ink) -> None:
        path = list(points)
        self._draw.line(
            [self._point(*point) for point in path], _numbers(ink), max(round(width * self._unit), 1)
        )
        for x, y in path:
            self.disc(x, y, width / 2, ink)

    def pie(self, radius: float, start: float, end: float, ink: Ink) -> None:
        self._draw.pieslice(self._box(-radius, -radius, radius, radius), start, end, _numbers(ink))

    def blob(self, joins: int, rim: Ink, fill: Ink) -> None:
        """A blur rounds its corners, inner and outer alike."""
        unit = self._cell * (3 if self._cell < 40 else 1)
        mask = Image.new("L", (3 * unit, 3 * unit), 255)
        draw, inset = ImageDraw.Draw(mask), round(0.29 * unit)
        for bit, (dx, dy) in enumerate(NEIGHBOURS):
            if not joins >> bit & 1:
                left, top = (1 + dx) * unit, (1 + dy) * unit
                draw.rectangle((left - inset, top - inset, left + unit - 1 + inset, top + unit - 1 + inset), 0)
        depth = mask.filter(ImageFilter.GaussianBlur(0.13 * unit)).crop((unit, unit, 2 * unit, 2 * unit))
        softness = 700 / unit

        def beyond(level: int) -> Image.Image:
            return depth.point(lambda value: min(max(round(128 + (value - level) * 255 / softness), 0), 255))

        image = Image.new("RGB", depth.size, _numbers(rim))
        image.paste(_numbers(fill), mask=beyond(176))
        image.putalpha(beyond(86))
        self._blob = _reduced(image, unit // self._cell)

    def finish(self, degrees: float = 0) -> Image.Image:
        image = _reduced(self._image.rotate(-degrees) if degrees else self._image, self._oversample)
        if self._blob is None:
            return image
        under, margin = Image.new("RGBA", image.size), (image.width - self._cell) // 2
        under.paste(self._blob, (margin, margin))
        return Image.alpha_composite(under, image)

    def _point(self, x: float, y: float) -> Point:
        return self._side / 2 + x * self._unit, self._side / 2 + y * self._unit

    def _box(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        x0, y0, x1, y1 = map(round, (*self._point(left, top), *self._point(right, bottom)))
        return x0, y0, max(x1 - 1, x0), max(y1 - 1, y0)


def _numbers(ink: Ink) -> tuple[int, ...]:
    return checked_rgb(ink) if isinstance(ink, str) else ink


def _reduced(image: Image.Image, times: int) -> Image.Image:
    return image.convert("RGBa").reduce(times).convert("RGBA")
