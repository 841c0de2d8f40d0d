"""Read a map into flat layers of tiles and objects.

pytiled-parser is given each part, and never a file: by itself it would open whatever a map names, anywhere.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import pytiled_parser as tiled
from pytiled_parser import tiled_object as shapes
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import tiled_object as xml_object

from ecs_games.components import Cell
from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.rows import too_large
from ecs_games.loading.formats.tiled.documents import (
    Document,
    Raw,
    children,
    document_beside,
    drop,
    fields,
    read_document,
    set_defaults,
)
from ecs_games.loading.formats.tiled.layer_limits import LayerLimits
from ecs_games.loading.formats.tiled.tilesets import Tile, Tileset, Tilesets
from ecs_games.loading.formats.tiled.unsupported import check_layer, check_map, keep_plain_properties, warn
from ecs_games.loading.problems import fault

Tint = tuple[float, ...]
"""What red, green, blue and alpha are each multiplied by."""
NO_TINT = (1.0, 1.0, 1.0, 1.0)
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_ORIENTATIONS = {"staggered": "staggered isometric"}


@dataclass(frozen=True)
class Object:
    shape: shapes.TiledObject
    tile: Tile | None
    opacity: float = 1.0


@dataclass(frozen=True)
class Layer:
    """A layer, with the visibility, tint and offset of the groups that it is in."""

    name: str = ""
    visible: bool = True
    tint: Tint = NO_TINT
    offset: tuple[float, float] = (0, 0)
    classes: tuple[str, ...] = ()
    """Its own, and then those of its groups from the inside out."""
    tiles: dict[Cell, int] = field(default_factory=dict)
    objects: list[Object] = field(default_factory=list)


@dataclass(frozen=True)
class Map:
    document: Document
    size: tuple[int, int] | None
    """None if it is infinite."""
    cell: tuple[int, int]
    """In pixels."""
    tilesets: Tilesets
    layers: list[Layer]
    render_order: tuple[int, int]
    """The way, across and down, in which the tiles of a layer are drawn one after another."""


def open_map(text: str, file: LevelFile) -> Map:
    # Blank lines stand for any front matter, so that the lines keep their numbers.
    document = read_document("\n" * (file.lines[0][0] - 1 if file.lines else 0) + text, file.name, "map")
    with document.reporting_damage("this map"):
        own = fields(document.root)
        if (orientation := own.get("orientation", "orthogonal")) != "orthogonal":
            named = _ORIENTATIONS.get(orientation, orientation[:30])
            message = f"this map is {named}, and a board has square cells; draw it as an orthogonal map"
            raise fault(document.spot("orientation", orientation), message)
        size = None if int(own.get("infinite", 0)) else (int(own["width"]), int(own["height"]))
        cell = int(own["tilewidth"]), int(own["tileheight"])
        if min(*cell, *size or ()) < 1 or max(cell) > limits.IMAGE_SIDE:
            raise ValueError("a size is out of range")
        if size and not limits.board_fits(*size):
            raise fault(document.spot("width", size[0]), too_large(*size), "over-limit")
        reader = _Reader(document, file, is_infinite=size is None)
        order = str(own.get("renderorder", "right-down"))
        way = -1 if order.startswith("left") else 1, -1 if order.endswith("up") else 1
        check_map(file, document)
        return Map(document, size, cell, reader.tilesets, reader.layers(), way)


class _Reader:
    def __init__(self, document: Document, file: LevelFile, is_infinite: bool) -> None:
        self._document, self._file, self._is_infinite = document, file, is_infinite
        self._known: dict[str, Tileset] = {}
        self._templates: dict[str, Object] = {}
        self.tilesets = Tilesets(document, file, self._known)

    def layers(self) -> list[Layer]:
        found = list(itertools.islice(self._walk(self._document.root, ()), limits.MAP_LAYERS + 1))
        if len(found) > limits.MAP_LAYERS:
            raise self._file.fault(
                f"this map is over the limit of {limits.MAP_LAYERS} layers; merge some", code="over-limit"
            )
        layer_limits = LayerLimits(self._document)
        for *_, raw in found:
            with self._reporting_damage(raw):
                if _sort_of(raw) in ("layer", "tilelayer"):
                    layer_limits.check(raw, self._is_infinite)
        return [self._layer(*line) for line in found]

    def _walk(self, parent: Raw, groups: tuple[Raw, ...]) -> Iterator[tuple[Raw, ...]]:
        """Each layer, bottom first, after the groups that it lies in."""
        if len(groups) > limits.NESTING:
            raise self._file.fault(
                f"groups are nested over {limits.NESTING} deep; flatten them", code="over-limit"
            )
        for raw in children(parent, "layers", *_LAYER_TAGS):
            if _sort_of(raw) != "imagelayer":
                with self._reporting_damage(raw):
                    check_layer(self._file, self._document, raw)
            if _sort_of(raw) == "group":
                yield from self._walk(raw, (*groups, raw))
            elif _sort_of(raw) == "imagelayer":
                name = str(fields(raw).get("name", ""))
                message = f"the image layer {quoted(name)} is not drawn; use tiles, or the game's backdrop"
                warn(self._file, message, self._document.spot("name", name))
            else:
                yield (*groups, raw)

    def _reporting_damage(self, raw: Raw) -> Any:
        name = str(fields(raw).get("name", ""))
        return self._document.reporting_damage(f"the layer {quoted(name)}", "name", name)

    def _layer(self, *line: Raw) -> Layer:
        layer, raw = Layer(), line[-1]
        with self._reporting_damage(raw):
            for each in line:
                layer = _within(layer, each)
            if _sort_of(raw) == "objectgroup":
                objects = [self._object(each) for each in children(raw, "objects", "object")]
                if fields(raw).get("draworder", "topdown") == "topdown":
                    objects.sort(key=lambda each: each.shape.coordinates.y)
                return replace(layer, objects=objects)
            return replace(layer, tiles=_tiles_of(raw))

    def _object(self, raw: Raw) -> Object:
        """An object, with its template's values for whatever it does not set."""
        source, own = fields(raw).get("template"), set(fields(raw))
        if not source:
            return self._parse_object(raw, self._document, self.tilesets)
        if source not in self._templates:
            document = document_beside(self._file, self._document, "template", source, "template")
            with document.reporting_damage("this template"):
                tilesets = Tilesets(document, self._file, self._known)
                [first, *_] = children(document.root, "object", "object")
                self._templates[source] = self._parse_object(first, document, tilesets)
        template, made = self._templates[source], self._parse_object(raw, self._document, self.tilesets)
        shape, usual = made.shape, template.shape
        for key in ("width", "rotation", "visible", "name"):
            name = "size" if key == "width" else key
            setattr(shape, name, getattr(shape if key in own else usual, name))
        shape.class_, shape.properties = shape.class_ or usual.class_, usual.properties | shape.properties
        if isinstance(usual, shapes.Polygon | shapes.Polyline) and not hasattr(shape, "points"):
            shape = shapes.Polygon(points=usual.points, **vars(shape))
        return Object(shape, made.tile or template.tile, (made if "opacity" in own else template).opacity)

    def _parse_object(self, raw: Raw, document: Document, tilesets: Tilesets) -> Object:
        if children(raw, "text", "text"):
            message = "the words of a text object are not drawn; use a kind with a label"
            warn(self._file, message, document.spot("id", fields(raw).get("id", 0)))
        drop(raw, "template", "text")
        keep_plain_properties(self._file, document, raw)
        set_defaults(raw, id=0, x=0, y=0, width=0, height=0, rotation=0, visible=1, name="", opacity=1)
        shape = (json_object if isinstance(raw, dict) else xml_object).parse(raw, "utf-8")
        opacity = float(fields(raw)["opacity"])
        corners = [number for point in getattr(shape, "points", ()) for number in point]
        numbers = (*shape.coordinates, *shape.size, shape.rotation, opacity, *corners)
        if not all(abs(each) < 2**31 for each in numbers):
            raise ValueError(f"a number of object {shape.id} is out of range")
        shape.name, shape.class_ = str(shape.name), str(shape.class_ or "")
        tile = tilesets.tile(shape.gid) if isinstance(shape, shapes.Tile) else None
        return Object(shape, tile, min(max(opacity, 0), 1))


