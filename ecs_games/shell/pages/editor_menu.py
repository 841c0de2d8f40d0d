"""The ways into the editor from the menus."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.problems import LoadError
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.document import Document
from ecs_games.shell.editing import library
from ecs_games.shell.pages.editor import EditorPage
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.pages.page import Choice, Menu
from ecs_games.shell.watched_game import WatchedGame


def open_editor(console: Console, document: Callable[[], Document]) -> None:
    try:
        console.open(EditorPage(console, document()))
    except LoadError as error:
        console.warn(str(error.problems[0]))


def edit_level(console: Console, game: Game, level: Level) -> None:
    open_editor(console, partial(library.document_for, game, level))


def edit_file(console: Console, game: Game, path: Path) -> None:
    open_editor(console, partial(Document, game, path))


def play_file(console: Console, game: Game, path: Path) -> None:
    """One that was saved with errors in it opens in the editor, which shows them."""
    try:
        console.open(game_page(console, WatchedGame(game, path)))
    except LoadError:
        edit_file(console, game, path)
    except Exception as error:
        console.warn(describe_error(error)[0])


def saved_choices(console: Console, game: Game, use: Callable[[Console, Game, Path], None]) -> list[Choice]:
    saved = library.saved_levels(game).items()
    return [Choice(name, partial(use, console, game, path), "mine") for name, path in saved]


class SavedPreviews:
    """The saved level that a menu is showing, read once for as long as it stays the same."""

    def __init__(self) -> None:
        self._read: tuple[object, WatchedGame | None] = None, None

    def preview_of(self, game: Game, index: int) -> WatchedGame | None:
        paths = list(library.saved_levels(game).values())
        with suppress(OSError, LoadError):
            if not 0 <= index < len(paths):
                return None
            if (version := (paths[index], paths[index].stat().st_mtime_ns)) != self._read[0]:
                self._read = version, None
                self._read = version, WatchedGame(game, paths[index])
        return self._read[1]


class EditorMenu(Menu):
    """Choose a game, and then one of its levels, a saved one or a new one."""

    columns = 30

    def __init__(self, console: Console, games: Iterable[WatchedGame]) -> None:
        super().__init__(console)
        self._games = [each for each in games if library.can_paint(each.game, each.levels[0])]
        self._chosen: WatchedGame | None = None
        self._choose(None)

    def _choose(self, watched: WatchedGame | None) -> None:
        self.selected = self._games.index(self._chosen) if self._chosen else 0
        self._chosen, self.title = watched, f"Edit {watched.game.title}" if watched else "Editor"

    def choices(self) -> list[Choice]:
        back, console = Choice("Back", self.back), self.console
        if self._chosen is None:
            return [*(Choice(each.game.title, partial(self._choose, each)) for each in self._games), back]
        game, levels = self._chosen.game, self._chosen.levels
        return [
            Choice("New level", partial(open_editor, console, partial(library.new_document, game, levels[0]))),
            *saved_choices(console, game, edit_file),
            *(
                Choice(level.title or f"Level {at}", partial(edit_level, console, game, level))
                for at, level in enumerate(levels, 1)
                if library.can_paint(game, level)
            ),
            back,
        ]

    def back(self) -> None:
        self._choose(None) if self._chosen else self.close()
