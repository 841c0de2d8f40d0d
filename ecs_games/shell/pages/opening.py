"""Choose the page that suits a game."""

from typing import Any

from ecs_games.shell.console import Console
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.workbench import WorkbenchPage
from ecs_games.shell.watched_game import WatchedGame


def game_page(console: Console, watched: WatchedGame, **options: Any) -> GamePage:
    page = WorkbenchPage if watched.game.settings.level_format == "life" else GamePage
    return page(console, watched, **options)
