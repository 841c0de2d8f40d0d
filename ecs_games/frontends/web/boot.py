"""Import the engine, which is most of what a page does before its first frame."""

import collections
import dataclasses
import marshal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ecs_games.core.collector import for_good

EXTRAS = "/lib/extras.zip"
"""The parts of the standard library that are only in a page with a game's own Python."""
GENERATED = "/lib/generated.marshal"
"""The methods of the engine's dataclasses and named tuples, compiled at export, by their source."""


def boot() -> ModuleType:
    sys.path.append(EXTRAS)
    compiled = marshal.loads(Path(GENERATED).read_bytes()) if Path(GENERATED).exists() else {}
    with for_good(), reusing(compiled):
        return import_module("ecs_games.frontends.web.start")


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
