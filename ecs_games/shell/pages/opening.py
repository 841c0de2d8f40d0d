"""Choose the page that suits a game."""

from typing import Any

from ecs_games.shell.console import Console
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.game_menus import ContinuePage
from ecs_games.shell.pages.page import Page
from ecs_games.shell.pages.workbench import WorkbenchPage
from ecs_games.shell.watched_game import WatchedGame

PAGES: tuple[type[GamePage], ...] = (WorkbenchPage, GamePage)
"""The first that suits a game plays it. Only this table names a genre's page."""


def game_page(console: Console, watched: WatchedGame, **options: Any) -> GamePage:
    page = next(each for each in PAGES if each.suits(watched.game))
    return page(console, watched, **options)


def opening_page(console: Console, watched: WatchedGame, **options: Any) -> Page:
    """The page to open for a game: its own, or over that the offer to continue."""
    page = game_page(console, watched, **options)
    if not page.can_continue:
        return page
    console.open(page)
    return ContinuePage(page)
