"""What a file of Python declares. A folder's files and a single file are searched in the same way."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from ecs_games.components.declare import declaration_of
from ecs_games.components.description import is_built_in
from ecs_games.core.esper_context import Processor, current_processors
from ecs_games.core.pack import Pack, Part

Namespace = Mapping[str, Any]


def is_test_file(path: Path) -> bool:
    return path.stem.startswith("test_") or path.stem.endswith("_test") or path.stem == "conftest"


def is_processor_class(thing: object) -> bool:
    is_subclass = isinstance(thing, type) and issubclass(thing, Processor)
    return is_subclass and getattr(thing, "process", None) is not Processor.process


def belongs_to_framework(thing: object) -> bool:
    return thing.built_in if isinstance(thing, Part | Pack) else isinstance(thing, type) and is_built_in(thing)


def declared_in(namespace: Namespace) -> Iterator[object]:
    """The parts, packs, processors and classes at a file's top level, in the order written."""
    for thing in list(namespace.values()):
        if belongs_to_framework(thing):
            continue  # It was only imported, and already has its place.
        if isinstance(thing, Part | Pack | Processor):
            yield thing
        elif isinstance(thing, type):
            if declaration_of(thing) or thing.__module__ == namespace.get("__name__"):
                yield thing
            elif is_processor_class(thing):
                is_own = _is_beside(sys.modules.get(thing.__module__), namespace)
                yield from [thing] if is_own else current_processors(thing)


def declared_in_script(namespace: Namespace) -> list[object]:
    """What a script declares, and what is in any module beside it that it has imported whole."""
    modules = [each for each in namespace.values() if _is_beside(each, namespace)]
    return [thing for each in (*map(vars, modules), namespace) for thing in declared_in(each)]


def declared_above(frame: FrameType) -> list[object]:
    """What is declared above a `Game` in its file. One that is made in a function or a test gets none."""
    if frame.f_locals is not frame.f_globals or is_test_file(Path(frame.f_code.co_filename)):
        return []
    return declared_in_script(frame.f_globals)


def _is_beside(module: object, namespace: Namespace) -> bool:
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    return bool(file and "__file__" in namespace and Path(file).parent == Path(namespace["__file__"]).parent)
