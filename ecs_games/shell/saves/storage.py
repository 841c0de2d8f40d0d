"""The player's folders, and the JSON files in them."""

import copy
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from ecs_games.loading.problems import LoadError
from ecs_games.loading.text import read_text
from ecs_games.play import filesystem

Warn = Callable[[str], None]
Data = dict[str, Any]
Edit = Callable[[Data], object]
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
        self, path: Path, what: str, version: int, is_sound: Callable[[Data], bool], warn: Warn
    ) -> None:
        """`what` names its contents in messages, as in "your scores"."""
        self.path, self.what = path, what
        self._version, self._is_sound, self._warn = version, is_sound, warn
        self._is_read_only = False
        self._on_disk: Data = {}
        self._unwritten: dict[object, Edit] = {}
        if os.path.lexists(path):
            with self._locked():
                if not self._read():
                    warn(f"{what} could not be read{self._where}")
        self.data = self._on_disk

    @property
    def is_saved(self) -> bool:
        return not self._unwritten

    def change(self, edit: Edit, name: str | None = None) -> None:
        """Edit the data as it is on disk now, so that another game's changes are kept.

        If it cannot be written, the edit is made again at each `retry`, until a later one has the same `name`.
        """
        was_saved = self.is_saved
        self._unwritten.pop(name, None)
        self._unwritten[name or edit] = edit
        if (reason := self._write()) and was_saved:
            self._warn(f"{self.what} could not be saved: {reason}. Trying again{self._where}")

    def refresh(self) -> None:
        """Take in what other running games have written."""
        if self.is_saved:
            with self._locked():
                self._read()
            self.data = self._on_disk

    def retry(self) -> None:
        if not (self.is_saved or self._is_read_only):
            self._write()

    @property
    def _where(self) -> str:
        return "" if filesystem.browser else f" ({self.path})"

    def _write(self) -> str:
        """Return why it failed, or an empty string."""
        with self._locked():
            was_read = self._read()
            self.data = copy.deepcopy(self._on_disk)
            for edit in self._unwritten.values():
                edit(self.data)
            if self._is_read_only:
                return ""
            if not was_read:
                return "the file cannot be read"
            content = json.dumps(self.data | {"version": self._version}, indent=1, sort_keys=True).encode()
            if filesystem.browser and (reason := filesystem.browser.store(str(self.path), content)):
                return reason
            try:
                filesystem.write_atomically(self.path, content)
            except OSError as error:
                return str(error.strerror)
        self._on_disk = self.data
        self._unwritten.clear()
        return ""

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

    def _read(self) -> bool:
        """Return False if the file is there but cannot be read at present."""
        if self._is_read_only or not os.path.lexists(self.path):
            return True
        try:
            data = json.loads(read_text(self.path))
        except LoadError as error:
            if error.problems[0].code == "unreadable" and self.path.is_file():
                # It may be sound, and only locked by another program or closed to this user.
                return False
            data = None
        except (ValueError, RecursionError):
            data = None
        version = data.get("version") if isinstance(data, dict) else None
        if type(version) is int and version > self._version:
            self._give_up("is from a newer ecs-games, and is left untouched")
        elif version == self._version and self._is_sound(data):
            self._on_disk = data
        else:
            self._set_aside()
        return True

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
        self._is_read_only = True
        self._warn(f"{self.path} {why}; changes will last only until you quit")
