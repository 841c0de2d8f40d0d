"""Draw a Frame with pooled sprites. What has not changed since the last frame costs nothing."""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

import arcade
from arcade.gl import LINEAR, NEAREST
from PIL import Image
from pyglet.math import Mat4

from ecs_games.frontends.shared.art.raster import picture_of, raster_patches
from ecs_games.frontends.shared.art.sources import Figure, Source
from ecs_games.frontends.shared.frame import BoardView, Clipped, Frame, Quad, Rect, corner_of_sprite
from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.scene import Patch, Pose, Scene, Sprite

_MOST_TEXTURES = 3000
_serials = itertools.count()
Pool = arcade.SpriteList[arcade.BasicSprite]


def _texture(image: Image.Image) -> arcade.Texture:
    """With a name and a plain hit box, arcade need not hash the pixels or trace their outline."""
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hash=f"ecs{next(_serials)}")


class Textures(dict[Source, arcade.Texture]):
    def __missing__(self, source: Source) -> arcade.Texture:
        # The atlas frees a texture once nothing refers to it.
        if len(self) >= _MOST_TEXTURES:
            self.clear()
        self[source] = _texture(picture_of(source))
        return self[source]


class QuadLayer:
    def __init__(self, textures: Textures) -> None:
        self._textures, self._pool = textures, arcade.SpriteList[arcade.Sprite]()
        self._shown: Sequence[Quad] = ()

    def show(self, quads: Sequence[Quad]) -> None:
        if quads == self._shown:
            return
        pool, before = self._pool, self._shown
        while len(pool) < len(quads):
            pool.append(arcade.Sprite(self._textures[None]))
        for at, quad in enumerate(quads):
            old = before[at] if at < len(before) else None
            if quad == old:
                continue
            sprite, (x, y, width, height) = pool[at], quad.rect
            if old is None or old.source != quad.source or old.rect[2:] != (width, height):
                sprite.texture = self._textures[quad.picture]
                sprite.size = (width, height)
            if old is None or old[2:] != quad[2:]:
                sprite.color = (*quad.tint, quad.alpha)
                sprite.angle = quad.angle
                sprite.visible = True
            sprite.position = (x + width / 2, -y - height / 2)
        for at in range(len(quads), len(before)):
            pool[at].visible = False
        self._shown = quads

    def draw(self) -> None:
        if self._shown:
            self._pool.draw(filter=NEAREST)


class DenseLayer:
    """A scene's dense grids, as one texture that is written over when they change."""

    def __init__(self, scene: Scene, cell: float) -> None:
        self.size = (scene.width, scene.height)
        self._texture = _texture(Image.new("RGBA", self.size))
        sprite = arcade.BasicSprite(self._texture)
        sprite.size = width, height = round(scene.width * cell), round(scene.height * cell)
        sprite.position = (width / 2, -height / 2)
        self.pool = Pool()
        self.pool.append(sprite)
        self._shown: tuple[Patch, ...] = ()

    def show(self, scene: Scene, theme: Theme) -> None:
        if scene.patches != self._shown and self.pool.atlas:
            self._shown = scene.patches
            self._texture.image.paste(raster_patches(scene, theme))
            self.pool.atlas.update_texture_image(self._texture)


