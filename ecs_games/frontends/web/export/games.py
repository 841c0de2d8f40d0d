"""Gather the files that a game is made of. Whatever else lies in its folder stays out of the page."""

import hashlib
import os
import posixpath
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from ecs_games.frontends.image.still import png_of
from ecs_games.frontends.web.export.engine import SHIPPED_IN_PAGE, Files
from ecs_games.frontends.web.export.imports import check_imports
from ecs_games.frontends.web.export.including import (
    files_of,
    included_files,
    is_hidden,
    own_files,
    own_levels,
    why_private,
)
from ecs_games.frontends.web.export.maps import Place, map_files
from ecs_games.frontends.web.export.modules import is_data_module, is_script, modules_in_use, opener_of
from ecs_games.frontends.web.export.watching import ModuleRun, OpenedFile, Watcher, absolute, by_the_game
from ecs_games.loading.finding import GAME_FILE, SHIPPED
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.formats.tiled import tiled
from ecs_games.loading.game import Game
from ecs_games.loading.problems import Problem, Spot, fault, warning
from ecs_games.loading.python.importer import python_files
from ecs_games.loading.text import read_bytes
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.frame import draw_frame
from ecs_games.shell.screen import Screen
from ecs_games.shell.watched_game import WatchedGame


class ExportedGame:
    """One game as it goes into a page."""

    def __init__(self, name: str, number: int, level: Path | None, index: int | None, output: Path) -> None:
        """`number` is its place among the page's games. An earlier page at `output` is never taken in."""
        with Watcher() as watcher:
            watched = WatchedGame(name, level, index)
            self.watched, self.game, game = watched, watched.game, watched.game
            levels = own_levels(game)
            if any(path.suffix.lower() == ".py" for path in game.files):
                _start(game, [*watched.levels, *(each for each in levels if Path(each.file) == game.endless)])
        if game.path is None:
            remedy = "name its Python file"
            raise fault(Spot(game.name), f"an installed package makes this game, and a page has none; {remedy}")
        self._path, self._folder = game.path, game.path.parent.resolve()
        # Only a game folder's name is the game's. A lone file may lie in its author's home folder.
        title = (self._folder.name or "game") if game.path.name == GAME_FILE else game.path.stem
        self._home = f"{SHIPPED_IN_PAGE}/{title}" if game.shipped else f"/games/{number}/{title}"
        self.entry: dict[str, Any] = {
            "game": game.name if game.shipped else f"{self._home}/{game.path.name}",
            "level": None,
            "index": index,
        }
        """What the page is to load."""
        self.files = Files()
        """By their names in the page."""
        self.sources: dict[Path, int] = {}
        """The author's files that went in, with their sizes."""
        self.scripts_left_out: list[Path] = []
        included, warnings = included_files(game)
        self.warnings: list[Problem] = watched.problems + warnings
        included = [self._in_folder(path) for path in included if path.resolve() != output.resolve()]
        python = self._python(watcher, included)
        art = [path for each in watched.levels for path in each.compiler.files]
        # The engine brings the shipped games.
        own = [path for path in (*own_files(game, levels), *art) if not _is_shipped(path)]
        for path in (*own, *python, *included):
            self._take(self._in_folder(path))
        self._modules = {str(path): self._place(path) for path in python if path.suffix == ".py"}
        self._add_maps(levels, lambda path: self._place(self._in_folder(path)))
        if level:
            self._add_level(absolute(level), watched.levels)

    @property
    def reads_private_files(self) -> bool:
        """If so, its picture might show what is in them."""
        return any(each.code == "not-in-page" for each in self.warnings)

    @property
    def origin(self) -> str:
        """A short hash of its path."""
        return hashlib.sha256(bytes(self._path.resolve())).hexdigest()[:6]

    def _python(self, watcher: Watcher, included: list[Path]) -> list[Path]:
        """The game's own Python, and the files that it has opened."""
        beside, script = python_files(self._folder), self._in_folder(self._path)
        runs = {path: run for path, run in watcher.runs.items() if path in beside}
        listed = [self._in_folder(path) for path in self.game.files if path.suffix.lower() == ".py"]
        needed = [path for path in listed if path == script or path not in beside]
        used = modules_in_use(beside, runs, needed + [path for path in included if path in beside])
        opened = by_the_game(watcher.opened, self._folder)
        used |= self._data_modules(opened, beside, runs, used)
        self.scripts_left_out = [path for path in runs if path not in used]
        opened = self._without_private([each for each in opened if opener_of(each, beside) in (None, *used)])
        if used:
            self.entry["folder"] = self._working_folder(opened)
        imported = [self._in_folder(each.path) for each in opened if each.is_import]
        # A file with no main guard may do its work for the game through a library, where nothing here sees it.
        running = [path for path in self.scripts_left_out if not is_script(path)]
        others = [path for path in (*beside, *included) if path.suffix == ".py"]
        check_imports([*sorted(used), *imported, *running], others)
        return [*sorted(used), *(each.path for each in opened)]

    def _data_modules(
        self, opened: list[OpenedFile], beside: list[Path], runs: dict[Path, ModuleRun], used: set[Path]
    ) -> set[Path]:
        """The modules that only read data as they load. Nothing shows what for, so each gets a warning."""
        found = set()
        for each in opened:
            module, path = opener_of(each, beside), self._in_folder(each.path)
            if module not in runs or module in used or each.is_import or why_private(path, self._folder):
                continue
            if is_data_module(module, runs[module], beside, used):
                found.add(module)
                message = f"this goes into the page only because {module.name} reads it as the game loads"
                remedy = f"if it is private, rename that file to _{module.name}, which the game will not run"
                self.warnings.append(warning(Spot(str(path)), f"{message}; {remedy}", "not-in-game"))
        return found

    def _without_private(self, opened: list[OpenedFile]) -> list[OpenedFile]:
        allowed = []
        for each in opened:
            if reason := why_private(path := self._in_folder(each.path), self._folder):
                message = f"the game opens this file, but it stays out of the page, as {reason}"
                remedy = "if the game needs it, copy it into the game's folder under a plain name"
                self.warnings.append(warning(Spot(str(path)), f"{message}; {remedy}", "not-in-page"))
            else:
                allowed.append(each)
        return allowed

    def _working_folder(self, opened: list[OpenedFile]) -> str:
        """The page's current folder, chosen for the game's relative paths to lead to the same files."""
        is_from_above = Path.cwd() == self._folder.parent and any(each.is_relative for each in opened)
        return posixpath.dirname(self._home) if is_from_above else self._home

    def _in_folder(self, path: Path) -> Path:
        """The game's folder may be reached by a link, and its Python knows only where that leads."""
        path, as_named = absolute(path), absolute(self._path.parent)
        return self._folder / path.relative_to(as_named) if path.is_relative_to(as_named) else path

    def _place(self, path: Path) -> str:
        for folder, home in ((self._folder, self._home), (SHIPPED, SHIPPED_IN_PAGE)):
            if path.is_relative_to(folder):
                return f"{home}/{path.relative_to(folder).as_posix()}"
        return self._home

    def _take(self, path: Path) -> None:
        folder = SHIPPED if _is_shipped(path) else self._folder
        if not path.is_relative_to(folder):
            remedy = "a page has no installed packages, so copy what the game needs into its own folder"
            message = f"the game uses this file of another game or pack; {remedy}"
            raise fault(Spot(str(path)), message, "not-in-page")
        if reason := why_private(path, folder):
            raise _refusal(path, reason)
        self.files[self._place(path)] = self._read(path)

    def _read(self, path: Path) -> bytes:
        content = read_bytes(path)
        self.sources[path] = len(content)
        return content

    def _add_maps(self, levels: list[Level], place: Place) -> None:
        for level in levels:
            if self.game.format_of(level.file) is tiled:
                contents = {absolute(path): read_bytes(path) for path in files_of(level)}
                self.files |= map_files(level, contents, place, self._modules)

    def _add_level(self, file: Path, levels: list[Level]) -> None:
        """A level that is named on the command line may lie anywhere, and so may a map's tilesets."""
        elsewhere: dict[Path, str] = {}

        def place(path: Path) -> str:
            if path.is_relative_to(file.parent) or self.game.format_of(file) is not tiled:
                return posixpath.normpath(f"/levels/{Path(os.path.relpath(path, file.parent)).as_posix()}")
            if path.is_file():
                return f"{place(path.parent)}/{path.name}"
            return elsewhere.setdefault(path, f"/tilesets/{len(elsewhere) + 1}")

        for path in map(absolute, files_of(levels[0])):
            target = Path(os.path.relpath(path.resolve(), file.parent.resolve()))
            if is_hidden(target) or is_hidden(Path(path.name)):
                raise _refusal(path, "its name or its folder's begins with a dot")
            self.files[place(path)] = self._read(path)
        self._add_maps(levels, place)
        self.entry["level"] = place(file)


def entries_of(exported: list[ExportedGame]) -> list[dict[str, Any]]:
    """Games of one name are told apart by a short hash of their paths, so that each keeps its own scores."""
    names = Counter(each.game.name for each in exported)
    return [each.entry | ({"origin": each.origin} if names[each.game.name] > 1 else {}) for each in exported]


def _start(game: Game, levels: list[Level]) -> None:
    """Play a tick of each level and draw it, so that the game's Python opens what it needs for that."""
    for number in range(1, len(levels) + 1):
        # A fault in play is for `run` to report.
        with suppress(Exception):
            play = Playthrough(game, levels, first=number)
            play.step()
            scene = draw_frame(play.world)
            if number == 1:
                png_of(Screen(scene))


def _is_shipped(path: Path) -> bool:
    return absolute(path).is_relative_to(SHIPPED)


def _refusal(path: Path, reason: str) -> Exception:
    remedy = "copy it into the game's folder under a plain name, and use that"
    message = f"the game needs this file, but it cannot go into a page, as {reason}; {remedy}"
    return fault(Spot(str(path)), message, "not-in-page")
