"""The fixtures. pytest loads this in every project, so it imports the engine only when one is used."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ecs_games import World
    from ecs_games.testing import GameName, TestGame

_GAME_FILE = "game.toml"


def _beside(request: pytest.FixtureRequest, game: GameName) -> GameName:
    """A folder is looked for from the test's own file first, so that pytest can be run from anywhere."""
    if isinstance(game, str) and (game in (".", "..") or "/" in game or game.endswith(".toml")):
        path = request.path.parent / game
        if path.is_file() or (path / _GAME_FILE).is_file():
            return path
    return game


@pytest.fixture
def world() -> World:
    """An empty world with the built-in systems."""
    from ecs_games import World
    from ecs_games.systems import SYSTEMS

    return World(systems=SYSTEMS)


@pytest.fixture
def world_from(request: pytest.FixtureRequest) -> Callable[..., World]:
    """`world_from(picture, game)` or `world_from(picture, kinds={"@": [Player()]})`."""
    from ecs_games import testing

    def make(drawing: str, game: GameName | None = None, **options: Any) -> World:
        return testing.make_world(drawing, _beside(request, game) if game else None, **options)

    return make


@pytest.fixture
def play(request: pytest.FixtureRequest) -> Callable[..., TestGame]:
    """`play(game)` starts a game's own levels, and `play(game, picture)` one that the test draws."""
    from ecs_games import testing

    def start(game: GameName, drawing: str | None = None, *, seed: int = 0, level: int = 1) -> TestGame:
        return testing.start_game(_beside(request, game), drawing, seed, level)

    return start


@pytest.fixture
def replay(request: pytest.FixtureRequest) -> Callable[..., TestGame]:
    """`replay(file)` plays a recording's input, to its end or for some `ticks`, and gives the game.

    The file is looked for beside the test. A `game.toml` there is its game, unless another is named.
    The digests are not compared, since mending a bug changes them.
    """
    from ecs_games import testing

    def start(file: str | Path, game: GameName | None = None, *, ticks: int | None = None) -> TestGame:
        folder = request.path.parent
        game = _beside(request, game) if game else folder if (folder / _GAME_FILE).is_file() else None
        return testing.play_recording(folder / file if (folder / file).exists() else Path(file), game, ticks)

    return start


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if op != "==" or "ecs_games.testing" not in sys.modules:
        return None
    from ecs_games.testing import Picture, side_by_side

    got, wanted = (left, right) if isinstance(left, Picture) else (right, left)
    return side_by_side(got, wanted) if isinstance(got, Picture) and isinstance(wanted, str) else None
