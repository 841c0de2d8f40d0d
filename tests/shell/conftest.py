import pytest

from ecs_games.shell.cartridge import Cartridge
from ecs_games.shell.pages.opening import game_page


@pytest.fixture
def start(console, write):
    """Open a game on the console, on its own levels or on one that the test draws."""

    def start(game, level=None, **options):
        cartridge = Cartridge(game, write("level.txt", level) if level else None)
        console.open(game_page(console, cartridge, **({"seed": 0} | options)))
        return console.pages[-1]

    return start
