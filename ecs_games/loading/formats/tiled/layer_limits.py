"""Check tile layers against the limits before they are parsed, since a few bytes can unpack to millions."""

import base64
import zlib
from array import array

from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.formats.rows import too_large
from ecs_games.loading.formats.tiled.documents import (
    SAVE_AGAIN,
    Document,
    Raw,
    children,
    drop,
    fields,
    set_defaults,
)
from ecs_games.loading.problems import LoadError, fault

_BYTES_IN_A_CELL = 4
_WINDOW_BITS = {"zlib": zlib.MAX_WBITS, "gzip": zlib.MAX_WBITS + 16}
_OTHER_FORMAT = "in Map > Map Properties, set Tile Layer Format to CSV or zlib"


class LayerLimits:
    """Counts the cells and tiles of one map's layers."""

    def __init__(self, document: Document) -> None:
        self._document, self._cells, self._tiles = document, 0, 0

    def check(self, layer: Raw, is_infinite: bool) -> None:
        is_json = isinstance(layer, dict)
        data = layer if is_json else layer.find("data")
        if data is None:
            return
        if is_json and layer.get("encoding") == "csv":
            del layer["encoding"]
        set_defaults(data, compression="")
        chunks = children(data, "chunks", "chunk")
        if is_infinite and not chunks:
            drop(layer, "data")
            return
        if not is_json and "encoding" not in data.attrib:
            raise self._fault(layer, f"has an element for each tile, which is an old format; {_OTHER_FORMAT}")
        for holder, sized in [(each, each) for each in chunks] or [(data, layer)]:
            width, height = int(fields(sized)["width"]), int(fields(sized)["height"])
            if min(width, height) < 1:
                raise self._fault(layer, f"is {width} by {height}; {SAVE_AGAIN}")
            if not limits.board_fits(width, height):
                raise self._fault(layer, f"is too large: {too_large(width, height)}", "over-limit")
            self._cells += width * height
            if self._cells > limits.MAP_CELLS:
                message = f"takes the map past the limit of {limits.MAP_CELLS:,} cells in all; use fewer layers"
                raise self._fault(layer, message, "over-limit")
            ids = self._ids(
                layer, fields(data), holder["data"] if is_json else holder.text or "", width * height
            )
            if len(ids) != width * height:
                amount = "more" if len(ids) > width * height else "fewer"
                raise self._fault(layer, f"holds {amount} tiles than its {width} by {height}; {SAVE_AGAIN}")
            self._tiles += len(ids) - ids.count(0)
            if self._tiles > limits.ENTITIES:
                message = f"takes the map past the limit of {limits.ENTITIES:,} tiles; make it smaller"
                raise self._fault(layer, message, "over-limit")

    def _ids(self, layer: Raw, spelling: dict[str, str], data: str | list[int], cells: int) -> "array[int]":
        if spelling.get("encoding") != "base64":
            return array("I", map(int, data.split(",")) if isinstance(data, str) else data)
        content, compression = base64.b64decode(str(data)), spelling["compression"]
        if compression and compression not in _WINDOW_BITS:
            raise self._fault(layer, f"is compressed by {compression[:20]}, which is not read; {_OTHER_FORMAT}")
        if compression:
            unpacker = zlib.decompressobj(_WINDOW_BITS[compression])
            try:
                content = unpacker.decompress(content, (cells + 1) * _BYTES_IN_A_CELL)
            except zlib.error:
                raise ValueError(f"it is not {compression} data") from None
            if len(content) <= cells * _BYTES_IN_A_CELL and (unpacker.unused_data or not unpacker.eof):
                raise ValueError("its data does not end where it should")
        return array("I", content)

    def _fault(self, layer: Raw, words: str, code: str = "invalid") -> LoadError:
        name = str(fields(layer).get("name", ""))
        return fault(self._document.spot("name", name), f"the layer {quoted(name)} {words}", code)
