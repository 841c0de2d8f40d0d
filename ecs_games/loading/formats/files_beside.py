"""The other files that a level is made from, such as a map's tilesets."""

import posixpath
from collections.abc import Mapping
from pathlib import Path

from ecs_games.core import limits
from ecs_games.loading.language.assets import inside
from ecs_games.loading.problems import LoadError, Spot, fault
from ecs_games.loading.text import read_bytes


class FilesBeside:
    """Reads the files beside a level, and keeps them for a replay to hold."""

    def __init__(self, folder: Path | None, within: Path | None = None, held: Mapping[str, bytes] = {}) -> None:
        """Nothing is read outside the folder `within`. With no `folder`, there is only what is `held`."""
        self._folder, self._within = folder, within
        self.held = dict(held)
        self.paths: list[Path] = []
        """Every path that was asked for, since a missing file may be saved later."""

    def read(self, name: str, spot: Spot | None = None) -> bytes | None:
        """A file by its path from the level's folder, or None if there is no such file."""
        name = posixpath.normpath(name.replace("\\", "/"))
        if name in self.held or self._folder is None:
            return self.held.get(name)
        path = self._folder / name
        spot = spot or Spot(str(path))
        if self._within:
            inside(self._folder, name, spot, self._within)
        if name.startswith("//"):
            # On Windows, merely to look for it would call another computer.
            return None
        self.paths.append(path)
        try:
            if not path.is_file():
                return None
            self.held[name] = read_bytes(path)
        except OSError as error:
            raise fault(spot, f'"{name}" cannot be read: {error.strerror}', "unreadable") from None
        except LoadError as error:
            raise fault(spot, f'"{name}": {error.problems[0].message}', error.problems[0].code) from None
        if sum(map(len, self.held.values())) > limits.BYTES_BESIDE:
            message = f"the files of this level are over the limit of {limits.BYTES_BESIDE:,} bytes in all"
            raise fault(spot, f"{message}; use fewer or smaller ones", "over-limit")
        return self.held[name]
