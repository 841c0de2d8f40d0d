"""Tiled's files, before they are parsed. The same helpers read an element in XML and an object in JSON."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from ecs_games.core.errors import quoted
from ecs_games.loading.file_types import text_format
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.problems import Spot, fault
from ecs_games.loading.text import decode, lines_of

Raw = Any
"""An Element, or a dict."""
SAVE_AGAIN = "open it in Tiled, and save it again"


def fields(raw: Raw) -> dict[str, Any]:
    return raw if isinstance(raw, dict) else raw.attrib


def children(raw: Raw, key: str, *tags: str) -> list[Raw]:
    """The children under a key in JSON, or with one of the tags in XML."""
    if not isinstance(raw, dict):
        return [each for each in raw if each.tag in tags]
    found = raw.get(key) or []
    return found if isinstance(found, list) else [found]


def drop(raw: Raw, *names: str) -> None:
    for name in names:
        fields(raw).pop(name, None)
        for child in () if isinstance(raw, dict) else raw.findall(name):
            raw.remove(child)


def set_defaults(raw: Raw, **defaults: object) -> None:
    """pytiled-parser insists on fields that Tiled leaves out, or once did."""
    for name, value in defaults.items():
        fields(raw).setdefault(name, value if isinstance(raw, dict) else str(value))


@dataclass(frozen=True)
class Document:
    file: str
    text: str
    root: Raw
    folder: str = ""
    """Its folder, from the map's."""
    _spots: dict[tuple[str, str], Spot] = field(default_factory=dict)

    def path_of(self, name: object) -> str:
        """The path, from the map's folder, of a file that this one names."""
        return posixpath.normpath(posixpath.join(self.folder, str(name).replace("\\", "/")))

    def spot(self, key: str, value: object) -> Spot:
        """Where a field is first written with this value. Neither parser keeps places."""
        if (key, str(value)) not in self._spots:
            self._spots[key, str(value)] = self._search(key, value)
        return self._spots[key, str(value)]

    def _search(self, key: str, value: object) -> Spot:
        spelt = re.escape(str(value)).replace("/", r"\\?/")
        found = re.search(rf'\b{key}"?\s*[=:]\s*"?{spelt}[",\s}}]', self.text)
        at = found.start() if found else 0
        return Spot(self.file, self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at))

    @contextmanager
    def reporting_damage(self, what: str, key: str = "", value: object = "") -> Iterator[None]:
        """Turn the exceptions that a missing or mistyped field causes into a problem that names `what`."""
        try:
            yield
        except (KeyError, ValueError, TypeError, AttributeError, IndexError, ArithmeticError) as error:
            is_missing = isinstance(error, KeyError)
            why = f"has no {quoted(str(error.args[0]))}" if is_missing else f"is damaged ({str(error)[:80]})"
            spot = self.spot(key, value) if key else Spot(self.file)
            raise fault(spot, f"{what} {why}; {SAVE_AGAIN}") from None


def read_document(text: str, file: str, sort: str, folder: str = "") -> Document:
    """`sort` is `map`, `tileset` or `template`."""
    root = _xml(text, file) if text.lstrip().startswith("<") else _json(text, file, sort)
    required_key = {"map": "layers", "tileset": "tilewidth", "template": "object"}[sort]
    found = (
        root.get("type", required_key in root and sort)
        if isinstance(root, dict)
        else getattr(root, "tag", None)
    )
    if found in ("map", "tileset", "template", "world") and found != sort:
        raise fault(Spot(file), f"this is a Tiled {found}, and not a {sort}; name a {sort}", "no-level")
    if found != sort:
        what, remedy = text_format(text) or ("", "")
        if what in ("", "JSON", "XML"):
            raise fault(
                Spot(file), f"this is not a Tiled {sort}; save one from Tiled, as XML or JSON", "no-level"
            )
        raise fault(Spot(file), f"this is not a Tiled {sort}, but {what}; {remedy}", "no-level")
    return Document(file, text, root, folder)


def document_beside(file: LevelFile, owner: Document, key: str, name: str, sort: str) -> Document:
    path, spot = owner.path_of(name), owner.spot(key, name)
    content = file.beside.read(path, spot)
    if content is None:
        remedy = "put it there, or embed the tileset in the map" if sort == "tileset" else "put it there"
        raise fault(spot, f"there is no {sort} file {quoted(path)}, counting from the map; {remedy}", "no-file")
    shown = posixpath.normpath(posixpath.join(posixpath.dirname(file.name.replace("\\", "/")), path))
    return read_document("\n".join(lines_of(decode(content, shown).text)), shown, sort, posixpath.dirname(path))


def _xml(text: str, file: str) -> Raw:
    if "<!ENTITY" in text:
        raise fault(Spot(file), f"this XML defines an entity, which is not read; {SAVE_AGAIN}")
    skipped = text[: text.index("<")].count("\n")
    try:
        return ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        spot = Spot(file, error.position[0] + skipped, error.position[1] + 1)
        raise fault(spot, f"this is not valid XML: {expat.ErrorString(error.code)}; {SAVE_AGAIN}") from None


def _json(text: str, file: str, sort: str) -> Raw:
    try:
        return json.loads(text) if text.lstrip().startswith("{") else None
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg}; save the {sort} again from Tiled"
        raise fault(Spot(file, error.lineno, error.colno), message) from None
    except (ValueError, RecursionError):
        return None
