"""Choose the page that suits a game."""

from typing import Any

from ecs_games.shell.cartridge import Cartridge
from ecs_games.shell.console import Console
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.workbench import WorkbenchPage


def game_page(console: Console, cartridge: Cartridge, **options: Any) -> GamePage:
    page = WorkbenchPage if cartridge.game.settings.level_format == "life" else GamePage
    return page(console, cartridge, **options)
