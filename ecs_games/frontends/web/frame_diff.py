"""Say how a Frame differs from the last, in the terms of `page/screen.js`.

A layer is groups of items. An item is a picture's number, or a colour, with a place to put it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ecs_games.frontends.shared.art.easel import Easel
from ecs_games.frontends.shared.art.painter import Painter
from ecs_games.frontends.shared.art.sources import Figure, Source
from ecs_games.frontends.shared.frame import BoardView, Clipped, Frame, Quad, corner_of_sprite
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.web.canvas_easel import css
from ecs_games.scene.colors import WHITE, Rgb
from ecs_games.scene.scene import Patch, Pose, Sprite

Item = tuple[int | str, int, int, int, int, int, float, float]
"""A picture's number or a colour, and then x, y, width, height, alpha, degrees and depth."""
_MOST_PICTURES = 3000
_UNDER_SPRITES = -1e9


class FrameDiffer:
    def __init__(self, easel: Easel[Any], keep: Callable[[int, Any], None]) -> None:
        """`keep` hands the script a picture under a number, in place of any that had it."""
        self._easel, self._painter, self._keep = easel, Painter(easel), keep
        self.forget()

    def forget(self) -> None:
        """The next frame is sent whole."""
        self._numbers: dict[tuple[Source, Rgb], tuple[int, int]] = {}
        self._sent: list[tuple[object, object, list[Sequence[Any]]]] = []
        self._poses: dict[tuple[Pose, float, Theme], tuple[int, int]] = {}
        self._theme: Theme | None = None
        self._item = lru_cache(maxsize=4096)(self._item_of_quad)

    def since_last(self, frame: Frame) -> dict[str, Any]:
        if frame.theme is not self._theme or len(self._numbers) > _MOST_PICTURES:
            self.forget()
        is_whole, self._theme = not self._sent, frame.theme
        del self._sent[len(frame.layers) :]
        self._sent += [(None, None, []) for _ in frame.layers[len(self._sent) :]]
        layers = [self._layer(at, layer, frame.theme) for at, layer in enumerate(frame.layers)]
        return {
            "size": (frame.width, frame.height),
            "page": css(frame.theme.page),
            "whole": is_whole,
            "layers": layers,
        }

    def _layer(self, at: int, layer: list[Quad] | BoardView | Clipped, theme: Theme) -> dict[str, Any] | None:
        groups: list[Sequence[Any]]
        if isinstance(layer, BoardView):
            scene, theme = layer.scene, theme.for_board(layer.scene.dark)
            scale, place = (layer.cell, scene.width, theme), (layer.rect, layer.corner)
            groups = [scene.patches, scene.moving, *scene.rows]
        else:
            clip, quads = layer if isinstance(layer, Clipped) else (None, layer)
            scale, place, groups = None, (clip, (0, 0)), [quads]  # type: ignore[assignment]
        old_scale, old_place, old = self._sent[at]
        old = old if (old_scale, len(old)) == (scale, len(groups)) else []
        changed = {
            index: self._on_board(group, layer, theme)
            if isinstance(layer, BoardView)
            else [*map(self._item, group)]
            for index, group in enumerate(groups)
            if not old or (group is not old[index] and group != old[index])
        }
        self._sent[at] = scale, place, groups
        if not changed and place == old_place:
            return None
        return {"clip": place[0], "corner": place[1], "count": len(groups), "groups": changed}

    def _on_board(self, group: Sequence[Any], view: BoardView, theme: Theme) -> list[Item]:
        if group and isinstance(group[0], Patch):
            return [self._item_of_patch(at, patch, view.cell, theme) for at, patch in enumerate(group)]
        return [self._item_of_sprite(sprite, view.cell, theme) for sprite in group]

    def _item_of_quad(self, quad: Quad) -> Item:
        what = css(quad.tint) if quad.source is None else self._picture(quad.picture, quad.tint)[0]
        return what, *quad.rect, quad.alpha, quad.angle, 0

    def _item_of_sprite(self, sprite: Sprite, cell: float, theme: Theme) -> Item:
        if (known := self._poses.get(key := (sprite.art, cell, theme))) is None:
            known = self._poses[key] = self._picture(Figure(sprite.art, max(int(cell), 1), theme))
        number, side = known
        x, y = corner_of_sprite(sprite.x, cell, side), corner_of_sprite(sprite.y, cell, side)
        # Within a layer, what moves lies over what does not.
        depth = sprite.layer + 0.5 * bool(sprite.entity and sprite.cell)
        return number, x, y, side, side, 255, sprite.angle or 0, depth

    def _item_of_patch(self, at: int, patch: Patch, cell: float, theme: Theme) -> Item:
        """A dense grid is one picture with a pixel to each cell. The numbers below zero are kept for these."""
        x, y, stride, bits, color = patch
        rows = max(-(-bits.bit_length() // stride), 1)
        pixels = b"".join(
            map(_pixels_of_bytes(theme.color(color)).__getitem__, bits.to_bytes(rows * stride // 8, "little"))
        )
        self._keep(-1 - at, self._easel.from_pixels(stride, rows, pixels))
        left, top, right, bottom = (round(part * cell) for part in (x, y, x + stride, y + rows))
        return -1 - at, left, top, right - left, bottom - top, 255, 0, _UNDER_SPRITES

    def _picture(self, source: Source, tint: Rgb = WHITE) -> tuple[int, int]:
        """Send a picture to the script if it is new, and return its number and its width."""
        if (source, tint) not in self._numbers:
            picture, number = self._painter.picture_of(source), len(self._numbers)
            self._keep(number, picture if tint == WHITE else self._easel.faded(picture, tint, 1.0))
            self._numbers[source, tint] = number, picture.width
        return self._numbers[source, tint]


@lru_cache(maxsize=16)
def _pixels_of_bytes(color: Rgb) -> list[bytes]:
    """For each value of a byte, its eight bits as RGBA pixels."""
    return [b"".join(bytes((*color, 255 * (byte >> bit & 1))) for bit in range(8)) for byte in range(256)]
