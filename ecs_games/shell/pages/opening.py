"""Open a game on the page that suits it, or a level in the editor."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ecs_games.loading.problems import LoadError
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.console import Console
from ecs_games.shell.editing.files import library
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.workbench import WorkbenchPage
from ecs_games.shell.playing.session import Options
from ecs_games.shell.watched_game import WatchedGame

PAGES: tuple[type[GamePage], ...] = (WorkbenchPage, GamePage)
"""The first that suits a game plays it. Only this table names a genre's page."""


def game_page(console: Console, watched: WatchedGame, **options: Any) -> GamePage:
    """A new game. The `options` are the fields of `Options`."""

    def edit(play: Playthrough) -> None:
        open_editor(console, partial(library.document_for, play.game, play.level))

    if console.migration(watched.game).has_unclaimed_offer:
        console.notify("There are old scores under this game's name. The pause menu can import them")
    page = next(each for each in PAGES if each.suits(watched.game))
    return page(console, watched, Options(**options), edit)


def open_editor(console: Console, document: Callable[[], Document]) -> None:
    # Most players never open it, so a launch does not wait for its code.
    from ecs_games.shell.editing.editor import EditorPage

    try:
        console.open(EditorPage(console, document()))
    except LoadError as error:
        console.warn(str(error.problems[0]))
