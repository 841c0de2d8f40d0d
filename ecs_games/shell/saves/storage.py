"""Keep the player's own files."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from ecs_games.loading.problems import LoadError
from ecs_games.loading.text import read_text
from ecs_games.play.saving import write_atomically

Warn = Callable[[str], None]
_LOCK_SECONDS = 3


def config_folder() -> Path:
    return Path(os.environ.get("ECS_GAMES_HOME") or _system_folders().user_config_dir)


def data_folder() -> Path:
    return Path(os.environ.get("ECS_GAMES_HOME") or _system_folders().user_data_dir)


def _system_folders() -> Any:
    """A page names its own folder, and has no such library."""
    import platformdirs

    return platformdirs.PlatformDirs("ecs-games", appauthor=False)


class StoredFile:
    """A versioned JSON file that several running games share. Trouble with it never stops play."""

    def __init__(
        self, path: Path, version: int, is_sound: Callable[[dict[str, Any]], bool], warn: Warn
    ) -> None:
        self.path, self._version, self._is_sound, self._warn = path, version, is_sound, warn
        self._in_memory = False
        self.data: dict[str, Any] = {}
        if os.path.lexists(path):
            with self._locked():
                self._read()

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        """Change the data as it is on disk now, so that another game's changes are kept."""
        with self._locked():
            self._read()
            yield self.data
            if not self._in_memory:
                try:
                    text = json.dumps(self.data | {"version": self._version}, indent=1, sort_keys=True)
                    write_atomically(self.path, text.encode())
                except OSError as error:
                    self._give_up(f"cannot be written ({error.strerror})")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with ExitStack() as stack:
            # In a folder that cannot be locked, reading may still work, and a write will say what is wrong.
            with suppress(OSError):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                # A page has its files to itself.
                if sys.platform != "emscripten":
                    import filelock

                    stack.enter_context(filelock.FileLock(f"{self.path}.lock", timeout=_LOCK_SECONDS))
            yield

    def _read(self) -> None:
        if self._in_memory or not os.path.lexists(self.path):
            return
        try:
            data = json.loads(read_text(self.path))
        except (ValueError, RecursionError, LoadError):
            data = None
        version = data.get("version") if isinstance(data, dict) else None
        if type(version) is int and version > self._version:
            self._give_up("is from a newer ecs-games, and is left untouched")
        elif version == self._version and self._is_sound(data):
            self.data = data
        else:
            self._set_aside()

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged{count or ''}") for count in range(1000))
        try:
            aside = next(name for name in names if not name.exists())
            self.path.rename(aside)
        except (OSError, StopIteration):
            self._give_up("is damaged, and cannot be moved aside")
        else:
            self._warn(f"{self.path} was damaged; it is kept as {aside.name}, and a new one is begun")

    def _give_up(self, why: str) -> None:
        self._in_memory = True
        self._warn(f"{self.path} {why}; changes will last only until you quit")
