"""Turn a map's layers into the entities of a level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple, cast

from ecs_games.board.hitboxes import kind_moves_freely
from ecs_games.components import Cell, Ground, Hidden, Kind, Look, Player, Velocity
from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.formats.declare import SCENERY, LevelFile, LevelPlan, Placed
from ecs_games.loading.formats.rows import too_large
from ecs_games.loading.formats.tiled.art import Art
from ecs_games.loading.formats.tiled.geometry import (
    PATCH,
    Box,
    box_in_cell,
    box_of,
    cell_of,
    from_middle_of,
    patches_under,
    side_of,
)
from ecs_games.loading.formats.tiled.meaning import components_set_by, doubt, kinds_of
from ecs_games.loading.formats.tiled.opening import Layer, Map, Object
from ecs_games.loading.formats.tiled.tilesets import NUMBER, Tile
from ecs_games.loading.problems import Spot

_OVER_GROUND, _OVER_THINGS, _OVER_MOVERS = 2, 4, 7
_STEPS = 32
"""Each height costs the window a call to draw, so a layer's overlaps are kept in order only this finely."""


class Item(NamedTuple):
    """What a tile or an object puts in its cell, for one of its kinds."""

    kind: Kind
    components: tuple[object, ...] = ()
    look: Look | None = None


def plan_of_map(opened: Map, file: LevelFile) -> LevelPlan:
    placer = _Placer(opened, file)
    with opened.document.explained("this map"):
        # An image that is missing is told of, whether or not this game would draw with it.
        for tileset in opened.tilesets:
            if tileset.parsed.image:
                placer.art.image(tileset, tileset.parsed.image)
        layers = [list(placer.items_in(layer)) for layer in opened.layers]
    size, (left, top) = (opened.size, (0, 0)) if opened.size else _cropped(layers, file)
    placed = []
    for (x, y), kind, components in _stacked(layers):
        if 0 <= x - left < size[0] and 0 <= y - top < size[1]:
            placed.append(Placed(kind if kind is SCENERY else kind.name, (x - left, y - top), components))
        elif kind is not SCENERY:
            message = f"a {kind.name} lies off the map, and is left out; move it, or resize the map"
            file.warn(message, Spot(file.name), "left-out")
    if all(each.kind is SCENERY for each in placed):
        example = next((layer.name for layer in opened.layers if layer.tiles), "Walls")
        remedy = f'give tiles a class, or add tiled.layers = {{ {quoted(example)} = "wall" }} to the game file'
        file.warn(f"nothing in this map is a kind of this game; {remedy}", Spot(file.name), "left-out")
    return LevelPlan(size=size, placed=placed, drawings=placer.art.drawings)


