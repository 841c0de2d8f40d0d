"""Get Pyodide, the Python of the page. Each file is checked against its hash, wherever it came from."""

import hashlib
import tarfile
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from ecs_games.frontends.web.export.downloads import Progress, cache_folder, download, npm_pack, write_to_cache
from ecs_games.loading.problems import LoadError, Spot, fault

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
# The size and the SHA-256 of each.
FILES = {
    "pyodide.mjs": (17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"),
    "pyodide.asm.mjs": (1_250_259, "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"),
    "pyodide.asm.wasm": (9_597_892, "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"),
    "python_stdlib.zip": (2_545_550, "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28"),
    "pyodide-lock.json": (119_077, "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010"),
}
Runtime = dict[str, bytes]
_PACKAGE = f"pyodide@{VERSION}"


def cached() -> Runtime | None:
    with suppress(LoadError):
        return local(cache_folder() / f"pyodide-{VERSION}")
    return None


def local(path: Path) -> Runtime:
    """From a folder, or from the archive that npm or a release of Pyodide gives."""
    remedy = f"name the folder or the archive of Pyodide {VERSION}, such as `npm pack {_PACKAGE}` saves"
    try:
        if path.is_dir():
            found = {name: (path / name).read_bytes() for name in FILES if (path / name).is_file()}
        else:
            found = _unpacked(path)
    except (OSError, EOFError, tarfile.TarError) as error:
        reason = getattr(error, "strerror", None) or "it is not a whole tar archive"
        raise fault(Spot(str(path)), f"this cannot be read ({reason}); {remedy}") from None
    if flaw := _flaw_in(found):
        raise fault(Spot(str(path)), f"{flaw}; {remedy}")
    return found


def fetched(progress: Progress, address: str = CDN) -> Runtime:
    """Get it by npm, or failing that from the address, and cache it."""
    found: Runtime = {}
    with suppress(OSError, EOFError, tarfile.TarError), npm_pack(_PACKAGE) as folder:
        found = _unpacked(folder / f"pyodide-{VERSION}.tgz")
    if flaw := _flaw_in(found):
        try:
            found = {name: download(address + name, size, progress) for name, (size, _) in FILES.items()}
            flaw = _flaw_in(found)
        except (OSError, HTTPException) as error:
            flaw = f"it could not be reached ({getattr(error, 'reason', error)})"
    if flaw:
        remedy = (
            f"go online and export again, or run `npm pack {_PACKAGE}` elsewhere and give that to --runtime"
        )
        raise fault(Spot(_PACKAGE), f"the first export must download Python for the page, and {flaw}; {remedy}")
    for name, content in found.items():
        write_to_cache(f"pyodide-{VERSION}/{name}", content)
    return found


def _flaw_in(found: Runtime) -> str:
    for name, (_, digest) in FILES.items():
        if name not in found:
            return f"{name} is missing"
        if hashlib.sha256(found[name]).hexdigest() != digest:
            return f"{name} is damaged, or of another version"
    return ""


def _unpacked(path: Path) -> Runtime:
    found = {}
    with tarfile.open(path) as archive:
        for member in archive:
            name = member.name.rpartition("/")[2]
            if name in FILES and (file := archive.extractfile(member)):
                found[name] = file.read(FILES[name][0] + 1)
    return found
