"""Tiled maps in a page, which cannot read one by itself."""

import hashlib
import html
import io
import json
import pickle
import posixpath
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ecs_games.frontends.web.export.watching import absolute
from ecs_games.frontends.web.own_classes import own_class
from ecs_games.loading.file_types import binary_format
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.formats.tiled import FILES_AHEAD, READ_AHEAD, tiled

# The folder in a field that names a file, in XML or in JSON.
_FOLDER = re.compile(rb'(\b(?:source|image|template|target)"?\s*[=:]\s*")(?!:/)([^"]*[/\\])(?=[^"]*")')

Place = Callable[[Path], str]
"""Returns the name in the page of a file or a folder."""


class _PlanWriter(pickle.Pickler):
    """Names a game's own class by its file, since the module's name depends on where the game is."""

    def __init__(self, file: io.BytesIO, modules: dict[str, str]) -> None:
        super().__init__(file)
        self._modules = modules

    def reducer_override(self, thing: object) -> Any:
        if isinstance(thing, type):
            source = getattr(sys.modules.get(thing.__module__), "__file__", None)
            if source in self._modules:
                return own_class, (self._modules[source], thing.__qualname__)
        return NotImplemented


def map_files(
    level: Level, contents: dict[Path, bytes], place: Place, modules: dict[str, str]
) -> dict[str, bytes]:
    """The `contents` of a map and its tilesets, with its plan, and its tiles for the browser to decode.

    `modules` gives the name in the page of each of the game's Python files.
    """
    blueprint, name = level.compiler.blueprint(), place(absolute(Path(level.file)))
    file = LevelFile(level.file, [], blueprint.legend, blueprint.kinds, blueprint, level.beside)
    plan, folder = tiled(level.text, file), posixpath.dirname(name)
    files = {place(path): _relinked(content, path.parent, place) for path, content in contents.items()}
    tilesets = [posixpath.relpath(each, folder) for each in files if each != name]
    _PlanWriter(pickled := io.BytesIO(), modules).dump(plan)
    files |= {name + READ_AHEAD: pickled.getvalue(), name + FILES_AHEAD: json.dumps(tilesets).encode()}
    for drawing in plan.drawings.values():
        # With this suffix, a folder of levels passes them over. `page/main.js` looks for it.
        files[f"{folder}/{hashlib.sha256(drawing.png).hexdigest()[:16]}.png.tmp"] = drawing.png
    return files


def _relinked(content: bytes, folder: Path, place: Place) -> bytes:
    """Name each file by its place in the page, since Tiled may have gone through the author's home folder."""

    def relink(found: re.Match[bytes]) -> bytes:
        written = html.unescape(found[2].decode("unicode_escape" if b"\\u" in found[2] else "utf-8", "replace"))
        old = posixpath.normpath(written.replace("\\", "/"))
        is_foreign = re.match(r"[A-Za-z]:", old) and not Path(old).is_absolute()
        new = "." if is_foreign else posixpath.relpath(place(absolute(folder / old)), place(folder))
        return found[0] if new == old else found[1] + f"{new}/".removeprefix("./").encode()

    return content if binary_format(content) else _FOLDER.sub(relink, content)
