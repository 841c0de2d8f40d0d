"""Choose which project is on the desk, and add, rename and delete projects and their files."""

import base64
from pathlib import Path, PurePosixPath
from typing import Any

from ecs_games.frontends.web.studio import levels
from ecs_games.frontends.web.studio.bookmarks import Bookmark
from ecs_games.frontends.web.studio.desk import TYPING_PAUSE_SECONDS, Desk
from ecs_games.frontends.web.studio.links import read_link
from ecs_games.frontends.web.studio.names import RefusedError, is_text, may_run, project_name, suffix_of
from ecs_games.frontends.web.studio.opening import add_files, games_among
from ecs_games.frontends.web.studio.preview import Preview
from ecs_games.frontends.web.studio.projects import Projects
from ecs_games.frontends.web.studio.starts import all_starts, origin_of
from ecs_games.frontends.web.studio.storage import BrowserStorage, Storage
from ecs_games.frontends.web.studio.store import Store

Answer = dict[str, Any]


class Navigator:
    desk: Desk
    """From `begin` on."""

    def __init__(
        self, storage: Storage, tab: BrowserStorage, games: list[dict[str, Any]], preview: Preview, home: Path
    ) -> None:
        self._preview, self._home = preview, home
        self.projects = Projects(storage, all_starts((home / "starts.json").read_text("utf-8"), games))
        self._origin, level = origin_of(games[0]), games[0]["level"]
        self._level = (Path(level).name, Path(level).read_bytes()) if level else None
        self._is_plain = "/" not in games[0]["game"] and not level
        """The page has nothing of a teacher's own."""
        own_files = None if self._is_plain else self.projects.starts[self._origin].files
        self._bookmark = Bookmark(repr((self._origin, own_files, self._level)), tab, storage.browser)
        self._place = "", ""

    def keep_place(self) -> None:
        if (place := (self.desk.project.name, self.desk.file)) != self._place:
            self._place = place
            self._bookmark.set(*place)

    def _open(self, project: Store, file: str = "") -> None:
        self._preview.clear()
        if not self.projects.untrusted_files(project):
            # So that Python which is typed here needs no question.
            self.projects.set_trust(project, True)
        start = self.projects.start_of(project)
        self.desk = Desk(project, file or (start.file if start else ""), self._preview, self._home)

    def _open_with_level(self, project: Store, level: tuple[str, bytes] | None, file: str = "") -> None:
        self._open(project, file)
        if level:
            name = levels.free_name(project.files, self._level_files(), suffix_of(level[0]))
            project.add(name, level[1])
            self.desk.open(name)

    def _level_files(self) -> list[str]:
        """A game that has not been loaded yet is loaded for this, if its Python may run."""
        desk = self.desk
        if desk.loader.game is None and not self.projects.untrusted_files(desk.project):
            desk.loader.load(set(), "")
        return desk.loader.level_files

    # Projects

    def do_begin(self, link: str = "") -> None:
        if link:
            try:
                self.do_follow(link)
            except RefusedError:
                self.do_begin()
                raise
            return
        names, (name, file) = self.projects.names(), self._bookmark.get()
        if name not in names and self._is_plain:
            last, file = self._bookmark.of_version_1()
            alike = [
                each for each in names if self.projects.origin_of(self.projects.open(each)) == self._origin
            ]
            name = last if last in names and not name else next(iter(alike), "")
        if name in names:
            self._open(self.projects.open(name), file)
        else:
            self._open_with_level(self.projects.start_from(self._origin), self._level)

    def do_refresh(self) -> None:
        """Another tab has changed something."""
        project = self.desk.project
        if project.name in self.projects.names():
            project.refresh()
            self.desk.follow(TYPING_PAUSE_SECONDS)
        else:
            self._open_another()
            self.desk.notice = f"{project.name} was renamed or deleted in another tab."

    def do_follow(self, text: str) -> None:
        link = read_link(text)
        self._open(self.projects.from_link(link), link.file)

    def do_projects(self) -> Answer:
        starts = [(key, it.group, it.title, it.about, it.name) for key, it in self.projects.starts.items()]
        return {"projects": self.projects.names(), "starts": starts}

    def do_start(self, origin: str, name: str = "") -> None:
        self._open(self.projects.start_from(origin, name))

    def do_project(self, name: str) -> None:
        if name not in self.projects.names():
            raise RefusedError(f"{name} was renamed or deleted in another tab.")
        self._open(self.projects.open(name))

    def do_copy_project(self, name: str, new: str) -> None:
        self._open(self.projects.copy(self.projects.open(name), self._free(new)))

    def do_rename_project(self, name: str, new: str) -> None:
        if project_name(new) != name:
            project = self.projects.open(name)
            project.rename_project(self._free(new))
            if name == self.desk.project.name:
                self._open(project, self.desk.file)

    def do_delete_project(self, name: str) -> None:
        self.projects.open(name).delete_project()
        if name == self.desk.project.name:
            self._open_another()

    def _free(self, wanted: str) -> str:
        if (name := project_name(wanted)) in self.projects.names():
            raise RefusedError(f"There is already a project called {name}. Choose another name.")
        return name

    def _open_another(self) -> None:
        names = self.projects.names()
        self._open(self.projects.open(names[0])) if names else self.do_begin()

    # Files

    def do_file(self, name: str) -> None:
        if name in self.desk.project.files:
            self.desk.open(name)

    def do_level_name(self) -> Answer:
        return {"name": levels.free_name(self.desk.project.files, self._level_files())}

    def do_add_level(self, name: str) -> None:
        """A copy of the level that is open, or of the first, to be changed."""
        desk, project = self.desk, self.desk.project
        name = self._like(name, self.do_level_name()["name"])
        if desk.loader.is_level(desk.file):
            text = project.text(desk.file) or ""
        elif (others := desk.loader.others()) and others.levels[0].text.strip():
            text = levels.copy_of(others.game, others.levels[0], project.files, desk.loader.level_files)[1]
        else:
            text = ""
        project.add(name, text.encode())
        desk.open(name)

    def do_add_file(self, name: str) -> None:
        if not is_text(name := name.strip()):
            raise RefusedError("End the name in .py, .toml or .txt. To add a PNG or a WAV, choose Open.")
        self.desk.project.add(name, b"")
        self.desk.open(name)

    def do_rename_file(self, name: str, new: str) -> None:
        desk, new = self.desk, self._like(new, name)
        if is_text(name) and not is_text(new):
            raise RefusedError(f"End the name in {suffix_of(name)}, so that it can still be edited.")
        if may_run(new) and not may_run(name):
            # The text may have come in a link.
            self.projects.set_trust(desk.project, False)
        if new != name:
            desk.project.rename(name, new)
            desk.open(new)

    def do_delete_file(self, name: str) -> None:
        self.desk.project.delete(name)
        self.desk.follow()

    def _like(self, typed: str, model: str) -> str:
        """A name that is typed with no suffix gets the model's, and its folder too if it has none."""
        name, path = typed.strip(), PurePosixPath(model)
        if not name or suffix_of(name):
            return name
        return f"{name}{path.suffix}" if "/" in name else str(path.parent / f"{name}{path.suffix}")

    def do_open(self, encoded: dict[str, str]) -> None:
        files = {name: base64.b64decode(text) for name, text in encoded.items()}
        games = games_among(files, self.projects.starts)
        for game in games:
            self._open_with_level(
                self.projects.create(game.name, game.files, game.origin, folder=game.name),
                game.level,
                game.file,
            )
        if games:
            many = f"{len(games)} projects. To list them, choose the name at the top left"
            self.desk.notice = f"Opened {many if len(games) > 1 else f'as {self.desk.project.name}'}."
            return
        added = add_files(self.desk.project, files, self.projects, self.do_level_name()["name"])
        self.desk.open(added[0])
        self.desk.notice = f"Added {', '.join(added)}."
