"""The Python files of the page: the engine, its libraries, the shipped games and the standard library."""

import base64
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ecs_games.frontends.web.boot import BUNDLE, EXTRAS
from ecs_games.frontends.web.export import runtime
from ecs_games.frontends.web.export.downloads import cache_folder, write_to_cache
from ecs_games.frontends.web.export.including import is_hidden, own_files, own_levels, why_private
from ecs_games.loading.finding import SHIPPED, shipped_games
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError

SITE = "/lib/python3.14/site-packages"
SHIPPED_IN_PAGE = f"{SITE}/ecs_games/_levels"
STDLIB = "/lib/python314.zip"
UNUSED_BY_ENGINE = frozenset(
    """_markupbase _pydatetime _pydecimal _pyio _pyrepl argparse bdb cmd compileall configparser ctypes doctest
    ftplib gettext html http imaplib mailbox mimetypes modulefinder multiprocessing optparse pdb pickletools
    plistlib poplib profile pstats pydoc smtplib socketserver sqlite3 tarfile trace unittest wsgiref xmlrpc
    zoneinfo""".split()  # noqa: SIM905
)
"""Large parts of the standard library, which are a tenth of a page."""
LIBRARIES = ("esper", "charset_normalizer")
LEFT_OUT = ("cli", "gym", "pytest_plugin", "testing", "explaining", "view", "__main__")
_DATA_OF_WHEEL = ("_levels", "_docs", "_examples", "_lessons")
_FRONT_ENDS_LEFT_OUT = ("window", "terminal", "image", "web/export", "web/studio")
_PACKAGE = Path(__file__).resolve().parents[3]
_COMPILER = Path(__file__).with_name("compile.mjs")
_COMPILE_SECONDS = 300

Files = dict[str, bytes]


def pack(files: Files) -> bytes:
    """A line of JSON that names the files, and then their bytes."""
    return (
        json.dumps({name: len(content) for name, content in files.items()}).encode()
        + b"\n"
        + b"".join(files.values())
    )


def library(name: str) -> Files:
    spec = find_spec(name)
    assert spec and spec.origin
    origin = Path(spec.origin)
    root = origin.parent.parent if spec.submodule_search_locations else origin.parent
    paths = sorted(origin.parent.rglob("*.py")) if spec.submodule_search_locations else [origin]
    return {f"{SITE}/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}


def engine_parts(pyodide: runtime.Runtime, has_python: bool) -> Files:
    """What every page holds, each part as text. Only a game's own Python can need the extras."""
    return {name: part for name, part in _cached_parts(pyodide).items() if has_python or name != "extras"}


def _cached_parts(pyodide: runtime.Runtime) -> Files:
    files, node = _sources(), shutil.which("node")
    recipe = _COMPILER.read_bytes() + Path(__file__).read_bytes() + f"{runtime.VERSION} {bool(node)}".encode()
    name = f"engine-{hashlib.sha256(pack(files) + recipe).hexdigest()[:24]}.zip"
    with suppress(OSError, zipfile.BadZipFile):
        return _unzipped(cache_folder() / name)
    parts = _parts(pyodide, files, _compiled(node, pyodide, files) if node else {})
    for stale in cache_folder().glob("engine-*.zip"):
        with suppress(OSError):
            stale.unlink()
    write_to_cache(name, _stored(parts))
    return parts


def _parts(pyodide: runtime.Runtime, files: Files, compiled: Files) -> Files:
    """Bytecode takes the place of each source that has been `compiled`."""
    stdlib = _unzipped(io.BytesIO(pyodide["python_stdlib.zip"]))
    files |= {BUNDLE: compiled.pop(BUNDLE)} if compiled else {}
    for path, code in compiled.items():
        group, source = (stdlib, path.removeprefix(f"{STDLIB}/")) if path.startswith(STDLIB) else (files, path)
        del group[source]
        group |= {f"{source}c": code} if code else {}
    extras = {name: stdlib.pop(name) for name in list(stdlib) if re.split("[/.]", name)[0] in UNUSED_BY_ENGINE}
    parts = {each: pyodide[each] for each in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")} | {
        "lock": json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode(),
        "stdlib": _stored(stdlib),
        "engine": pack(files),
        "extras": pack({EXTRAS: _stored(extras)}),
    }
    return {name: as_text(content) for name, content in parts.items()}


def as_text(content: bytes) -> bytes:
    """Base 85 saves over half a megabyte on base 64. With no "<" in it, it cannot end its element."""
    return base64.a85encode(gzip.compress(content, mtime=0)).replace(b"z", b"!!!!!").replace(b"<", b"v")


def _sources() -> Files:
    files = {}
    left_out = [*LEFT_OUT, *_DATA_OF_WHEEL, *(f"frontends/{each}" for each in _FRONT_ENDS_LEFT_OUT)]
    for path in sorted(_PACKAGE.rglob("*.py")):
        name = path.relative_to(_PACKAGE).as_posix()
        is_left_out = any(name == f"{each}.py" or name.startswith(f"{each}/") for each in left_out)
        if not (is_left_out or is_hidden(Path(name))):
            files[f"{SITE}/ecs_games/{name}"] = path.read_bytes()
    for path in _shipped_files():
        files[f"{SHIPPED_IN_PAGE}/{path.relative_to(SHIPPED).as_posix()}"] = path.read_bytes()
    for name in LIBRARIES:
        files |= library(name)
    return files


def _shipped_files() -> list[Path]:
    """In a checkout, people keep files of their own among the shipped games, and those stay out."""
    found: set[Path] = set()
    for file in shipped_games().values():
        with suppress(LoadError):
            game = load_game(file)
            found.update(own_files(game, own_levels(game)))
    return sorted(path for path in found if not why_private(path, SHIPPED))


def _compiled(node: str, pyodide: runtime.Runtime, files: Files) -> Files:
    """Bytecode halves the time to start. Only the page's own Python can make it, so it is run in Node.

    The result is empty if this Node is too old for Pyodide.
    """
    with tempfile.TemporaryDirectory() as name, suppress(subprocess.SubprocessError, OSError):
        folder = Path(name)
        for each, content in (
            pyodide | {"compile.mjs": _COMPILER.read_bytes(), "sources.zip": _stored(files)}
        ).items():
            (folder / each).write_bytes(content)
        subprocess.run(
            [node, "compile.mjs"], cwd=folder, check=True, capture_output=True, timeout=_COMPILE_SECONDS
        )
        return {f"/{path.lstrip('/')}": code for path, code in _unzipped(folder / "compiled.zip").items()}
    return {}


def _unzipped(file: Path | io.BytesIO) -> Files:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _stored(files: Files) -> bytes:
    """A zip file that is not compressed, since gzip does better with all of it at once."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():
            archive.writestr(zipfile.ZipInfo(name), each)
    return content.getvalue()