class _Placer:
    def __init__(self, opened: Map, file: LevelFile) -> None:
        self._map, self._file, self.art = opened, file, Art(file, opened.cell)

    def items_in(self, layer: Layer) -> Iterator[tuple[Cell, Item]]:
        dx, dy = (round(pixels / side) for pixels, side in zip(layer.offset, self._map.cell, strict=True))
        by_id = {gid: self._of_tile(layer, gid) for gid in dict.fromkeys(layer.tiles.values())}
        for (x, y), gid in sorted(layer.tiles.items(), key=lambda each: each[0][::-1]):
            for item in by_id[gid]:
                yield (x + dx, y + dy), item
        for thing in layer.objects:
            yield from self._of_object(replace(layer, visible=layer.visible and thing.shape.visible), thing)

    def _of_tile(self, layer: Layer, gid: int) -> list[Item]:
        file, tile = self._file, self._map.tilesets.tile(gid)
        name = tile and tile.details.class_
        kinds = kinds_of(file, gid & NUMBER, layer.name, name)
        if kinds is not None:
            return self._things(layer, kinds, tile, tile and box_in_cell(tile, self._map.cell), {})
        if tile is None:
            message = f"the layer {quoted(layer.name)} has tiles of no tileset, which are left out; add it"
            file.warn(message, self._map.document.spot("name", layer.name), "left-out")
            return []
        if name:
            doubt(file, tile.tileset.document, name, is_left_out=False)
        return self._scenery(layer, tile, box_in_cell(tile, self._map.cell))

    def _of_object(self, layer: Layer, thing: Object) -> Iterator[tuple[Cell, Item]]:
        file, shape, tile, pixels = self._file, thing.shape, thing.tile, self._map.cell
        box = box_of(thing).moved(*layer.offset)
        names = shape.class_, tile and tile.details.class_, shape.name
        kinds = kinds_of(file, tile and self._map.tilesets.id_of(tile), layer.name, *names)
        if kinds is None:
            if name := next(filter(None, names), None):
                doubt(file, self._map.document, name, is_left_out=tile is None and bool(shape.class_))
            yield from self._loose_scenery(layer, tile, box) if tile else ()
            return
        if kinds and not tile and (box.width >= 2 * pixels[0] or box.height >= 2 * pixels[1]):
            message = f"a large {kinds[0]} object fills only the cell at its middle; draw an area with tiles"
            file.warn(message, self._map.document.spot("name", layer.name), "left-out")
        # What takes part in the game is drawn where the rules have it.
        in_cell = box._replace(x=0, y=0 if box.degrees else min((pixels[1] - box.height) / 2, 0))
        for item in self._things(layer, kinds, tile, in_cell, shape.properties):
            yield cell_of(box, pixels, stands=tile is not None), item

    def _loose_scenery(self, layer: Layer, tile: Tile, box: Box) -> Iterator[tuple[Cell, Item]]:
        """It keeps its place to the pixel. A large one is cut up, since a camera draws only what is near."""
        pixels = self._map.cell
        for cell in patches_under(box, pixels, self._map.size):
            part = from_middle_of(cell, box, pixels)
            yield from (
                (cell, each) for each in self._scenery(layer, tile, part, min(side_of(part, pixels), PATCH))
            )

    def _scenery(self, layer: Layer, tile: Tile, box: Box, cells: int = 0) -> list[Item]:
        look = self.art.look(tile, box, layer.tint, cells=cells) if layer.visible else None
        return [Item(SCENERY, (), look)] if look else []

    def _things(
        self,
        layer: Layer,
        names: tuple[str, ...],
        tile: Tile | None,
        box: Box | None,
        own: Mapping[str, object],
    ) -> list[Item]:
        file, items = self._file, []
        properties = {**((tile.details.properties or {}) if tile else {}), **own}
        for kind in map(file.kinds.__getitem__, names):
            components = (
                components_set_by(file, kind.name, properties, self._map.document) if properties else []
            )
            if not layer.visible and not _moves(kind):
                components.append(Hidden())
            # Of a stack, such as a crate on a goal, the tile shows the topmost.
            elif tile and box and kind.name == names[-1] and Look not in map(type, components):
                components += self._tile_as_look(kind, layer, tile, box)
            items.append(Item(kind, tuple(components)))
        return items

    def _tile_as_look(self, kind: Kind, layer: Layer, tile: Tile, box: Box) -> list[Look]:
        own = kind.find(Look)
        if own and not self._file.blueprint.settings.tiled.art:
            return []
        look = self.art.look(tile, box, layer.tint, kind.name)
        if look is None or (own and look.shape not in self.art.drawings):
            return []
        return [replace(look, layer=own.layer, blink=own.blink, ink=own.ink) if own else look]


def _moves(kind: Kind) -> bool:
    return bool(kind.find(Player) or kind.find(Velocity)) or kind_moves_freely(kind)


def _stacked(layers: list[list[tuple[Cell, Item]]]) -> Iterator[tuple[Cell, Kind, tuple[object, ...]]]:
    """Scenery is drawn over what an earlier layer has in its cell, and over all if it is above the players."""
    kinds = [{item.kind.name: item.kind for _, item in items if not item.look}.values() for items in layers]
    top_player, top_ground = (
        max(
            (at for at, found in enumerate(kinds) if any(kind.find(each) for kind in found)),
            default=len(layers),
        )
        for each in (Player, Ground)
    )
    beneath: dict[Cell, int] = {}

    @cache
    def at_height(look: Look, height: float) -> tuple[Look]:
        # A fraction keeps the map's own order, between two of the game's layers.
        return (replace(look, layer=cast(int, height)),)

    for at, items in enumerate(layers):
        lowest = _OVER_MOVERS if at > top_player else _OVER_GROUND if at > top_ground else 0
        for count, (cell, (kind, components, look)) in enumerate(items):
            if look:
                # Only what overhangs its cell can overlap its neighbours.
                step = count * _STEPS // len(items) / _STEPS if look.size_in_cells > 1 else 0
                components = at_height(
                    look, max(lowest, beneath.get(cell, 0)) + (at + 1 + step) / (len(layers) + 1)
                )
            elif not _moves(kind):
                beneath[cell] = max(beneath.get(cell, 0), _OVER_GROUND if kind.find(Ground) else _OVER_THINGS)
            yield cell, kind, components


def _cropped(layers: list[list[tuple[Cell, Item]]], file: LevelFile) -> tuple[tuple[int, int], Cell]:
    """The size and the top left cell of what an infinite map holds."""
    cells = [cell for items in layers for cell, _ in items]
    if not cells:
        raise file.fault("this infinite map holds nothing; draw on it", code="no-level")
    xs, ys = zip(*cells, strict=True)
    size = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if not limits.board_fits(*size):
        raise file.fault(f"{too_large(*size)}, or erase any stray tile that lies far off", code="over-limit")
    return size, (min(xs), min(ys))
