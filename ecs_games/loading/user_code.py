"""The Python in a game's folder. Its modules belong to that game, whatever they are called."""

import builtins
import hashlib
import inspect
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import esper

from ecs_games.components.declare import declaration_of
from ecs_games.core.schedule import System, as_system
from ecs_games.loading.problems import LoadError, Spot, fault
from ecs_games.loading.text import read_bytes
from ecs_games.rules.rulebook import Effect

_PACKAGE = Path(__file__).resolve().parent.parent
_LIBRARIES = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
_PREFIX = "ecs_game_"
_loaded: dict[Path, tuple[list[tuple[Path, bytes]], "Parts"]] = {}


@dataclass
class Parts:
    """What some Python adds to a game."""

    components: dict[str, type] = field(default_factory=dict)
    resources: dict[str, type] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
    systems: list[System] = field(default_factory=list)

    def take(self, things: Iterable[object]) -> None:
        """Keep the components, resources, effects and systems among these."""
        for thing in things:
            if isinstance(thing, type) and (declaration := declaration_of(thing)):
                (self.resources if declaration.is_resource else self.components)[declaration.name] = thing
            elif isinstance(thing, Effect):
                self.effects[thing.name] = thing
            elif isinstance(thing, System | esper.Processor) and thing not in self.systems:
                self.systems.append(as_system(thing))

    def extend(self, other: "Parts") -> None:
        self.take(
            (*other.components.values(), *other.resources.values(), *other.effects.values(), *other.systems)
        )


def python_files(folder: Path) -> list[Path]:
    def is_game_code(path: Path) -> bool:
        is_test = path.stem.startswith("test_") or path.stem.endswith("_test") or path.stem == "conftest"
        return not (is_test or path.name.startswith(("_", ".")) or path.stem == "setup") and path.is_file()

    return sorted(filter(is_game_code, folder.glob("*.py")))


def load_python(folder: Path) -> Parts:
    """Run the folder's Python, once, and again only when it has changed."""
    folder = folder.resolve()
    try:
        sources = [(path, path.read_bytes()) for path in python_files(folder)]
    except OSError as error:
        raise fault(
            Spot(str(error.filename)), f"this file cannot be read: {error.strerror}", "unreadable"
        ) from None
    if folder not in _loaded or _loaded[folder][0] != sources:
        importer = _Importer(folder, sources, afresh=folder in _loaded)
        parts = Parts()
        for path, _ in sources:
            try:
                module = importer.load(path.stem)
                parts.take(_things_in(module, importer))
            except (Exception, SystemExit) as error:
                raise _located(error, path) from None
        _loaded[folder] = (sources, parts)
    return _loaded[folder][1]


def run_script(path: Path) -> list[object]:
    """What a Python file defines. It is not run as `__main__`, and may import the files beside it."""
    path = path.resolve()
    sources = [(each, read_bytes(each)) for each in {path, *python_files(path.parent)}]
    try:
        return list(vars(_Importer(path.parent, sources, afresh=True).load(path.stem)).values())
    except LoadError:
        raise
    except (Exception, SystemExit) as error:
        raise _located(error, path) from None


def _things_in(module: ModuleType, importer: "_Importer") -> Iterable[object]:
    for thing in list(vars(module).values()):
        if isinstance(thing, System) and thing.function.__module__.startswith("ecs_games."):
            continue  # Imported from the framework, where it already has its place.
        if inspect.isclass(thing) and issubclass(thing, esper.Processor):
            if thing.__module__ == module.__name__ and thing.process is not esper.Processor.process:
                yield thing()
        else:
            yield thing


class _Importer:
    """Lets a game's files import one another by plain name, without putting those names in `sys.modules`."""

    def __init__(self, folder: Path, sources: list[tuple[Path, bytes]], afresh: bool) -> None:
        self._folder, self._afresh = folder, afresh
        self._sources = {path.stem: (path, source) for path, source in sources}
        self._modules: dict[str, ModuleType] = {}

    def load(self, stem: str) -> ModuleType:
        if stem in self._modules:
            return self._modules[stem]
        path, source = self._sources[stem]
        if not self._afresh and (known := _already_imported(path)):
            # A test that has imported the file must get the same classes as the game does.
            return self._modules.setdefault(stem, known)
        key = hashlib.blake2b(bytes(self._folder), digest_size=4).hexdigest()
        module = self._modules[stem] = ModuleType(f"{_PREFIX}{key}_{stem}")
        vars(module).update(__file__=str(path), __builtins__=vars(builtins) | {"__import__": self._import})
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, str(path), "exec"), vars(module))
        except BaseException:
            del sys.modules[module.__name__]
            raise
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


def _located(error: BaseException, path: Path) -> Exception:
    if isinstance(error, SyntaxError):
        spot = Spot(error.filename or str(path), error.lineno or 1, error.offset or 1)
        return fault(spot, f"SyntaxError: {error.msg}", "python-error")
    frames = own_frames(error)
    spot = Spot(frames[-1].filename, frames[-1].lineno or 1) if frames else Spot(str(path))
    return fault(
        spot, f"{type(error).__name__}: {error}; this Python runs when its game is loaded", "python-error"
    )