def _sort_of(raw: Raw) -> str:
    return str(raw["type"] if isinstance(raw, dict) else raw.tag)


def _within(group: Layer, raw: Raw) -> Layer:
    own = fields(raw)
    color = tiled.util.parse_color(own["tintcolor"]) if own.get("tintcolor") else (255,) * 4
    tint = [each / 255 for each in color]
    tint[3] *= min(max(float(own.get("opacity", 1)), 0), 1)
    offset = group.offset[0] + float(own.get("offsetx", 0)), group.offset[1] + float(own.get("offsety", 0))
    if not all(map(math.isfinite, (*offset, *tint))):
        raise ValueError("a number is out of range")
    return Layer(
        str(own.get("name", "")),
        group.visible and bool(int(own.get("visible", 1))),
        tuple(outer * inner for outer, inner in zip(group.tint, tint, strict=True)),
        offset,
        (str(own["class"]), *group.classes) if own.get("class") else group.classes,
    )


def _tiles_of(raw: Raw) -> dict[Cell, int]:
    if _sort_of(raw) not in ("layer", "tilelayer"):
        raise ValueError(f"its type is {_sort_of(raw)}")
    drop(raw, "properties", "offsetx", "tintcolor")
    set_defaults(raw, name="", opacity=1, visible=1)
    parsed: Any = (json_layer if isinstance(raw, dict) else xml_layer).parse(raw, "utf-8")
    blocks = [(each.coordinates, each.data) for each in parsed.chunks or ()] or [((0, 0), parsed.data or ())]
    return {
        (int(left) + x, int(top) + y): gid
        for (left, top), rows in blocks
        for y, row in enumerate(rows)
        for x, gid in enumerate(row)
        if gid
    }
