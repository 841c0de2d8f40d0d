"""Get CodeMirror, the studio's text editor. Each file is checked against its hash, wherever it came from."""

import hashlib
import tarfile
from contextlib import nullcontext, suppress
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from ecs_games.frontends.web.export.downloads import cache_folder, download, npm_pack, write_to_cache
from ecs_games.loading.problems import Spot, fault

CDN = "https://cdn.jsdelivr.net/npm/"
_MOST_BYTES = 2_000_000


class Module(NamedTuple):
    package: str
    version: str
    file: str
    sha256: str

    @property
    def spec(self) -> str:
        return f"{self.package}@{self.version}"

    @property
    def archive(self) -> str:
        """As npm names it."""
        return f"{self.package.lstrip('@').replace('/', '-')}-{self.version}.tgz"


# By the names under which they are imported. All are under the MIT licence.
MODULES = {
    "@codemirror/autocomplete": Module(
        "@codemirror/autocomplete", "6.20.4", "dist/index.js",
        "0bc143dbdc725b9cd2a550a552b4f3a8cfd057948b274eee9f0689b3eb9ad798",
    ),
    "@codemirror/commands": Module(
        "@codemirror/commands", "6.11.2", "dist/index.js",
        "5e3befa29104aed0434a918528d1b8b1a62dc352343c0abfcddd0fa47ef9cc6c",
    ),
    "@codemirror/language": Module(
        "@codemirror/language", "6.13.1", "dist/index.js",
        "3ee82597686d97904b1c0df409661c2e6386e206b9122ac309622e225a0075ff",
    ),
    "@codemirror/legacy-modes/mode/python": Module(
        "@codemirror/legacy-modes", "6.5.5", "mode/python.js",
        "f2b6a4951aa1eeccccd816dba5fda1a7e0cd8e1a080a6daa28311ac2397da258",
    ),
    "@codemirror/legacy-modes/mode/toml": Module(
        "@codemirror/legacy-modes", "6.5.5", "mode/toml.js",
        "13cf6cba0d4c6d45d3199ee097ab6d7b592cc6c8d2e806b3e4e3b6fbbf8e3410",
    ),
    "@codemirror/lint": Module(
        "@codemirror/lint", "6.9.8", "dist/index.js",
        "93c2a30861db4ea35d63a9621b1b6da204a9f7ae9b8792196c72c4480e6539b2",
    ),
    "@codemirror/search": Module(
        "@codemirror/search", "6.7.3", "dist/index.js",
        "cd3706b0cfb397e84294930e95e589aeb27627cca8b908d33ac6ba0a5f5739cd",
    ),
    "@codemirror/state": Module(
        "@codemirror/state", "6.7.6", "dist/index.js",
        "cf4ffe7d177bf2c7c5da66c49be0811cc79a29e12cb658238876bbdcef12939c",
    ),
    "@codemirror/streamparser": Module(
        "@codemirror/streamparser", "6.0.0", "dist/index.js",
        "03b1109bc091c1f70e34abbd6161cd1675280a10ac5d26fffdede446076e4bb6",
    ),
    "@codemirror/view": Module(
        "@codemirror/view", "6.44.5", "dist/index.js",
        "e010a643a135621d88620922cac91060a0ee718b219698e5da65c017b1ea8348",
    ),
    "@lezer/common": Module(
        "@lezer/common", "1.5.7", "dist/index.js",
        "4abb5d4d85574df1b4f8c2e509c5d67fee4aa7b0ff4666b641481e7a5fe0f40f",
    ),
    "@lezer/highlight": Module(
        "@lezer/highlight", "1.2.5", "dist/index.js",
        "8984bb2887a6354d3e5ac79bdd7e522948f1cee1dda16aac77d9473f10696d7c",
    ),
    "@marijn/find-cluster-break": Module(
        "@marijn/find-cluster-break", "1.0.4", "src/index.js",
        "4e9e441fac9db54e09e4e3b1cb0b0393da207ebe943f2ff9efc577821fc03751",
    ),
    "crelt": Module(
        "crelt", "1.0.7", "index.js",
        "924800defa2bf95a0bfd16dde589ecebbcd9e36b03635274da84968c77a3721e",
    ),
    "style-mod": Module(
        "style-mod", "4.1.5", "src/style-mod.js",
        "9ef4f1f242d438a2bb9ba8b7d580cc4aa7ea00734223468fcedecacbd961aa3b",
    ),
    "w3c-keyname": Module(
        "w3c-keyname", "2.2.8", "index.js",
        "b649dec4f01c7c5eb05be4641b5b698c6938231ee50b38e17a2f0f822ca3df2e",
    ),
}  # fmt: skip
SPECS = list(dict.fromkeys(each.spec for each in MODULES.values()))
Sources = dict[str, bytes]


def sources(offline: Path | None = None, address: str = CDN) -> Sources:
    """From the cache, from the archives in the folder `offline`, by npm, or else from the address."""
    found = _checked({name: _cached(module) for name, module in MODULES.items()})
    if len(found) == len(MODULES):
        return found
    with nullcontext(offline) if offline else npm_pack(*SPECS) as folder:
        found |= _in_archives(folder)
    with suppress(OSError, HTTPException):
        for name in () if offline else MODULES.keys() - found.keys():
            url = f"{address}{MODULES[name].spec}/{MODULES[name].file}"
            found |= _checked({name: download(url, _MOST_BYTES)})
    if missing := sorted(MODULES.keys() - found.keys()):
        remedy = (
            f"go online and export again, or run `npm pack {' '.join(SPECS)}` elsewhere "
            "and put what that saves beside the archive that you give to --runtime"
        )
        message = f"the first studio needs its text editor, and this part of it is missing or damaged; {remedy}"
        raise fault(Spot(MODULES[missing[0]].spec), message)
    for name, content in found.items():
        write_to_cache(_name_in_cache(MODULES[name]), content)
    return found


def _checked(found: Sources) -> Sources:
    return {
        name: each for name, each in found.items() if hashlib.sha256(each).hexdigest() == MODULES[name].sha256
    }


def _name_in_cache(module: Module) -> str:
    return f"codemirror/{module.sha256}.js"


def _cached(module: Module) -> bytes:
    with suppress(OSError):
        return (cache_folder() / _name_in_cache(module)).read_bytes()
    return b""


def _in_archives(folder: Path) -> Sources:
    found = {}
    for name, module in MODULES.items():
        with (
            suppress(OSError, EOFError, KeyError, tarfile.TarError),
            tarfile.open(folder / module.archive) as tar,
        ):
            if file := tar.extractfile(f"package/{module.file}"):
                found[name] = file.read(_MOST_BYTES)
    return _checked(found)
