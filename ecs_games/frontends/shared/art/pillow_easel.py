"""The easel of the window and of image files. It paints large and then reduces, so that edges are smooth."""

import io
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps, ImageStat

from ecs_games.frontends.shared.art.easel import Box, Easel, EaselPen, numbers
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import Ink, Rgb
from ecs_games.scene.scene import NEIGHBOURS
from ecs_games.scene.shapes.pen import Point


class PillowEasel(Easel[Image.Image]):
    def pen(self, side: int, color: Rgb, theme: Theme, span: int = 1) -> "PillowPen":
        return PillowPen(side, color, theme, span)

    def from_pixels(self, width: int, height: int, rgba: bytes) -> Image.Image:
        return Image.frombytes("RGBA", (width, height), rgba)

    def from_png(self, png: bytes) -> Image.Image:
        """With 16 bits to a channel, Pillow would clip grey to white, and miss the colour for clear."""
        image: Image.Image = Image.open(io.BytesIO(png))
        is_deep, clear = png[24] == 16, image.info.get("transparency")
        if is_deep and image.mode.startswith("I"):
            deep, values = image.convert("I"), range(1 << 16)
            grey = deep.point([value >> 8 for value in values], "L")
            alpha = deep.point([255 * (value != clear) for value in values], "L")
            image = Image.merge("LA", (grey, alpha))
        elif is_deep and clear:
            image.info["transparency"] = tuple(value >> 8 for value in clear)
        return image.convert("RGBA")

    def glyph(self, char: str, width: int, height: int) -> Image.Image | None:
        # Few games need it, so a launch does not wait for FreeType.
        from ecs_games.frontends.shared.art.system_fonts import drawn_by_system

        if (drawn := drawn_by_system(char)) is None:
            return None
        across = max(min(round(drawn.width * height / drawn.height), width), 1)
        alpha, picture = Image.new("L", (width, height)), Image.new("RGBA", (width, height), "white")
        alpha.paste(drawn.resize((across, height), Image.Resampling.LANCZOS), ((width - across) // 2, 0))
        picture.putalpha(alpha)
        return picture

    def cropped(self, picture: Image.Image, box: Box) -> Image.Image:
        return picture.crop(box)

    def collage(self, width: int, height: int, parts: Iterable[tuple[Image.Image, int, int]]) -> Image.Image:
        whole = Image.new("RGBA", (width, height))
        for part, x, y in parts:
            whole.alpha_composite(part, (x, y))
        return whole

    def resized(self, picture: Image.Image, width: int, height: int, smooth: bool) -> Image.Image:
        return picture.resize((width, height), Image.Resampling.HAMMING if smooth else Image.Resampling.NEAREST)

    def turned(self, picture: Image.Image, quarters: int, mirrored: bool = False) -> Image.Image:
        return (ImageOps.mirror(picture) if mirrored else picture).rotate(-90 * quarters, expand=True)

    def tinted(self, picture: Image.Image, color: Rgb) -> Image.Image:
        return ImageChops.multiply(picture, Image.new("RGBA", picture.size, color))

    def faded(self, picture: Image.Image, color: Rgb, amount: float) -> Image.Image:
        faded = Image.blend(picture, Image.new("RGBA", picture.size, color), amount)
        faded.putalpha(picture.getchannel("A"))
        return faded

    def painted_box(self, picture: Image.Image) -> Box | None:
        return picture.getbbox()

    def mean(self, picture: Image.Image, behind: Rgb) -> Rgb:
        seen = Image.alpha_composite(Image.new("RGBA", picture.size, behind), picture)
        red, green, blue, _ = map(round, ImageStat.Stat(seen).mean)
        return red, green, blue


class PillowPen(EaselPen[Image.Image]):
    def __init__(self, side: int, color: Rgb, theme: Theme, span: int = 1) -> None:
        self.dip(color, theme)
        self._cell = side // span
        self._blob: Image.Image | None = None
        self._oversample = 4 if side <= 160 else 2
        self._side = side * self._oversample
        self._unit = self._side / span
        self._image = Image.new("RGBA", (self._side, self._side))
        self._draw = ImageDraw.Draw(self._image)

    def disc(self, x: float, y: float, radius: float, ink: Ink, tall: float = 1.0) -> None:
        self._draw.ellipse(
            self._box(x - radius, y - radius * tall, x + radius, y + radius * tall), numbers(ink)
        )

    def box(self, left: float, top: float, right: float, bottom: float, ink: Ink, radius: float = 0.0) -> None:
        box = self._box(left, top, right, bottom)
        corner = int(min(radius * self._unit, (box[2] - box[0]) / 2 - 1, (box[3] - box[1]) / 2 - 1))
        self._draw.rounded_rectangle(box, max(corner, 0), numbers(ink))

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        self._draw.polygon([self._point(*point) for point in points], numbers(ink))

    def stroke(self, points: Iterable[Point], width: float, ink: Ink) -> None:
        path = list(points)
        self._draw.line(
            [self._point(*point) for point in path], numbers(ink), max(round(width * self._unit), 1)
        )
        for x, y in path:
            self.disc(x, y, width / 2, ink)

    def pie(self, radius: float, start: float, end: float, ink: Ink) -> None:
        self._draw.pieslice(self._box(-radius, -radius, radius, radius), start, end, numbers(ink))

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
        image = Image.new("RGB", depth.size, numbers(rim))
        image.paste(numbers(fill), mask=depth.point(_soft_step(176, 700 / unit)))
        image.putalpha(depth.point(_soft_step(86, 700 / unit)))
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


@lru_cache(maxsize=8)
def _soft_step(level: int, softness: float) -> list[int]:
    return [min(max(round(128 + (value - level) * 255 / softness), 0), 255) for value in range(256)]


def _reduced(image: Image.Image, times: int) -> Image.Image:
    return image.convert("RGBa").reduce(times).convert("RGBA")
