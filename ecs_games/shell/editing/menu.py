"""The ways into the editor from the menus."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ecs_games.components import Board
from ecs_games.loading.problems import LoadError
from ecs_games.scene.camera.view import View, size_of_view
from ecs_games.scene.scene import Scene
from ecs_games.shell.console import Console
from ecs_games.shell.editing.files import library
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.renderer import DraftRenderer
from ecs_games.shell.pages.menu import Choice, Menu
from ecs_games.shell.pages.opening import open_editor
from ecs_games.shell.screen import Screen
from ecs_games.shell.watched_game import WatchedGame


class _Row(NamedTuple):
    label: str
    document: Callable[[], Document]
    value: str = ""


class EditorMenu(Menu):
    """Choose a game, and then a new level, a saved one or one of its own."""

    def __init__(self, console: Console, games: Iterable[WatchedGame]) -> None:
        super().__init__(console)
        self._games = [each for each in games if library.can_paint(each.game, each.levels[0])]
        self._chosen: WatchedGame | None = None
        self._previewed: object = None
        self._preview: Scene | None = None
        self._choose(None)

    def _choose(self, watched: WatchedGame | None) -> None:
        self.selected = self._games.index(self._chosen) if self._chosen else 0
        self._chosen, self.title = watched, watched.game.title if watched else "Editor"

    def _rows(self) -> list[_Row]:
        if self._chosen is None:
            return [
                _Row(each.game.title, partial(library.document_for, each.game, each.levels[0]))
                for each in self._games
            ]
        game, levels = self._chosen.game, self._chosen.levels
        return [
            _Row("New level", partial(library.new_document, game, levels[0])),
            *(
                _Row(name, partial(Document, game, path), "mine")
                for name, path in library.saved_levels(game).items()
            ),
            *(
                _Row(level.title or f"Level {at}", partial(library.document_for, game, level))
                for at, level in enumerate(levels, 1)
                if library.can_paint(game, level)
            ),
        ]

    def choices(self) -> list[Choice]:
        rows = [Choice(row.label, partial(self._take, at), row.value) for at, row in enumerate(self._rows())]
        return [*rows, self.back_choice]

    def _take(self, at: int) -> None:
        if self._chosen is None:
            self._choose(self._games[at])
        else:
            self._previewed = None
            open_editor(self.console, self._rows()[at].document)

    def back(self) -> None:
        if self._chosen:
            self._choose(None)
        else:
            self.close()

    def cannot_draw(self, error: Exception) -> bool:
        """The editor will show the error, if this level is opened."""
        had_one, self._preview = self._preview is not None, None
        return had_one and self.console.pages[-1] is self

    def screen(self) -> Screen:
        wanted, rows = (self._chosen, self.selected, self.console.display), self._rows()
        if wanted != self._previewed and self.selected < len(rows):
            self._previewed, self._preview = wanted, None
            with suppress(LoadError):
                document = rows[self.selected].document()
                view = View(0, 0, *size_of_view(Board(*document.size), self.console.display))
                self._preview = DraftRenderer(document).scene(None if view[2:] == document.size else view)
        panel = self.panel()._replace(place="side")
        return Screen(self._preview, hint=self.hint, panel=panel, optional_scene=True)
