"""The requests that open, add, rename and delete projects and their files."""

import base64
from pathlib import Path, PurePosixPath
from typing import Any

from ecs_games.frontends.web.studio.open_project import TYPING_PAUSE_SECONDS, OpenProject
from ecs_games.frontends.web.studio.projects.bookmark import Bookmark
from ecs_games.frontends.web.studio.projects.importing import games_among
from ecs_games.frontends.web.studio.projects.links import read_link
from ecs_games.frontends.web.studio.projects.names import (
    MEDIA_SUFFIXES,
    Files,
    RefusedError,
    free_file_name,
    free_level_name,
    is_text,
    may_run,
    project_name,
    suffix_of,
)
from ecs_games.frontends.web.studio.projects.project import Project
from ecs_games.frontends.web.studio.projects.project_list import ProjectList
from ecs_games.frontends.web.studio.projects.starters import Starters, origin_of
from ecs_games.frontends.web.studio.projects.storage import BrowserStorage, Storage
from ecs_games.frontends.web.studio.running.loader import text_of_level
from ecs_games.frontends.web.studio.running.preview import Preview

Answer = dict[str, Any]


class ProjectManager:
    opened: OpenProject
    """Set by `do_begin`, which is the first request."""

    def __init__(
        self, storage: Storage, tab: BrowserStorage, games: list[dict[str, Any]], preview: Preview, home: Path
    ) -> None:
        self._preview, self._home = preview, home
        self.projects = ProjectList(storage, Starters((home / "starters.json").read_text("utf-8"), games))
        self._origin, level = origin_of(games[0]), games[0]["level"]
        self._level = (Path(level).name, Path(level).read_bytes()) if level else None
        self._is_shipped_game = "/" not in games[0]["game"] and not level
        """The page was exported from a shipped game, and has no file of a teacher's own."""
        own_files = None if self._is_shipped_game else self.projects.starters[self._origin].files
        self._bookmark = Bookmark(repr((self._origin, own_files, self._level)), tab, storage.browser)
        self._place = "", ""

    def update_bookmark(self) -> None:
        if (place := (self.opened.project.name, self.opened.file)) != self._place:
            self._place = place
            self._bookmark.set(*place)

    def _open(self, project: Project, file: str = "") -> None:
        self._preview.clear()
        if not self.projects.untrusted_files(project):
            # So that Python which is typed here needs no question.
            self.projects.set_trust(project, True)
        starter = self.projects.starter_of(project)
        self.opened = OpenProject(project, file or (starter.file if starter else ""), self._preview, self._home)

    def _open_with_level(self, project: Project, level: tuple[str, bytes] | None, file: str = "") -> None:
        self._open(project, file)
        if level:
            name = self._free_level_name(suffix_of(level[0]))
            project.add(name, level[1])
            self.opened.open(name)

    def _free_level_name(self, suffix: str = "") -> str:
        """A game that has not been loaded yet is loaded for this, if its Python may run."""
        opened = self.opened
        if opened.loader.game is None and not self.projects.untrusted_files(opened.project):
            opened.loader.load(set(), "")
        return free_level_name(opened.project.files, opened.loader.level_files, suffix)

    # Projects

    def do_begin(self, link: str = "") -> None:
        if link:
            try:
                self.do_open_link(link)
            except RefusedError:
                self.do_begin()
                raise
            return
        name, file = self._where_to_begin()
        if name in self.projects.names():
            self._open(self.projects.open(name), file)
        else:
            self._open_with_level(self.projects.start_from(self._origin), self._level)

    def _where_to_begin(self) -> tuple[str, str]:
        """The project and file of the bookmark. Failing that, any earlier work on this page's shipped game."""
        names, (name, file) = self.projects.names(), self._bookmark.get()
        if name in names or not self._is_shipped_game:
            return name, file
        last, file = self._bookmark.of_version_1()
        if last in names and not name:
            return last, file
        alike = (each for each in names if self.projects.origin_of(self.projects.open(each)) == self._origin)
        return next(alike, ""), file

    def do_refresh(self) -> None:
        """Another tab has changed something."""
        project = self.opened.project
        if project.name in self.projects.names():
            project.refresh()
            self.opened.sync(TYPING_PAUSE_SECONDS)
        else:
            self._open_another()
            self.opened.notice = f"{project.name} was renamed or deleted in another tab."

    def do_open_link(self, text: str) -> None:
        link = read_link(text)
        self._open(self.projects.from_link(link), link.file)

    def do_projects(self) -> Answer:
        starters = [(key, it.group, it.title, it.about, it.name) for key, it in self.projects.starters.items()]
        return {"projects": self.projects.names(), "starters": starters}

    def do_start(self, origin: str, name: str = "") -> None:
        self._open(self.projects.start_from(origin, name))

    def do_project(self, name: str) -> None:
        if name not in self.projects.names():
            raise RefusedError(f"{name} was renamed or deleted in another tab.")
        self._open(self.projects.open(name))

    def do_copy_project(self, name: str, new: str) -> None:
        self._open(self.projects.copy(self.projects.open(name), self._unused_name(new)))

    def do_rename_project(self, name: str, new: str) -> None:
        if project_name(new) != name:
            project = self.projects.open(name)
            project.rename_project(self._unused_name(new))
            if name == self.opened.project.name:
                self._open(project, self.opened.file)

    def do_delete_project(self, name: str) -> None:
        self.projects.open(name).delete_project()
        if name == self.opened.project.name:
            self._open_another()

    def _unused_name(self, wanted: str) -> str:
        if (name := project_name(wanted)) in self.projects.names():
            raise RefusedError(f"There is already a project called {name}. Choose another name.")
        return name

    def _open_another(self) -> None:
        names = self.projects.names()
        self._open(self.projects.open(names[0])) if names else self.do_begin()

    # Files

    def do_file(self, name: str) -> None:
        if name in self.opened.project.files:
            self.opened.open(name)

    def do_level_name(self) -> Answer:
        return {"name": self._free_level_name()}

    def do_add_level(self, name: str) -> None:
        """A copy of the level that is open, or of the first, to be changed."""
        opened, project = self.opened, self.opened.project
        usual_name = self._free_level_name()
        name = _completed(name, usual_name)
        if opened.loader.is_level(opened.file):
            text = project.text(opened.file) or ""
        elif (whole := opened.loader.whole_game()) and whole.levels[0].text.strip():
            text = text_of_level(whole.game, whole.levels[0], usual_name)
        else:
            text = ""
        project.add(name, text.encode())
        opened.open(name)

    def do_add_file(self, name: str) -> None:
        if not is_text(name := name.strip()):
            raise RefusedError("End the name in .py, .toml or .txt. To add a PNG or a WAV, choose Open.")
        self.opened.project.add(name, b"")
        self.opened.open(name)

    def do_rename_file(self, name: str, new: str) -> None:
        opened, new = self.opened, _completed(new, name)
        if is_text(name) and not is_text(new):
            raise RefusedError(f"End the name in {suffix_of(name)}, so that it can still be edited.")
        if may_run(new) and not may_run(name):
            # The text may have come in a link.
            self.projects.set_trust(opened.project, False)
        if new != name:
            opened.project.rename(name, new)
            opened.open(new)

    def do_delete_file(self, name: str) -> None:
        self.opened.project.delete(name)
        self.opened.sync()

    def do_open(self, encoded: dict[str, str]) -> None:
        files = {name: base64.b64decode(text) for name, text in encoded.items()}
        if not (games := games_among(files, self.projects.starters)):
            self._add_files(files)
            return
        for game in games:
            project = self.projects.create(game.name, game.files, game.origin, folder=game.name)
            self._open_with_level(project, game.level, game.file)
        many = f"{len(games)} projects. To list them, choose the name at the top left"
        self.opened.notice = f"Opened {many if len(games) > 1 else f'as {self.opened.project.name}'}."

    def _add_files(self, files: Files) -> None:
        """Add them to the open project, and replace nothing. Levels go beside the other levels."""
        for name in files:
            if not (is_text(name) or suffix_of(name) in MEDIA_SUFFIXES):
                raise RefusedError(
                    f"{name} cannot be added. A project takes levels, TOML, Python, PNG and WAV."
                )
        project, level, added = self.opened.project, PurePosixPath(self._free_level_name()), []
        if any(map(may_run, files)):
            self.projects.set_trust(project, False)
        for name, content in files.items():
            is_level = suffix_of(name) == level.suffix and "/" not in name
            added.append(free_file_name(str(level.with_name(name)) if is_level else name, project.files))
            project.add(added[-1], content)
        self.opened.open(added[0])
        self.opened.notice = f"Added {', '.join(added)}."


def _completed(typed: str, model: str) -> str:
    """A name that is typed with no suffix gets the model's, and its folder too if it has none."""
    name, path = typed.strip(), PurePosixPath(model)
    if not name or suffix_of(name):
        return name
    return f"{name}{path.suffix}" if "/" in name else str(path.parent / f"{name}{path.suffix}")