class BoardLayer:
    """A scene's sprites, in pixels from the board's top-left corner."""

    def __init__(self, textures: Textures, cell: float, theme: Theme) -> None:
        self.scale = (cell, theme)
        self._textures = textures
        self._rows: list[tuple[Sprite, ...]] = []
        self._static: dict[int, Pool] = {}
        self._placed: dict[Sprite, arcade.BasicSprite] = {}
        self._spare: dict[tuple[int, bool], list[arcade.BasicSprite]] = {}
        self._moving: dict[int, Pool] = {}
        self._in_use: dict[int, int] = {}
        self._turned: set[int] = set()
        """The layers with a sprite at an angle, whose edges would be ragged without smoothing."""
        self._static_turned: set[int] = set()
        self._arts: dict[Pose, arcade.Texture] = {}
        self._dense: DenseLayer | None = None

    def show(self, scene: Scene) -> None:
        if not scene.patches:
            self._dense = None
        else:
            if self._dense is None or self._dense.size != (scene.width, scene.height):
                self._dense = DenseLayer(scene, self.scale[0])
            self._dense.show(scene, self.scale[1])
        for before, row in itertools.zip_longest(self._rows, scene.rows, fillvalue=()):
            if before is not row:
                self._change_row(set(before), row)
        self._rows = list(scene.rows)
        self._show_moving(scene.moving)

    def _show_moving(self, sprites: Sequence[Sprite]) -> None:
        used: dict[int, int] = {}
        for sprite in sprites:
            pool = self._moving.get(sprite.layer)
            if pool is None:
                pool = self._moving[sprite.layer] = Pool()
            at = used.get(sprite.layer, 0)
            used[sprite.layer] = at + 1
            if at == len(pool):
                pool.append(arcade.Sprite(self._textures[None]))
            self._update_sprite(pool[at], sprite)
            cast(arcade.Sprite, pool[at]).angle = sprite.angle or 0.0
        self._turned = {sprite.layer for sprite in sprites if sprite.angle}
        for layer, count in self._in_use.items():
            for at in range(used.get(layer, 0), count):
                self._moving[layer][at].visible = False
        self._in_use = used

    def draw(self) -> None:
        if self._dense:
            self._dense.pool.draw(filter=NEAREST)
        for layer in sorted({*self._static, *self._in_use}):
            for pools, turned in ((self._static, self._static_turned), (self._moving, self._turned)):
                if layer in pools:
                    pools[layer].draw(filter=LINEAR if layer in turned else NEAREST)

    def _change_row(self, before: set[Sprite], row: tuple[Sprite, ...]) -> None:
        for gone in before.difference(row):
            # Removing from a SpriteList is slow, so a sprite is hidden and used again.
            self._placed[gone].visible = False
            self._spare[gone.layer, bool(gone.angle)].append(self._placed.pop(gone))
        for sprite in row:
            if sprite in before:
                continue
            if sprite.layer not in self._static:
                self._static[sprite.layer] = Pool()
            if spare := self._spare.setdefault((sprite.layer, bool(sprite.angle)), []):
                self._update_sprite(self._placed.setdefault(sprite, spare.pop()), sprite)
            else:
                # A BasicSprite is quicker to make, but cannot turn.
                drawn = (arcade.Sprite if sprite.angle else arcade.BasicSprite)(self._textures[None])
                self._update_sprite(self._placed.setdefault(sprite, drawn), sprite)
                self._static[sprite.layer].append(self._placed[sprite])
            if sprite.angle:
                cast(arcade.Sprite, self._placed[sprite]).angle = sprite.angle
                if sprite.angle % 90:
                    self._static_turned.add(sprite.layer)

    def _update_sprite(self, drawn: arcade.BasicSprite, sprite: Sprite) -> None:
        cell, theme = self.scale
        texture = self._arts.get(sprite.art)
        if texture is None:
            if len(self._arts) >= _MOST_TEXTURES:
                self._arts.clear()
            texture = self._arts[sprite.art] = self._textures[Figure(sprite.art, max(int(cell), 1), theme)]
        if drawn.texture is not texture:
            drawn.texture = texture
        side = texture.width
        left, top = corner_of_sprite(sprite.x, cell, side), corner_of_sprite(sprite.y, cell, side)
        drawn.position = (left + side / 2, -top - side / 2)
        drawn.visible = True


class Renderer:
    def __init__(self, window: arcade.Window) -> None:
        self._window, self._textures = window, Textures()
        self._layers: dict[int, QuadLayer | BoardLayer] = {}

    def update(self, frame: Frame) -> None:
        for at, content in enumerate(frame.layers):
            layer = self._layers.get(at)
            if isinstance(content, BoardView):
                theme = frame.theme.for_board(content.scene.dark)
                if not isinstance(layer, BoardLayer) or layer.scale != (content.cell, theme):
                    layer = self._layers[at] = BoardLayer(self._textures, content.cell, theme)
                layer.show(content.scene)
            else:
                if not isinstance(layer, QuadLayer):
                    layer = self._layers[at] = QuadLayer(self._textures)
                layer.show(content.quads if isinstance(content, Clipped) else content)

    def draw(self, frame: Frame) -> None:
        """Afterwards arcade draws as in a new window: by the default camera, with nothing clipped."""
        try:
            self.update(frame)
        except Exception:
            # A game's own shape has raised, and left a layer half changed.
            self._layers.clear()
            raise
        window, ctx = self._window, self._window.ctx
        width, height = window.get_size()
        window.default_camera.use()
        if window.viewport != (0, 0, width, height):
            window.viewport = (0, 0, width, height)
        ctx.screen.scissor = None
        window.clear(frame.theme.page)
        corner = None
        for at, content in enumerate(frame.layers):
            wanted = content.corner if isinstance(content, BoardView) else (0, 0)
            if wanted != corner:
                x, y = corner = wanted
                ctx.projection_matrix = _projection(-x, frame.width - x, y - frame.height, y)
            if isinstance(content, list):
                self._layers[at].draw()
            else:
                ctx.screen.scissor = self._scissor(content.rect, frame)
                self._layers[at].draw()
                ctx.screen.scissor = None
        ctx.projection_matrix = _projection(0, max(width, 1), 0, max(height, 1))

    def _scissor(self, rect: Rect, frame: Frame) -> tuple[int, int, int, int]:
        # The scissor is in window units, and the frame in pixels.
        ratio = frame.width / max(self._window.width, 1)
        x, y, width, height = (round(n / ratio) for n in (rect.x, frame.height - rect.bottom, *rect[2:]))
        return x, y, width, height


@lru_cache(maxsize=8)
def _projection(left: int, right: int, bottom: int, top: int) -> Mat4:
    return Mat4.orthogonal_projection(left, right, bottom, top, -100, 100)
