"""The Python in a game's folder. Its modules belong to that game, whatever they are called."""

import builtins
import hashlib
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from ecs_games.components.declare import declaration_of
from ecs_games.core.pack import Part
from ecs_games.loading.problems import LoadError, Spot, fault, has_errors
from ecs_games.loading.python.contribution import Contribution, contribution_of
from ecs_games.loading.python.discovery import declared_in, is_processor_class, is_test_file
from ecs_games.loading.python.validation import defined_twice
from ecs_games.loading.text import read_bytes

_PACKAGE = Path(__file__).resolve().parents[2]
_LIBRARIES = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
_WHEN = "this Python runs when its game is loaded"
_loaded: dict[Path, tuple[list[tuple[Path, bytes]], Contribution]] = {}
_scripts: dict[Path, tuple[list[tuple[Path, bytes]], ModuleType]] = {}


def python_files(folder: Path) -> list[Path]:
    def is_game_code(path: Path) -> bool:
        is_other = is_test_file(path) or path.name.startswith(("_", ".")) or path.stem == "setup"
        return not is_other and path.is_file()

    return sorted(filter(is_game_code, folder.glob("*.py")))


def load_python(folder: Path) -> Contribution:
    """Run the folder's Python, once, and again only when it has changed."""
    folder = folder.resolve()
    try:
        sources = [(path, path.read_bytes()) for path in python_files(folder)]
    except OSError as error:
        raise fault(
            Spot(str(error.filename)), f"this file cannot be read: {error.strerror}", "unreadable"
        ) from None
    if folder not in _loaded or _loaded[folder][0] != sources:
        _loaded[folder] = (sources, _run_folder(folder, sources))
    found = _loaded[folder][1]
    if has_errors(found.problems):
        raise LoadError(found.problems)
    return found


def _run_folder(folder: Path, sources: list[tuple[Path, bytes]]) -> Contribution:
    importer = _Importer(folder, sources, afresh=folder in _loaded)
    things: list[object] = []
    defined: list[object] = []
    for path, _ in sources:
        with reporting_errors(Spot(str(path)), _WHEN):
            module = importer.load(path.stem)
            things += declared_in(vars(module))
        defined += (thing for thing in vars(module).values() if _is_part_defined_in(module, thing))
    with reporting_errors(Spot(str(folder)), _WHEN):
        found = contribution_of(things)  # This makes the processors.
    found.recipe, found.files = (load_python, (folder,)), [path for path, _ in sources]
    found.problems += defined_twice(defined)
    return found


def run_script(path: Path) -> ModuleType:
    """Run a Python file once, and again only when it or a file beside it has changed.

    It is not run as `__main__`, and may import the files beside it.
    """
    path = path.resolve()
    sources = [(each, read_bytes(each)) for each in sorted({path, *python_files(path.parent)})]
    if path not in _scripts or _scripts[path][0] != sources:
        with reporting_errors(Spot(str(path)), _WHEN):
            _scripts[path] = sources, _Importer(path.parent, sources, afresh=path in _scripts).load(path.stem)
    return _scripts[path][1]


def forget_runs() -> None:
    """Have each game's Python run again the next time that it is loaded."""
    _loaded.clear()
    _scripts.clear()


def script_as_last_run(path: Path) -> ModuleType:
    return _scripts[path][1] if path in _scripts else run_script(path)


def run_beside_game(path: Path) -> ModuleType:
    """Run a file that is not part of a game, such as an agent. It shares the modules of a loaded game."""
    source, path = read_bytes(path), path.resolve()
    beside = [(each, read_bytes(each)) for each in python_files(path.parent) if each != path]
    importer = _Importer(path.parent, [*beside, (path, source)], afresh=True)
    if path.parent in (*_loaded, *(script.parent for script in _scripts)):
        importer.adopt(each for each, _ in beside)
    with reporting_errors(Spot(str(path)), "this Python runs before the game begins"):
        return importer.load(path.stem)


def _is_part_defined_in(module: ModuleType, thing: object) -> bool:
    if isinstance(thing, Part):
        return getattr(thing.function, "__module__", None) == module.__name__
    return bool(declaration_of(thing) or is_processor_class(thing)) and thing.__module__ == module.__name__


