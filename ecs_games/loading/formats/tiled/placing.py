"""Turn a map's layers into the entities of a level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ecs_games.components import Cell, Hidden, Kind, Look
from ecs_games.core import limits
from ecs_games.core.errors import quoted, with_article
from ecs_games.loading.formats.declare import SCENERY, LevelFile, LevelPlan, Placed
from ecs_games.loading.formats.rows import too_large
from ecs_games.loading.formats.tiled.art import Art
from ecs_games.loading.formats.tiled.draw_order import Item, Items, moves, stacked
from ecs_games.loading.formats.tiled.geometry import (
    PATCH,
    Box,
    box_in_cell,
    box_of,
    cell_of,
    cells_under,
    from_middle_of,
    patches_under,
    side_of,
)
from ecs_games.loading.formats.tiled.kinds import (
    components_set_by,
    kinds_of,
    warn_of_unknown_class,
    warn_of_unknown_properties,
)
from ecs_games.loading.formats.tiled.maps import Layer, Map, Object
from ecs_games.loading.formats.tiled.tilesets import NUMBER, Tile
from ecs_games.loading.formats.tiled.unsupported import warn, warn_of_unused_properties
from ecs_games.loading.problems import Spot


def plan_of_map(opened: Map, file: LevelFile) -> LevelPlan:
    placer = _Placer(opened, file)
    with opened.document.reporting_damage("this map"):
        # A missing image is reported, even if this game would not draw with it.
        for tileset in opened.tilesets:
            if tileset.parsed.image:
                placer.art.image(tileset, tileset.parsed.image)
        layers = [
            Items(list(placer.items_in(layer)), opened.render_order if layer.tiles else None)
            for layer in opened.layers
        ]
    size, (left, top) = (opened.size, (0, 0)) if opened.size else _cropped(layers, file)
    placed = []
    for (x, y), kind, components in stacked(layers):
        if 0 <= x - left < size[0] and 0 <= y - top < size[1]:
            placed.append(Placed(kind if kind is SCENERY else kind.name, (x - left, y - top), components))
        elif kind is not SCENERY:
            message = f"{with_article(kind.name)} lies off the map, and is left out; move it, or resize the map"
            file.warn(message, Spot(file.name), "left-out")
    if all(each.kind is SCENERY for each in placed):
        example = next((layer.name for layer in opened.layers if layer.tiles), "Walls")
        setting = f'tiled.layers = {{ {quoted(example)} = "wall" }}'
        remedy = f"give tiles or a layer a class, or add {setting} to the game file"
        file.warn(f"nothing in this map is a kind of this game; {remedy}", Spot(file.name), "left-out")
    return LevelPlan(size=size, placed=placed, drawings=placer.art.drawings)


class _Placer:
    def __init__(self, opened: Map, file: LevelFile) -> None:
        self._map, self._file, self.art = opened, file, Art(file, opened.cell)

    def items_in(self, layer: Layer) -> Iterator[tuple[Cell, Item]]:
        (x_pixels, y_pixels), (width, height) = layer.offset, self._map.cell
        dx, dy = round(x_pixels / width), round(y_pixels / height)
        shift = x_pixels - dx * width, y_pixels - dy * height
        if layer.classes and kinds_of(self._file, None, layer.name, *layer.classes) is None:
            warn_of_unknown_class(self._file, self._map.document, layer.classes[0], is_left_out=False)
        by_id = {gid: self._of_tile(layer, gid, shift) for gid in dict.fromkeys(layer.tiles.values())}
        for (x, y), gid in sorted(layer.tiles.items(), key=lambda each: each[0][::-1]):
            for item in by_id[gid]:
                yield (x + dx, y + dy), item
        for obj in layer.objects:
            tint = *layer.tint[:3], layer.tint[3] * obj.opacity
            yield from self._of_object(
                replace(layer, visible=layer.visible and obj.shape.visible, tint=tint), obj
            )

    def _of_tile(self, layer: Layer, gid: int, shift: tuple[float, float]) -> list[Item]:
        """`shift` is the part of the layer's offset that is less than a cell. Only scenery can lie so."""
        file, tile = self._file, self._map.tilesets.tile(gid)
        name = tile and tile.details.class_
        kinds = kinds_of(file, gid & NUMBER, layer.name, name, *layer.classes)
        if kinds is not None:
            return self._game_items(layer, kinds, tile, tile and box_in_cell(tile, self._map.cell), {})
        if tile is None:
            message = f"the layer {quoted(layer.name)} has tiles of no tileset, which are left out; add it"
            file.warn(message, self._map.document.spot("name", layer.name), "left-out")
            return []
        if name:
            warn_of_unknown_class(file, tile.tileset.document, name, is_left_out=False)
        warn_of_unused_properties(file, tile.tileset.document, tile.details.properties or (), "scenery")
        return self._scenery(layer, tile, box_in_cell(tile, self._map.cell).moved(*shift))

    def _of_object(self, layer: Layer, obj: Object) -> Iterator[tuple[Cell, Item]]:
        file, shape, tile, pixels = self._file, obj.shape, obj.tile, self._map.cell
        box, document = box_of(obj).moved(*layer.offset), self._map.document
        names = shape.class_, tile and tile.details.class_, shape.name
        kinds = kinds_of(file, tile and self._map.tilesets.id_of(tile), layer.name, *names, *layer.classes)
        if kinds is None:
            if name := next(filter(None, names), None):
                warn_of_unknown_class(file, document, name, is_left_out=tile is None)
            elif tile is None:
                remedy = "give them or the layer a class, or name the layer in tiled.layers"
                message = f"the layer {quoted(layer.name)} has shapes of no kind, which are left out; {remedy}"
                warn(file, message, document.spot("name", layer.name))
            if tile:
                warn_of_unused_properties(file, document, shape.properties, "scenery")
                warn_of_unused_properties(file, tile.tileset.document, tile.details.properties or (), "scenery")
                yield from self._loose_scenery(layer, tile, box)
            return
        if kinds and not tile and (box.width >= 2 * pixels[0] or box.height >= 2 * pixels[1]):
            message = f"a large {kinds[0]} object fills only the cell at its middle; draw an area with tiles"
            file.warn(message, self._map.document.spot("name", layer.name), "left-out")
        # An entity of the game is drawn in its cell, and not at the object's exact pixel.
        in_cell = box._replace(x=0, y=0 if box.degrees else min((pixels[1] - box.height) / 2, 0))
        for item in self._game_items(layer, kinds, tile, in_cell, shape.properties):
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
        return [self._item(SCENERY, (), look, box)] if look else []

    def _item(self, kind: Kind, components: tuple[object, ...], look: Look, box: Box) -> Item:
        return Item(kind, components, look, cells_under(box, self._map.cell, int(look.size_in_cells)))

    def _game_items(
        self,
        layer: Layer,
        names: tuple[str, ...],
        tile: Tile | None,
        box: Box | None,
        own: Mapping[str, object],
    ) -> list[Item]:
        file, items = self._file, []
        properties = {**((tile.details.properties or {}) if tile else {}), **own}
        sources = {
            name: tile.tileset.document if tile and name not in own else self._map.document
            for name in properties
        }
        warn_of_unknown_properties(file, names, sources)
        for kind in map(file.kinds.__getitem__, names):
            components = tuple(components_set_by(file, kind.name, properties, sources))
            # Of a stack, such as a crate on a goal, the tile shows the topmost.
            shows_tile = kind.name == names[-1] and Look not in map(type, components)
            if not layer.visible and not moves(kind):
                items.append(Item(kind, (*components, Hidden())))
            elif tile and box and shows_tile and (look := self._tile_as_look(kind, layer, tile, box)):
                items.append(self._item(kind, components, look, box))
            else:
                items.append(Item(kind, components))
        return items

    def _tile_as_look(self, kind: Kind, layer: Layer, tile: Tile, box: Box) -> Look | None:
        own = kind.find(Look)
        if own and not self._file.blueprint.settings.tiled.art:
            return None
        look = self.art.look(tile, box, layer.tint, kind.name)
        if look is None or (own and look.shape not in self.art.drawings):
            return None
        return replace(look, layer=own.layer, blink=own.blink, ink=own.ink) if own else look


def _cropped(layers: list[Items], file: LevelFile) -> tuple[tuple[int, int], Cell]:
    """The size and the top left cell of what an infinite map holds."""
    cells = [cell for layer in layers for cell, _ in layer.placed]
    if not cells:
        raise file.fault("this infinite map holds nothing; draw on it", code="no-level")
    xs, ys = zip(*cells, strict=True)
    size = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if not limits.board_fits(*size):
        raise file.fault(f"{too_large(*size)}, or erase any stray tile that lies far off", code="over-limit")
    return size, (min(xs), min(ys))
