"""Tilesets: what a tile's number stands for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pytiled_parser as tiled
from pytiled_parser.parsers.json import tileset as from_json
from pytiled_parser.parsers.tmx import tileset as from_xml

from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.tiled.documents import (
    Document,
    Raw,
    children,
    document_beside,
    drop,
    fields,
    set_defaults,
)
from ecs_games.loading.formats.tiled.unsupported import check_tileset, keep_plain_properties

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
NUMBER = (1 << 28) - 1
"""The bits of a global id that are not flips."""


@dataclass(frozen=True, eq=False)
class Tileset:
    parsed: tiled.Tileset
    document: Document


class Tile(NamedTuple):
    tileset: Tileset
    number: int
    """Its place in its tileset, from 0."""
    flips: int = 0

    @property
    def details(self) -> tiled.Tile:
        return (self.tileset.parsed.tiles or {}).get(self.number) or tiled.Tile(id=self.number)


class Tilesets:
    """The tilesets that a map or a template lists, by their first global ids."""

    def __init__(self, document: Document, file: LevelFile, known: dict[str, Tileset]) -> None:
        """`known` has the files that are read already."""
        self._by_first: dict[int, Tileset] = {}
        listed = children(
            document.root, "tilesets" if "tilesets" in fields(document.root) else "tileset", "tileset"
        )
        for raw in listed:
            source = fields(raw).get("source")
            # Tiled's own tileset for automapping is inside the program.
            if source and source.startswith(":/"):
                continue
            if source and (path := document.path_of(source)) not in known:
                own = document_beside(file, document, "source", source, "tileset")
                known[path] = _parse(own.root, own, file)
            self._by_first[int(fields(raw)["firstgid"])] = (
                known[path] if source else _parse(raw, document, file)
            )

    def __iter__(self) -> Iterator[Tileset]:
        return iter(self._by_first.values())

    def tile(self, gid: int) -> Tile | None:
        first = max((each for each in self._by_first if each <= gid & NUMBER), default=None)
        return None if first is None else Tile(self._by_first[first], (gid & NUMBER) - first, gid & ~NUMBER)

    def id_of(self, tile: Tile) -> int | None:
        """A template counts its tiles in its own way, and `tiled.tiles` in the map's."""
        return next(
            (first + tile.number for first, each in self._by_first.items() if each is tile.tileset), None
        )


def _parse(raw: Raw, document: Document, file: LevelFile) -> Tileset:
    with document.reporting_damage("a tileset", "name", fields(raw).get("name", "")):
        set_defaults(raw, name="", tilecount=0, columns=0, spacing=0, margin=0)
        old_tiles = raw.get("tiles") if isinstance(raw, dict) else None
        tiles = list(old_tiles.values()) if isinstance(old_tiles, dict) else children(raw, "tiles", "tile")
        check_tileset(file, document, raw, tiles)
        drop(raw, "properties", "wangsets", "grid", "transformations", "backgroundcolor")
        for each in tiles:
            # Its collision shapes are not used, and could name more files for the parser to open.
            drop(each, "objectgroup")
            keep_plain_properties(file, document, each)
        for image in () if isinstance(raw, dict) else raw.iter("image"):
            set_defaults(image, width=0, height=0)
        parsed = (from_json if isinstance(raw, dict) else from_xml).parse(raw, 1, "utf-8")
        if min(parsed.tile_width, parsed.tile_height) < 1 or min(parsed.spacing, parsed.margin) < 0:
            raise ValueError("its tiles have no size")
    return Tileset(parsed, document)
