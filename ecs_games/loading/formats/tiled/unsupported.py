"""Warn of the parts of a map that are ignored, so that nobody waits for them to take effect."""

from collections.abc import Iterable

from ecs_games.core.errors import quoted
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.tiled.documents import Document, Raw, children, fields
from ecs_games.loading.problems import Spot

_MOST_WARNINGS, _MOST_NAMED = 100, 4
_PLAIN_TYPES = ("string", "int", "float", "bool")


def has_enough_warnings(file: LevelFile) -> bool:
    return len(file.warnings) >= _MOST_WARNINGS


def warn(file: LevelFile, message: str, spot: Spot, code: str = "left-out") -> None:
    if not has_enough_warnings(file):
        file.warn(message, spot, code)


def property_names(raw: Raw) -> list[str]:
    if isinstance(raw, dict) and isinstance(raw.get("properties"), dict):
        return list(raw["properties"])
    return [str(fields(each).get("name", "")) for each in _properties(raw)]


def _properties(raw: Raw) -> list[Raw]:
    if isinstance(raw, dict):
        return raw["properties"] if isinstance(raw.get("properties"), list) else []
    return [each for listed in raw.findall("properties") for each in listed]


def keep_plain_properties(file: LevelFile, document: Document, raw: Raw) -> None:
    """Only numbers, words and flags can set a field, and pytiled-parser fails on a blank colour."""
    plain = []
    for each in _properties(raw):
        name, sort = str(fields(each).get("name", "")), fields(each).setdefault("type", "string")
        if sort in _PLAIN_TYPES:
            plain.append(each)
            continue
        remedy = f"give each member as a property of its own, named {name}.FIELD"
        remedy = remedy if sort == "class" else "make it a string, a number or a bool"
        message = (
            f"the property {quoted(name)} is of the type {quoted(str(sort))}, and is passed over; {remedy}"
        )
        warn(file, message, document.spot("name", name))
    if isinstance(raw, dict) and isinstance(raw.get("properties"), list):
        raw["properties"] = plain
    for listed in () if isinstance(raw, dict) else raw.findall("properties"):
        listed[:] = [each for each in listed if each in plain]


def warn_of_unused_properties(file: LevelFile, document: Document, names: Iterable[str], owner: str) -> None:
    if listed := list(names):
        shown = ", ".join(map(quoted, listed[:_MOST_NAMED])) + ", ..." * (len(listed) > _MOST_NAMED)
        remedy = "only a tile or an object that is a kind takes properties"
        message = f"the properties of {owner} ({shown}) are passed over; {remedy}"
        warn(file, message, document.spot("name", listed[0]))


def check_map(file: LevelFile, document: Document) -> None:
    warn_of_unused_properties(file, document, property_names(document.root), "the map")
    if color := fields(document.root).get("backgroundcolor"):
        message = "the map's background colour is not drawn; use a layer of tiles, or the game's backdrop"
        warn(file, message, document.spot("backgroundcolor", color))


def check_layer(file: LevelFile, document: Document, raw: Raw) -> None:
    """Check a layer or a group."""
    own = fields(raw)
    name = str(own.get("name", ""))
    layer, spot = f"the layer {quoted(name)}", document.spot("name", name)
    warn_of_unused_properties(file, document, property_names(raw), layer)
    if (mode := own.get("mode", "normal")) != "normal":
        remedy = "set its blend mode to Normal, and use a tint or an opacity"
        warn(file, f"{layer} has the blend mode {quoted(str(mode))}, which is not used; {remedy}", spot)
    if any(float(own.get(key, 1)) != 1 for key in ("parallaxx", "parallaxy")):
        warn(file, f"{layer} has a parallax, which is not used; the game's backdrop can scroll so", spot)


def check_tileset(file: LevelFile, document: Document, raw: Raw, tiles: list[Raw]) -> None:
    name = str(fields(raw).get("name", ""))
    tileset = f"the tileset {quoted(name)}"
    warn_of_unused_properties(file, document, property_names(raw), tileset)
    groups = (group for tile in tiles for group in children(tile, "objectgroup", "objectgroup"))
    if any(children(group, "objects", "object") for group in groups):
        remedy = "a solid kind fills its cell, and a body has a box of its own"
        warn(file, f"the collision shapes in {tileset} are not used; {remedy}", document.spot("name", name))
