"""Tiled maps in a page, which cannot read one by itself."""

import hashlib
import html
import json
import pickle
import posixpath
import re
from collections.abc import Callable
from pathlib import Path

from ecs_games.frontends.web.export.watching import plain
from ecs_games.loading.file_types import binary_format
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.formats.tiled import READ_AHEAD, tiled

# The folder in a field that names a file, in XML or in JSON.
_FOLDER = re.compile(rb'(\b(?:source|image|template|target)"?\s*[=:]\s*")(?!:/)([^"]*[/\\])(?=[^"]*")')

Place = Callable[[Path], str]
"""Gives the name in the page of a file or a folder."""


def map_files(level: Level, contents: dict[Path, bytes], place: Place) -> dict[str, bytes]:
    """The `contents` of a map and its tilesets, with its plan, and its tiles for the browser to decode."""
    blueprint, name = level.compiler.blueprint(), place(plain(Path(level.file)))
    file = LevelFile(level.file, [], blueprint.legend, blueprint.kinds, blueprint, level.beside)
    plan, folder = tiled(level.text, file), posixpath.dirname(name)
    files = {place(path): _relinked(content, path.parent, place) for path, content in contents.items()}
    tilesets = [posixpath.relpath(each, folder) for each in files if each != name]
    files |= {name + READ_AHEAD: pickle.dumps(plan), f"{name}.files.tmp": json.dumps(tilesets).encode()}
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
        new = "." if is_foreign else posixpath.relpath(place(plain(folder / old)), place(folder))
        return found[0] if new == old else found[1] + f"{new}/".removeprefix("./").encode()

    return content if binary_format(content) else _FOLDER.sub(relink, content)
