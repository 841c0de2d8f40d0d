import pytest

from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame


@pytest.fixture
def start(console, write):
    """Open a game on the console, on its own levels or on one that the test draws."""

    def start(game, level=None, **options):
        watched = WatchedGame(game, write("level.txt", level) if level else None)
        console.open(game_page(console, watched, **({"seed": 0} | options)))
        return console.pages[-1]

    return start