def _module_name(path: Path) -> str:
    return f"ecs_game_{hashlib.blake2b(bytes(path.parent), digest_size=4).hexdigest()}_{path.stem}"


class _Importer:
    """Lets a game's files import one another by plain name, without putting those names in `sys.modules`."""

    def __init__(self, folder: Path, sources: list[tuple[Path, bytes]], afresh: bool) -> None:
        self._folder, self._afresh = folder, afresh
        self._sources = {path.stem: (path, source) for path, source in sources}
        self._modules: dict[str, ModuleType] = {}

    def adopt(self, paths: Iterable[Path]) -> None:
        """Reuse the modules of any of these files that have already run."""
        loaded = {path.stem: sys.modules.get(_module_name(path)) for path in paths}
        self._modules |= {stem: module for stem, module in loaded.items() if module}

    def load(self, stem: str) -> ModuleType:
        if stem in self._modules:
            return self._modules[stem]
        path, source = self._sources[stem]
        if not self._afresh and (known := _already_imported(path)):
            # A test that has imported the file must get the same classes as the game does.
            return self._modules.setdefault(stem, known)
        name = _module_name(path)
        module = self._modules[stem] = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
        vars(module).update(__file__=str(path), __builtins__=vars(builtins) | {"__import__": self._import})
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, str(path), "exec"), vars(module))
        except BaseException:
            del sys.modules[module.__name__]
            raise
        # As Python's own import does, so that a module comes after those that it imports.
        sys.modules[module.__name__] = sys.modules.pop(module.__name__)
        if stem not in sys.stdlib_module_names and any(
            Path(each).resolve() == self._folder for each in sys.path
        ):
            sys.modules.setdefault(stem, module)
        return module

    def _import(self, name: str, names: Any = None, local: Any = None, wanted: Any = (), level: int = 0) -> Any:
        if name in self._sources and (
            level == 1 or name not in (*sys.stdlib_module_names, "ecs_games", "esper")
        ):
            return self.load(name)
        if level == 1 and not name:
            return SimpleNamespace(**{stem: self.load(stem) for stem in wanted if stem in self._sources})
        return __import__(name, names, local, wanted, level)


def _already_imported(path: Path) -> ModuleType | None:
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None) if name.rpartition(".")[2] in (path.stem, "__main__") else None
        if file and Path(file).resolve() == path:
            return module
    return None


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of a traceback that are the game's and not the framework's."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [Path(frame.filename).resolve().is_relative_to(_PACKAGE) for frame in frames]
    # What comes before the framework's first frame is only the launcher.
    entered = ours.index(True) if True in ours else 0
    outside = [frame for frame, own in list(zip(frames, ours, strict=True))[entered:] if not own]
    return [frame for frame in outside if not frame.filename.startswith(("<", *_LIBRARIES))]


@contextmanager
def reporting_errors(otherwise: Spot, when: str) -> Iterator[None]:
    """Wrap a call of a game's Python, so that whatever it raises becomes a LoadError."""
    try:
        yield
    except LoadError:
        raise
    except (Exception, SystemExit) as error:
        raise python_error(error, otherwise, when) from None


def python_error(error: BaseException, otherwise: Spot, when: str) -> LoadError:
    """An exception from a game's Python, as a problem at the last of the game's own lines in its traceback."""
    if isinstance(error, SyntaxError):
        spot = Spot(error.filename or otherwise.file, error.lineno or 1, error.offset or 1)
        return fault(spot, f"SyntaxError: {error.msg}", "python-error")
    frames = own_frames(error)
    spot = Spot(frames[-1].filename, frames[-1].lineno or 1) if frames else otherwise
    return fault(spot, f"{describe_exception(error)}; {when}", "python-error")


def describe_exception(error: BaseException) -> str:
    """Its type and its message, with a remedy if it comes from a common mistake."""
    # This is imported here so that it does not slow every launch.
    from ecs_games.loading.python.hints import hint_for

    # A KeyError would put the framework's own sentence in quotes.
    words = error.args[0] if isinstance(error, KeyError) and " " in str(error) and error.args else error
    hint = hint_for(error) if own_frames(error) else None
    return f"{type(error).__name__}: {words}" + (f"; {hint}" if hint else "")
