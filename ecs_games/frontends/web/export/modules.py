"""Tell a game's own Python from the scripts that only lie beside it, which may hold a password."""

import ast
import sys
from pathlib import Path
from types import ModuleType

from ecs_games.components.declare import declaration_of
from ecs_games.core.esper_context import Processor
from ecs_games.core.pack import Pack, Part
from ecs_games.frontends.web.export.imports import imported_names, is_main_guard, syntax_of
from ecs_games.frontends.web.export.watching import Opening
from ecs_games.loading.python.discovery import belongs_to_framework


def modules_in_use(
    beside: list[Path], run: list[Path], needed: list[Path], openings: list[Opening]
) -> set[Path]:
    """Of the files `beside` a game: those `needed`, those `run` that do something for it, and their imports."""
    by_name = {path.stem: path for path in beside}
    loaded = {getattr(module, "__file__", None): module for module in list(sys.modules.values())}
    modules = {path: loaded[str(path)] for path in run if str(path) in loaded}
    names = {module.__name__ for module in modules.values()}
    readers = {importer_of(each, beside) for each in openings if not each.is_import}

    def imports(path: Path) -> set[Path]:
        return {by_name[name] for name in imported_names(syntax_of(path)) if name in by_name}

    used: set[Path] = set()
    waiting = {*needed, *(path for path, module in modules.items() if _has_parts(module, names))}
    waiting |= {path for path in modules if path in readers and not is_script(path)}
    while waiting:
        used |= waiting
        waiting = {each for path in waiting for each in imports(path)}
        # A file may add to a table in another, and be imported by none.
        waiting |= {path for path in modules if imports(path) & used and _acts_when_loaded(path)}
        waiting -= used
    return used


def importer_of(opening: Opening, beside: list[Path]) -> Path | None:
    """The file whose loading opened it. None if the game was already running."""
    loading = (Path(call.file) for call in opening.calls if call.function == "<module>")
    return next((path for path in loading if path in beside), None)


def _has_parts(module: ModuleType, neighbours: set[str]) -> bool:
    """A class that it only imports from one of its `neighbours` is theirs."""
    for thing in vars(module).values():
        if belongs_to_framework(thing) or thing is Processor:
            continue
        if isinstance(thing, Part | Pack | Processor):
            return True
        is_class = declaration_of(thing) or (isinstance(thing, type) and issubclass(thing, Processor))
        if is_class and thing.__module__ not in neighbours - {module.__name__}:
            return True
    return False


def is_script(path: Path) -> bool:
    return any(map(is_main_guard, syntax_of(path).body))


def _acts_when_loaded(path: Path) -> bool:
    """Whether it does more than give values to names of its own."""
    return not is_script(path) and not all(map(_only_defines, syntax_of(path).body))


def _only_defines(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign(targets=[ast.Name()]) | ast.AnnAssign(target=ast.Name()):
            return True
        case ast.FunctionDef(decorator_list=[]) | ast.ClassDef(decorator_list=[], bases=[]):
            return True
    return False
