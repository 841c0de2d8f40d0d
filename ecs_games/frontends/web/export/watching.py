"""Watch what a game's own Python does: which files it opens, and what each module does as it loads."""

import os
import site
import sys
import sysconfig
import traceback
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple, Self

from ecs_games.components.description import fields_of
from ecs_games.loading.finding import SHIPPED
from ecs_games.loading.python import importer

_PACKAGE = Path(__file__).resolve().parents[3]
_IMPORTLIB = "<frozen importlib"
_OUTPUT_EVENTS = ("subprocess.Popen", "os.system", "socket.connect")


class Call(NamedTuple):
    file: str
    function: str


@dataclass(frozen=True)
class OpenedFile:
    path: Path
    is_relative: bool
    calls: list[Call]
    """From the innermost out."""

    @property
    def is_import(self) -> bool:
        return any(call.file.startswith(_IMPORTLIB) for call in self.calls[:1])


@dataclass
class ModuleRun:
    """What one file in a game's folder did as it loaded, apart from what the files that it imports did."""

    namespace: dict[str, Any] = field(default_factory=dict)
    imported: set[Path] = field(default_factory=set)
    """The game's other files that it was the first to import."""
    changed: set[Path] = field(default_factory=set)
    """The game's other files whose data it changed."""
    called: set[CodeType] = field(default_factory=set)
    has_output: bool = False
    """It printed, wrote a file, started a program or made a connection."""


class Watcher:
    """Use it in a `with`, round the loading of a game."""

    active: "Watcher | None" = None

    def __init__(self) -> None:
        self.opened: list[OpenedFile] = []
        self.runs: dict[Path, ModuleRun] = {}
        self._loading: list[ModuleRun] = []
        self._states: dict[Path, list[object]] = {}
        """The data of each module that has finished loading, as it was last seen."""

    def __enter__(self) -> Self:
        _install_hook()
        importer.forget_runs()
        # The caller's frames are no part of the game.
        self._depth = len(list(traceback.walk_stack(sys._getframe(1))))
        self._other_profiler, Watcher.active = sys.getprofile(), self
        return self

    def __exit__(self, *_: object) -> None:
        Watcher.active = None
        sys.setprofile(self._other_profiler)

    def on_audit(self, event: str, arguments: tuple[Any, ...], caller: FrameType) -> None:
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC)
        if event == "exec" and caller.f_globals is vars(importer):
            self.runs[path := Path(arguments[0].co_filename)] = ModuleRun()
            if self._loading:
                self._loading[-1].imported.add(path)
            # A profiler is slow, so it is on only while a game's modules load.
            sys.setprofile(self._on_profile)
        elif is_write or event in _OUTPUT_EVENTS:
            # Python writes the bytecode of a library that is imported for the first time.
            if self._loading and not caller.f_code.co_filename.startswith(_IMPORTLIB):
                self._loading[-1].has_output = True
        elif event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
            self._note_opened(os.fsdecode(arguments[0]), caller)

    def _note_opened(self, name: str, caller: FrameType) -> None:
        with suppress(ValueError):
            # Python opens only a module's bytecode, if that is up to date.
            name = source_from_cache(name)
        frames = [frame for frame, _ in traceback.walk_stack(caller)][: -self._depth]
        calls = [Call(frame.f_code.co_filename, frame.f_code.co_name) for frame in frames]
        self.opened.append(OpenedFile(absolute(Path(name)), not Path(name).is_absolute(), calls))

    def _on_profile(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        run = self.runs.get(Path(code.co_filename)) if code.co_name == "<module>" else None
        if run and event == "call":
            self._note_changes()
            run.namespace = frame.f_globals
            self._loading.append(run)
        elif run and event == "return":
            self._note_changes()
            self._states[Path(code.co_filename)] = self._state_of(self._loading.pop())
            if not self._loading:
                sys.setprofile(self._other_profiler)
        elif self._loading and event == "call":
            self._loading[-1].called.add(code)
        elif self._loading and argument is print:
            self._loading[-1].has_output = True

    def _note_changes(self) -> None:
        """Whatever has changed since the last call is the work of the module that is loading."""
        for path, before in self._states.items():
            self._states[path] = now = self._state_of(self.runs[path])
            if self._loading and [*map(id, before)] != [*map(id, now)]:
                self._loading[-1].changed.add(path)

    def _state_of(self, run: ModuleRun) -> list[object]:
        """Every value that a module holds, however deep in collections and in the game's own objects."""
        modules = {each.namespace.get("__name__") for each in self.runs.values()}
        values, seen = values_in(run.namespace), set()
        for value in values:
            if id(value) in seen:
                continue
            seen.add(id(value))
            if isinstance(value, dict):
                values += [*value, *value.values()]
            elif isinstance(value, list | tuple | set | deque):
                values += value
            elif (value if isinstance(value, type) else type(value)).__module__ in modules:
                values += values_in(getattr(value, "__dict__", {}))
                values += [getattr(value, each.name, None) for each in fields_of(type(value))]
        return values


def values_in(namespace: Mapping[str, object]) -> list[object]:
    """Apart from those that Python itself puts there."""
    return [value for name, value in namespace.items() if not name.startswith("__")]


@cache
def _install_hook() -> None:
    """Python cannot remove an audit hook, so there is one for the life of the process."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if Watcher.active and event in ("exec", "open", "sqlite3.connect", *_OUTPUT_EVENTS):
            Watcher.active.on_audit(event, arguments, sys._getframe(1))

    sys.addaudithook(hook)


def by_the_game(opened: list[OpenedFile], folder: Path) -> list[OpenedFile]:
    """The files that the Python in a game's folder opened, if they exist and are not a library's."""
    # A virtual environment, or the engine itself, may lie in the game's folder.
    installed = [*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), site.getusersitepackages()]
    libraries = [each.resolve() for each in (*map(Path, installed), _PACKAGE, SHIPPED)]
    libraries = [each for each in libraries if not folder.is_relative_to(each)]

    @cache
    def is_in_library(file: str | Path) -> bool:
        return any(Path(file).resolve().is_relative_to(each) for each in libraries)

    def is_wanted(opened_file: OpenedFile) -> bool:
        files = [call.file for call in opened_file.calls]
        own = [file for file in files if Path(file).is_relative_to(folder) and not is_in_library(file)]
        if not own or not os.path.isfile(opened_file.path) or is_in_library(opened_file.path):  # noqa: PTH113
            return False
        if opened_file.is_import:
            return opened_file.path.is_relative_to(folder)
        # The loader reads all the Python of a folder, whether or not the game uses it.
        by_loader = any(Path(file).is_relative_to(_PACKAGE) for file in files[: files.index(own[0])])
        return not (by_loader and opened_file.path.suffix == ".py")

    return list(filter(is_wanted, opened))


def absolute(path: Path) -> Path:
    """An absolute path. Links are left as they are, so that a file keeps the name that the game knows it by."""
    return Path(os.path.abspath(path))  # noqa: PTH100
