"""Choose the page that suits a game."""

from typing import Any

from ecs_games.shell.console import Console
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.workbench import WorkbenchPage
from ecs_games.shell.watched_game import WatchedGame

PAGES: tuple[type[GamePage], ...] = (WorkbenchPage, GamePage)
"""The first that suits a game plays it. Only this table names a genre's page."""


def game_page(console: Console, watched: WatchedGame, **options: Any) -> GamePage:
    page = next(each for each in PAGES if each.suits(watched.game))
    return page(console, watched, **options)
