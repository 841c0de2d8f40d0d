"""Watch which files a game's own Python opens."""

import os
import site
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any, NamedTuple

from ecs_games.loading.finding import SHIPPED

_PACKAGE = Path(__file__).resolve().parents[3]


class Call(NamedTuple):
    file: str
    function: str


@dataclass(frozen=True)
class Opening:
    path: Path
    is_relative: bool
    calls: list[Call]
    """From the innermost out."""

    @property
    def is_import(self) -> bool:
        return any(call.file.startswith("<frozen importlib") for call in self.calls[:1])


_watchers: list[tuple[list[Opening], int]] = []


@contextmanager
def watch_openings() -> Iterator[list[Opening]]:
    """A list that gets each file that is opened for reading meanwhile."""
    _install_hook()
    openings: list[Opening] = []
    # Less this frame and that of `contextmanager`, these are the caller's, which the game has no part in.
    depth = len(list(traceback.walk_stack(sys._getframe()))) - 2
    _watchers.append((openings, depth))
    try:
        yield openings
    finally:
        _watchers.pop()


@cache
def _install_hook() -> None:
    """Python cannot remove an audit hook, so there is one for the life of the process."""
    sys.addaudithook(_on_audit)


def _on_audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not _watchers or event not in ("open", "sqlite3.connect") or isinstance(arguments[0], int):
        return
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC):
        return
    openings, depth = _watchers[-1]
    name = os.fsdecode(arguments[0])
    with suppress(ValueError):
        # Python opens only a module's bytecode, if that is up to date.
        name = source_from_cache(name)
    frames = [frame for frame, _ in traceback.walk_stack(sys._getframe(1))][:-depth]
    calls = [Call(frame.f_code.co_filename, frame.f_code.co_name) for frame in frames]
    openings.append(Opening(plain(Path(name)), not Path(name).is_absolute(), calls))


def by_the_game(openings: list[Opening], folder: Path) -> list[Opening]:
    """Those for which the Python in a game's folder asked, of files that exist and are not a library's."""
    # A virtual environment, or the engine itself, may lie in the game's folder.
    installed = [*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), site.getusersitepackages()]
    libraries = [each.resolve() for each in (*map(Path, installed), _PACKAGE, SHIPPED)]
    libraries = [each for each in libraries if not folder.is_relative_to(each)]

    @cache
    def is_librarys(file: str | Path) -> bool:
        return any(Path(file).resolve().is_relative_to(each) for each in libraries)

    def is_wanted(opening: Opening) -> bool:
        files = [call.file for call in opening.calls]
        own = [file for file in files if Path(file).is_relative_to(folder) and not is_librarys(file)]
        if not own or not os.path.isfile(opening.path) or is_librarys(opening.path):  # noqa: PTH113
            return False
        if opening.is_import:
            return opening.path.is_relative_to(folder)
        # The loader reads all the Python of a folder, whether or not the game uses it.
        by_loader = any(Path(file).is_relative_to(_PACKAGE) for file in files[: files.index(own[0])])
        return not (by_loader and opening.path.suffix == ".py")

    return list(filter(is_wanted, openings))


def plain(path: Path) -> Path:
    """An absolute path. Links are left as they are, so that a file keeps the name that the game knows it by."""
    return Path(os.path.abspath(path))  # noqa: PTH100
