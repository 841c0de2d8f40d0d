"""Import the engine, which is most of what a page does before its first frame."""

import collections
import dataclasses
import marshal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ecs_games.core.collector import gc_frozen

EXTRAS = "/lib/extras.zip"
"""The parts of the standard library that are only in a page with a game's own Python."""
BUNDLE = "/lib/bundle.marshal"
"""What `export/compile.mjs` made of all that `start.py` imports: the modules, and their generated methods."""


def boot() -> ModuleType:
    sys.path.append(EXTRAS)
    with gc_frozen():
        modules, methods = marshal.loads(Path(BUNDLE).read_bytes()) if Path(BUNDLE).exists() else ({}, {})
        sys.meta_path.insert(0, _Bundled(modules))
        with reusing(methods):
            return import_module("ecs_games.frontends.web.start")


class _Bundled(MetaPathFinder, Loader):
    """Imports modules from memory, since writing and finding hundreds of files is slow in a page."""

    def __init__(self, modules: dict[str, CodeType]) -> None:
        self._modules = modules

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        file = self._modules[name].co_filename
        folders = [file.removesuffix("/__init__.py")] if file.endswith("/__init__.py") else None
        return spec_from_file_location(name, file, loader=self, submodule_search_locations=folders)

    def exec_module(self, module: ModuleType) -> None:
        exec(self._modules[module.__name__], vars(module))


@contextmanager
def reusing(compiled: dict[str, CodeType]) -> Iterator[None]:
    """Python writes and compiles the methods of each dataclass and named tuple as it is imported.

    That is a third of the importing in a page. Here any source that is in `compiled` is not compiled again,
    and any other is added to it.
    """

    def run(source: str, mode: str, *namespaces: Any) -> Any:
        if source not in compiled:
            compiled[source] = compile(source, "<string>", mode, dont_inherit=True)
        return eval(compiled[source], *namespaces)

    vars(dataclasses)["exec"] = lambda source, *namespaces: run(source, "exec", *namespaces)
    vars(collections)["eval"] = lambda source, *namespaces: run(source, "eval", *namespaces)
    try:
        yield
    finally:
        del vars(dataclasses)["exec"], vars(collections)["eval"]
