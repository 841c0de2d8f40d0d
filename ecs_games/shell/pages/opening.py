"""Choose the page that suits a game."""

from typing import Any

from ecs_games.shell.cartridge import Cartridge
from ecs_games.shell.console import Console
from ecs_games.shell.pages.game import GamePage


def game_page(console: Console, cartridge: Cartridge, **options: Any) -> GamePage:
    return GamePage(console, cartridge, **options)
