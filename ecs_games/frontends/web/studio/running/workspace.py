"""A copy of the open project as real files, for the engine to load. Nothing is kept here."""

import os
import shutil
from pathlib import Path

from ecs_games.frontends.web.studio.projects.names import Files


def write_files(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class Workspace:
    def __init__(self, home: Path, name: str) -> None:
        """It becomes the current folder, so that messages name files as the studio lists them."""
        self.folder = home / "open" / name
        self._files = Files()
        os.chdir(home)
        shutil.rmtree(self.folder.parent, ignore_errors=True)
        self.folder.mkdir(parents=True)
        os.chdir(self.folder)

    def update(self, files: Files) -> set[str]:
        """Return the names of the files that were changed, added or deleted."""
        changed = {name for name in {*files, *self._files} if files.get(name) != self._files.get(name)}
        for path in (self.folder / name for name in changed - files.keys()):
            path.unlink(missing_ok=True)
            # A file may take the name of a folder that is empty now.
            while (path := path.parent) != self.folder and not any(path.iterdir()):
                path.rmdir()
        write_files(self.folder, {name: files[name] for name in changed & files.keys()})
        self._files = dict(files)
        return changed

    def name_of(self, file: str | Path) -> str:
        """As the studio lists it. A file of a shipped game keeps its whole path."""
        return (self.folder / file).as_posix().removeprefix(f"{self.folder.as_posix()}/")
