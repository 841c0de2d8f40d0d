"""Turn a Pose, a letter or any other source into a picture, on whichever easel there is."""

from functools import lru_cache
from typing import Generic

from ecs_games.components import STILL, Drawing
from ecs_games.frontends.shared.art.drawings import angle_of, drawn
from ecs_games.frontends.shared.art.easel import Easel, Picture
from ecs_games.frontends.shared.art.lettering import letter, lettered
from ecs_games.frontends.shared.art.sources import Disc, Figure, Letter, Source, Thumbnail, side_of
from ecs_games.frontends.shared.art.thumbnails import thumbnail
from ecs_games.frontends.shared.theme import THEMES, Theme
from ecs_games.scene.colors import WHITE, mix, rgb
from ecs_games.scene.scene import Pose


class Painter(Generic[Picture]):
    def __init__(self, easel: Easel[Picture]) -> None:
        self._easel = easel
        self.raster = lru_cache(maxsize=2048)(self._raster)

    def picture_of(self, source: Source) -> Picture:
        """All but a Figure and a Thumbnail are white, to be tinted."""
        if source is None:
            return self._easel.from_pixels(1, 1, bytes((*WHITE, 255)))
        if isinstance(source, Figure):
            return self.raster(*source)
        if isinstance(source, Thumbnail):
            return thumbnail(self._easel, source, self.raster)
        if isinstance(source, Letter):
            return letter(self._easel, *source)
        pen = self._easel.pen(source[0], WHITE, THEMES["dark"])
        if isinstance(source, Disc):
            pen.disc(0, 0, 0.5, WHITE)
            return pen.finish()
        pen.disc(0.5, 0.5, 1, WHITE)
        return pen.finish(90 * source.quarter)

    def _raster(self, art: Pose, cell: int, theme: Theme) -> Picture:
        """A square picture, to be centred on its cell."""
        easel = self._easel
        if art.dim:
            lit = self.raster(art._replace(dim=False), cell, theme)
            return easel.faded(lit, mix(theme.board, theme.edge, 0.15), 0.66)
        if art.scale != 1:
            whole = self.raster(art._replace(scale=1.0), cell, theme)
            side = max(whole.width - 2 * round(whole.width * (1 - art.scale) / 2), 1)
            return easel.resized(whole, side, side, smooth=True)
        if art.text:
            bare = self.raster(art._replace(text="", ink=None), cell, theme)
            return lettered(easel, bare, art.text, art.ink, theme)
        if art.height:
            return self._in_its_box(art, cell, theme)
        side = side_of(art, cell)
        if isinstance(art.drawing, Drawing):
            return self._centred(drawn(easel, art, art.drawing, (side, side), theme), side)
        shape = art.drawing
        pen = easel.pen(
            side, rgb(art.color) if shape.keeps_color else theme.color(art.color), theme, shape.span
        )
        try:
            shape(pen, art)
        except Exception as error:
            error.add_note(f"in the shape {shape.name}")
            raise
        return pen.finish(
            angle_of(shape.at_rest if art.facing == STILL else art.facing) if shape.rotated else 0
        )

    def _in_its_box(self, art: Pose, cell: int, theme: Theme) -> Picture:
        width, height = max(round(cell * art.size), 1), max(round(cell * art.height), 1)
        if isinstance(art.drawing, Drawing):
            picture = drawn(self._easel, art, art.drawing, (width, height), theme)
            drop = (height - picture.height + 1) // 2 if art.stands else 0
        else:
            picture = self.raster(
                art._replace(size=min(art.size, art.height), height=0.0, stands=False), cell, theme
            )
            if width != height and art.drawing.span == 1:
                picture = self._lengthened(picture, width, height)
            painted = self._easel.painted_box(picture) if art.stands else None
            drop = max((picture.height + height) // 2 - painted[3], 0) if painted else 0
        side = max(picture.width, picture.height + 2 * drop)
        return self._centred(picture, side + (side - cell) % 2, drop)

    def _centred(self, picture: Picture, side: int, drop: int = 0) -> Picture:
        left, top = (side - picture.width) // 2, (side - picture.height) // 2 + drop
        return self._easel.cropped(picture, (-left, -top, side - left, side - top))

    def _lengthened(self, square: Picture, width: int, height: int) -> Picture:
        """Only its middle is stretched, so that its ends keep their shape."""
        easel, half, side = self._easel, square.width // 2, square.width
        if height > width:
            return easel.turned(self._lengthened(easel.turned(square, 1), height, width), -1)
        if width <= side:
            return square
        middle = easel.cropped(square, (half, 0, half + 1, side))
        middle = easel.resized(middle, width - side, side, smooth=False)
        head = easel.cropped(square, (half - side, 0, half, side))
        tail = easel.cropped(square, (half, 0, side, side))
        parts = [(head, half - side, 0), (middle, half, 0), (tail, width - side + half, 0)]
        return easel.collage(width, side, parts)
