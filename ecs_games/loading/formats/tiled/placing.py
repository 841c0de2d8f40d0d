"""Turn a map's layers into the entities of a level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple, cast

from ecs_games.components import Body, Cell, Ground, Hidden, Kind, Look, Player, Velocity
from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.formats.declare import SCENERY, LevelFile, LevelPlan, Placed
from ecs_games.loading.formats.rows import too_large
from ecs_games.loading.formats.tiled.art import Art
from ecs_games.loading.formats.tiled.geometry import Box, box_in_cell, box_of, cell_of
from ecs_games.loading.formats.tiled.meaning import components_set_by, doubt, kinds_of
from ecs_games.loading.formats.tiled.opening import Layer, Map, Object
from ecs_games.loading.formats.tiled.tilesets import NUMBER, Tile
from ecs_games.loading.problems import Spot

_OVER_GROUND, _OVER_THINGS, _OVER_MOVERS = 2, 4, 7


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
            box = box_of(thing).moved(*layer.offset)
            cell = cell_of(box, self._map.cell, stands=thing.tile is not None)
            for item in self._of_object(layer, thing, box, cell):
                yield cell, item

    def _of_tile(self, layer: Layer, gid: int) -> list[Item]:
        file, tile = self._file, self._map.tilesets.tile(gid)
        name = tile and tile.details.class_
        kinds = kinds_of(file, gid & NUMBER, layer.name, name)
        if tile is None:
            if kinds is None:
                message = f"the layer {quoted(layer.name)} has tiles of no tileset, which are left out; add it"
                file.warn(message, self._map.document.spot("name", layer.name), "left-out")
            return [self._item(layer, kind, None, None, {}) for kind in kinds or ()]
        if kinds is None and name:
            doubt(file, tile.tileset.document, name, is_left_out=False)
        return self._items(layer, kinds, tile, box_in_cell(tile, self._map.cell), {})

    def _of_object(self, layer: Layer, thing: Object, box: Box, cell: Cell) -> list[Item]:
        file, shape, tile, (width, height) = self._file, thing.shape, thing.tile, self._map.cell
        names = shape.class_, tile and tile.details.class_, shape.name
        kinds = kinds_of(file, tile and self._map.tilesets.id_of(tile), layer.name, *names)
        if kinds is None and (name := next(filter(None, names), None)):
            doubt(file, self._map.document, name, is_left_out=tile is None and bool(shape.class_))
        if kinds and not tile and (box.width >= 2 * width or box.height >= 2 * height):
            message = f"a large {kinds[0]} object fills only the cell at its middle; draw an area with tiles"
            file.warn(message, self._map.document.spot("name", layer.name), "left-out")
        box = box.moved(-(cell[0] + 0.5) * width, -(cell[1] + 0.5) * height)
        if kinds:
            # What takes part in the game is drawn where the rules have it.
            box = box._replace(x=0, y=0 if box.degrees else min((height - box.height) / 2, 0))
        shown = replace(layer, visible=layer.visible and shape.visible)
        return self._items(
            shown, kinds, tile, box._replace(x=round(box.x, 1), y=round(box.y, 1)), shape.properties
        )

    def _items(
        self,
        layer: Layer,
        kinds: tuple[str, ...] | None,
        tile: Tile | None,
        box: Box,
        properties: Mapping[str, object],
    ) -> list[Item]:
        if kinds is not None:
            # Of a stack, such as a crate on a goal, the tile shows the topmost.
            return [
                self._item(layer, kind, tile, box if kind == kinds[-1] else None, properties) for kind in kinds
            ]
        return [Item(SCENERY, (), self.art.look(tile, box, layer.tint))] if tile and layer.visible else []

    def _item(
        self, layer: Layer, name: str, tile: Tile | None, box: Box | None, properties: Mapping[str, object]
    ) -> Item:
        file, kind = self._file, self._file.kinds[name]
        properties = {**((tile.details.properties or {}) if tile else {}), **properties}
        components = components_set_by(file, name, properties, self._map.document) if properties else []
        if not layer.visible and not _moves(kind):
            return Item(kind, (*components, Hidden()))
        own = kind.find(Look)
        wants_tile = (own is None or file.blueprint.settings.tiled.art) and Look not in map(type, components)
        if tile and box and wants_tile:
            look = self.art.look(tile, box, layer.tint, name)
            if own is None or look.shape in self.art.drawings:
                components.append(replace(look, layer=own.layer, blink=own.blink, ink=own.ink) if own else look)
        return Item(kind, tuple(components))


def _moves(kind: Kind) -> bool:
    return any(kind.find(each) for each in (Player, Velocity, Body))


def _stacked(layers: list[list[tuple[Cell, Item]]]) -> Iterator[tuple[Cell, Kind, tuple[object, ...]]]:
    """Scenery is drawn over what an earlier layer has in its cell, and over all if it is above the players."""
    players = [at for at, items in enumerate(layers) if any(item.kind.find(Player) for _, item in items)]
    beneath: dict[Cell, int] = {}

    @cache
    def at_height(look: Look, height: float) -> tuple[Look]:
        # A fraction keeps the map's layers in order, between two of the game's.
        return (replace(look, layer=cast(int, height)),)

    for at, items in enumerate(layers):
        for cell, (kind, components, look) in items:
            if look:
                under = max(beneath.get(cell, 0), _OVER_GROUND if look.size > 1 else 0)
                height = _OVER_MOVERS if players and at > players[-1] else under
                components = at_height(look, height + (at + 1) / (len(layers) + 1))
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
