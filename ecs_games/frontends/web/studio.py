"""The studio: one project's files, and the game or the editor beside them. `page/studio.js` shows it."""

import base64
import json
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from ecs_games.frontends.web.projects import Project, Projects, RefusedError, is_data
from ecs_games.loading.finding import GAME_FILE, shipped_games
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, Problem, Spot
from ecs_games.loading.text import read_text
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.editing.document import Document
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.pages.page import Page
from ecs_games.shell.screen import Line, Panel, Screen
from ecs_games.shell.watched_game import WatchedGame


class _Waiting(Page):
    def screen(self) -> Screen:
        return Screen(
            panel=Panel("No game yet", (Line("Mend the problems that are listed, and it will start."),))
        )


class Studio:
    def __init__(self, console: Console, home: Path, games: list[dict[str, Any]]) -> None:
        self._console, self._last = console, home / "open.txt"
        own = {_name_of(each["game"]): Path(each["game"]) for each in games if "/" in each["game"]}
        self._projects = Projects(home, shipped_games() | own)
        self._first = games[0]
        self._problems: list[Problem] = []
        self._levels: list[str] = []
        self._editor: EditorPage | None = None
        self._typed: str | None = None
        """The text as the script last had it."""

    def ask(self, request: str, *details: str) -> str:
        """Do what the script asks, and tell it how things then stand."""
        answer: dict[str, Any] = {}
        try:
            answer = getattr(self, f"_do_{request}")(*details) or {}
        except RefusedError as error:
            answer = {"notice": str(error)}
        except LoadError as error:
            answer = {"notice": error.problems[0].message}
        return json.dumps(self._state() | answer)

    def _state(self) -> dict[str, Any]:
        if not (self._project.folder / self._file).is_file():
            # Another tab has deleted it.
            self._do_begin()
        text, typed = read_text(self._project.folder / self._file), self._typed
        self._typed, files = (
            text,
            sorted(filter(is_data, self._project.files()), key=lambda name: (name != GAME_FILE, "/" in name)),
        )
        return {
            "starts": list(self._projects.starts),
            "projects": [each.name for each in self._projects.all()],
            "project": self._project.name,
            "files": files,
            "file": self._file,
            "text": None if text == typed else text,
            "isLevel": self._file in self._levels,
            "isPainting": self._editor in self._console.pages,
            "problems": [(*each.spot, each.severity, each.message) for each in self._problems[:50]],
        }

    def show(self, painting: bool = False) -> None:
        """After a mistake, the last game that loaded goes on."""
        console, path = self._console, Path(self._file)
        try:
            self._problems, self._editor = [], None
            game = WatchedGame(Path(GAME_FILE), path if self._file in self._levels else None)
            self._levels = [each.as_posix() for each in game.game.level_sources() if isinstance(each, Path)]
            self._problems = game.problems
            page: Page = game_page(console, game, saved=False)
        except Exception as error:
            self._problems = _problems_of(error)
            page = _Waiting(console)
            # A level with a mistake is still a level, and can be painted.
            self._levels += [
                each.spot.file for each in self._problems if each.cell and each.spot.file != GAME_FILE
            ]
        if painting:
            try:
                page = self._editor = EditorPage(console, Document(load_game(Path(GAME_FILE)), path))
            except LoadError as error:
                console.notify(f"Cannot paint: {error.problems[0].message}")
        if not (isinstance(page, _Waiting) and console.pages):
            console.quit(ask=False)
            console.open(page)

    def _open(self, project: Project, file: str = "") -> None:
        self._save_painting()
        self._console.quit(ask=False)
        # Messages then name its files as they are named in the list.
        os.chdir(project.folder)
        self._project, self._file, self._levels = project, GAME_FILE, []
        self.show()
        self._do_file(file if file in project.files() and is_data(file) else GAME_FILE)

    def _save_painting(self) -> None:
        """A LoadError stops whatever was about to close the editor, or to share the file."""
        editor = self._editor
        if editor and editor in self._console.pages and editor.document.unsaved and not editor.tools.is_down:
            editor.document.save()

    # What the script may ask

    def _do_begin(self, link: str = "") -> None:
        if link:
            try:
                return self._do_follow(link)
            except RefusedError:
                self._do_begin()
                raise
        name, _, file = (read_text(self._last) if self._last.exists() else "").partition("/")
        projects, level = self._projects.all(), self._first["level"]
        if projects:
            self._open(next((each for each in projects if each.name == name), projects[0]), file)
        else:
            self._do_start(_name_of(self._first["game"]))
        if level and not projects:
            self._do_add(read_text(Path(level)), Path(level).suffix)
        return None

    def _do_refresh(self) -> None:
        """What is painted is saved as each stroke ends."""
        # The editor lists a refusal among its problems.
        with suppress(LoadError):
            self._save_painting()
        if self._editor:
            self._problems = self._editor.checker.problems

    def _do_start(self, origin: str) -> None:
        self._open(self._projects.start_from(origin))

    def _do_project(self, name: str) -> None:
        self._open(next(each for each in self._projects.all() if each.name == name))

    def _do_delete(self) -> None:
        self._console.quit(ask=False)
        self._editor = None
        os.chdir(self._last.parent)
        shutil.rmtree(self._project.folder)
        self._do_begin()

    def _do_follow(self, link: str) -> None:
        self._open(*self._projects.from_link(link))

    def _do_file(self, name: str) -> None:
        self._save_painting()
        was_painting, self._file, self._typed = self._editor in self._console.pages, name, None
        self._last.write_text(f"{self._project.name}/{name}", encoding="utf-8")
        self.show(was_painting and name in self._levels)

    def _do_write(self, text: str) -> None:
        self._typed = text = text.replace("\0", "").encode(errors="replace").decode()
        self._project.write(self._file, text)
        self.show(self._editor in self._console.pages)

    def _do_paint(self) -> None:
        self._save_painting()
        self.show(self._editor not in self._console.pages)

    def _do_add(self, text: str = "", suffix: str = "") -> dict[str, str] | None:
        """A copy of the level that is open, to be changed."""
        if not self._levels:
            raise RefusedError('This game has no level files. Write levels = "levels/*.txt" in its game.toml.')
        model = Path(self._file if self._file in self._levels else self._levels[0])
        paths = (model.with_name(f"mine-{number}{suffix or model.suffix}") for number in count(1))
        name = next(path for path in paths if not path.exists()).as_posix()
        self._project.write(name, text or read_text(model))
        self._levels.append(name)
        self._do_file(name)
        return None if name in self._levels else {"notice": f'Add "{name}" to the levels in game.toml.'}

    def _do_link(self) -> dict[str, str]:
        self._save_painting()
        return {"link": self._project.link(self._file)}

    def _do_folder(self) -> dict[str, str]:
        self._save_painting()
        return {"zip": base64.b64encode(self._project.zipped()).decode()}

    def _do_page(self) -> dict[str, Any]:
        """With a level open, the page plays that level, as with `export --level`."""
        self._save_painting()
        home, is_level = f"/games/1/{self._project.name}", self._file in self._levels
        try:
            title = WatchedGame(Path(GAME_FILE), Path(self._file) if is_level else None).game.title
        except LoadError as error:
            raise RefusedError(f"Mend this first: {error.problems[0]}") from None
        files = {
            f"{home}/{name}": base64.b64encode(path.read_bytes()).decode()
            for name, path in self._project.files().items()
        }
        game = {
            "game": f"{home}/{GAME_FILE}",
            "level": f"{home}/{self._file}" if is_level else None,
            "index": None,
        }
        return {"title": title, "offer": {"studio": False, "games": [game], "files": files}}


def _name_of(game: str) -> str:
    path = Path(game)
    return path.parent.name if path.name == GAME_FILE else path.stem


def _problems_of(error: Exception) -> list[Problem]:
    return (
        error.problems if isinstance(error, LoadError) else [Problem(Spot(GAME_FILE), describe_error(error)[0])]
    )
