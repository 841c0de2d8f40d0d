"""Tell a game's own Python from the scripts that only lie beside it, which may hold a password.

The loader runs every file beside a `game.toml`, so this goes by what each was seen to do.
"""

from collections.abc import Iterable
from pathlib import Path
from types import FunctionType

from ecs_games.components.declare import declaration_of
from ecs_games.core.esper_context import Processor
from ecs_games.core.pack import Pack, Part
from ecs_games.frontends.web.export.imports import imported_names, is_main_guard, syntax_of
from ecs_games.frontends.web.export.watching import ModuleRun, OpenedFile, values_in
from ecs_games.loading.python.discovery import belongs_to_framework


def modules_in_use(beside: list[Path], runs: dict[Path, ModuleRun], needed: Iterable[Path]) -> set[Path]:
    """The `needed` files, those that declare a part of the game or change its data, and their imports."""
    names = {run.namespace["__name__"] for run in runs.values()}
    used: set[Path] = set()
    waiting = {*needed, *(path for path, run in runs.items() if _has_parts(run, names))}
    while waiting:
        used |= waiting
        waiting = {each for path in waiting for each in _imports_of(path, beside)}
        waiting |= {each for path in used & runs.keys() for each in runs[path].imported if each in beside}
        # A file may add to a table in another, and be imported by none.
        waiting |= {path for path, run in runs.items() if run.changed & used and not is_script(path)}
        waiting -= used
    return used


def is_data_module(path: Path, run: ModuleRun, beside: list[Path], used: set[Path]) -> bool:
    """Whether a file that the game does not import did nothing but read, and has nothing else that it could do.

    A script has a main guard, has output, keeps a function for later, or works with another script.
    """
    module = run.namespace["__name__"]
    own = [each for each in values_in(run.namespace) if getattr(each, "__module__", None) == module]
    has_more_to_do = any(not isinstance(each, FunctionType) or each.__code__ not in run.called for each in own)
    is_alone = _imports_of(path, beside) <= used and not any(
        path.stem in imported_names(syntax_of(other), in_main=True) for other in beside
    )
    return is_alone and not (has_more_to_do or run.has_output or is_script(path))


def _imports_of(path: Path, beside: list[Path]) -> set[Path]:
    names = set(imported_names(syntax_of(path)))
    return {each for each in beside if each.stem in names}


def opener_of(opened_file: OpenedFile, beside: list[Path]) -> Path | None:
    """The module that was loading when the file was opened. None if the game was already running."""
    loading = (Path(call.file) for call in opened_file.calls if call.function == "<module>")
    return next((path for path in loading if path in beside), None)


def _has_parts(run: ModuleRun, neighbours: set[str]) -> bool:
    """A class that it only imports from one of its `neighbours` is theirs."""
    for thing in run.namespace.values():
        if belongs_to_framework(thing) or thing is Processor:
            continue
        if isinstance(thing, Part | Pack | Processor):
            return True
        is_class = declaration_of(thing) or (isinstance(thing, type) and issubclass(thing, Processor))
        if is_class and thing.__module__ not in neighbours - {run.namespace["__name__"]}:
            return True
    return False


def is_script(path: Path) -> bool:
    return any(map(is_main_guard, syntax_of(path).body))
