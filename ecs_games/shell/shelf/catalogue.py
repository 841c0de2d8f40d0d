"""The games that the menu lists. Each is loaded only when it is wanted."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ecs_games.loading.finding import GAME_FILE, GAME_SCRIPT, SHIPPED, game_file_in, shipped_games
from ecs_games.loading.language.settings import Shelving
from ecs_games.loading.problems import LoadError
from ecs_games.loading.python.importer import python_files
from ecs_games.loading.text import read_text
from ecs_games.shell.screen import Cover
from ecs_games.shell.shelf.covers import take_cover
from ecs_games.shell.watched_game import WatchedGame

_HERE = Shelving("In this folder", -(10**9))


class Listing:
    def __init__(self, game: str | Path, cover: Cover | None = None) -> None:
        """A Path is a game in the current folder. A string names an installed game, or one in a web page.

        A web page brings a `cover` that was made at export.
        """
        self._game, self.is_here = game, isinstance(game, Path)
        file = game if isinstance(game, Path) else shipped_games().get(game, Path(game))
        self.name = file.resolve().parent.name if file.name in (GAME_FILE, GAME_SCRIPT) else file.stem
        self.title, self.shelving = self.name.replace("_", " ").title(), _HERE if self.is_here else Shelving()
        self._has_python = self.is_here and bool(python_files(file.parent))
        self.loaded: WatchedGame | LoadError | None = None
        self.cover = cover
        self._cover_steps: Iterator[Cover | None] | None = None
        self._is_done = False
        if file.suffix == ".toml":
            self._read_title_and_shelf(file)

    def _read_title_and_shelf(self, file: Path) -> None:
        """Much quicker than loading. Whatever is wrong with the file is told once it is loaded."""
        with suppress(LoadError, ValueError, RecursionError):
            table: dict[str, Any] = tomllib.loads(read_text(file))
            self.title = table["title"] if isinstance(table.get("title"), str) else self.title
            shelf = table["shelf"] if isinstance(table.get("shelf"), dict) and not self.is_here else {}
            group, order = shelf.get("group", self.shelving.group), shelf.get("order", self.shelving.order)
            if isinstance(group, str) and isinstance(order, int):
                self.shelving = Shelving(group, order)

    @property
    def waits_to_be_opened(self) -> bool:
        """Its Python may be a stranger's, and opening the menu is no consent to run it."""
        return self._has_python and self.loaded is None

    def peek(self) -> WatchedGame | LoadError | None:
        """Load it for a preview, without checking its levels. None if that would run Python unasked."""
        if self.loaded is None and not self.waits_to_be_opened:
            self._load(checks=False)
        return self.loaded

    def open(self, checks: bool) -> WatchedGame | LoadError:
        """Load it afresh, to be played."""
        self._cover_steps, self._is_done = None, False
        return self._load(checks)

    def _load(self, checks: bool) -> WatchedGame | LoadError:
        try:
            is_name = not self.is_here and Path(self._game).name == self._game
            self.loaded = WatchedGame(self._game, installed_only=is_name, checks=checks)
            self.title = self.loaded.game.title
            self.shelving = _HERE if self.is_here else self.loaded.game.settings.shelf
        except LoadError as error:
            self.loaded = error
        return self.loaded

    def work_on_cover(self) -> bool:
        """Do one slice. False if there was nothing left to do."""
        if self._is_done or self.waits_to_be_opened or (self.cover and self.cover.printed):
            return False
        if self.loaded is None:
            self.peek()
        elif isinstance(self.loaded, LoadError):
            self._is_done = True
        else:
            self._cover_steps = self._cover_steps or take_cover(self.loaded)
            try:
                if cover := next(self._cover_steps):
                    self.cover, self._is_done = cover, True
            except Exception:
                # Its preview runs into the same error, and shows it.
                self._is_done = True
        return True


def games_here() -> list[Path]:
    """The current folder, if it is a game, and the games in the folders just under it."""
    found: list[Path] = []
    with suppress(OSError):
        for folder in (Path(), *sorted(Path().iterdir())):
            with suppress(OSError):
                file = None if folder.name.startswith(".") else game_file_in(folder)
                found += [file] if file and folder.resolve().parent != SHIPPED.resolve() else []
    return found


def in_order(listings: list[Listing]) -> list[Listing]:
    """A group stands where its first game does."""
    ordered = sorted(listings, key=lambda each: each.shelving.order)
    groups = list(dict.fromkeys(each.shelving.group for each in ordered))
    return sorted(ordered, key=lambda each: groups.index(each.shelving.group))
