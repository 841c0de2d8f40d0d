"""The fixtures. pytest loads this in every project, so it imports the engine only when one is used."""

from __future__ import annotations

import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ecs_games import World
    from ecs_games.testing import GameName, Play, Replay, TestGame, WorldFrom

_MOST_WORLDS = 3
_SET_ASIDE = pytest.StashKey[dict[Path, ModuleType]]()


def _beside(request: pytest.FixtureRequest, game: GameName) -> GameName:
    """A game's path is tried from the test's own folder first, so that pytest can be run from anywhere."""
    from ecs_games.loading.finding import GAME_SUFFIXES, game_file_in

    if isinstance(game, str) and (game in (".", "..") or "/" in game or game.endswith(GAME_SUFFIXES)):
        path = request.path.parent / game
        if path.is_file() or game_file_in(path):
            return path
    return game


@pytest.fixture
def world() -> World:
    """An empty world with the built-in systems."""
    from ecs_games import World
    from ecs_games.systems import SYSTEMS

    return World(systems=SYSTEMS)


@pytest.fixture
def world_from(request: pytest.FixtureRequest) -> WorldFrom:
    """`world_from(picture, game)` or `world_from(picture, kinds={"@": [Player()]})`."""
    from ecs_games import testing

    def make(picture: str, game: GameName | None = None, **options: Any) -> World:
        return testing.make_world(picture, _beside(request, game) if game else None, **options)

    return make


@pytest.fixture
def play(request: pytest.FixtureRequest) -> Play:
    """`play(game)` starts a game's own levels, and `play(game, picture)` one that the test draws."""
    from ecs_games import testing

    def start(game: GameName, picture: str | None = None, *, seed: int = 0, level: int = 1) -> TestGame:
        return testing.start_game(_beside(request, game), picture, seed, level)

    return start


@pytest.fixture
def replay(request: pytest.FixtureRequest) -> Replay:
    """`replay(file)` plays a recording, to its end or for some `ticks`, and returns a TestGame.

    The file and its game are looked for beside the test, unless a game is named.
    Digests are not compared, since mending a bug changes them.
    """
    from ecs_games import testing
    from ecs_games.loading.finding import game_file_in

    def start(file: str | Path, game: GameName | None = None, *, ticks: int | None = None) -> TestGame:
        folder = request.path.parent
        if game:
            game = _beside(request, game)
        elif game_file_in(folder):
            game = folder
        return testing.play_recording(folder / file if (folder / file).exists() else Path(file), game, ticks)

    return start


def pytest_collectstart(collector: pytest.Collector) -> None:
    if isinstance(collector, pytest.Module):
        _use_own_modules(collector)


def pytest_runtest_setup(item: pytest.Item) -> None:
    _use_own_modules(item)


def _use_own_modules(node: pytest.Module | pytest.Item) -> None:
    """Two games may each have a `game.py`. Have that name mean the one beside this test."""
    folder = node.path.parent.resolve()
    if not _holds_a_game(folder):
        return
    set_aside = node.config.stash.setdefault(_SET_ASIDE, {})
    for path in folder.glob("*.py"):
        file = getattr(sys.modules.get(path.stem), "__file__", None)
        if file and (other := Path(file).resolve()) != path and _holds_a_game(other.parent):
            set_aside[other] = sys.modules.pop(path.stem)
        if path in set_aside:
            sys.modules.setdefault(path.stem, set_aside.pop(path))


def _holds_a_game(folder: Path) -> bool:
    return (folder / "game.toml").is_file() or (folder / "game.py").is_file()


def _is_engine_in_use() -> bool:
    return "ecs_games.core.world" in sys.modules


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if not _is_engine_in_use():
        return None
    from ecs_games.explaining import comparison

    return comparison(op, left, right)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    """Under a failure, show each world that the test had, and what its rules last did."""
    report = yield
    if report.failed and call.excinfo and _is_engine_in_use() and hasattr(report.longrepr, "addsection"):
        from ecs_games.explaining import report_on, worlds_among
        from ecs_games.rules.tracing.rows import last_of_trace

        held = [thing for entry in call.excinfo.traceback for thing in entry.locals.values()]
        # An error in describing a broken world must not hide the failure itself.
        with suppress(Exception):
            for world in worlds_among(held)[:_MOST_WORLDS]:
                report.longrepr.addsection("the world", "\n".join(report_on(world)))
                if lines := last_of_trace(world):
                    report.longrepr.addsection("the rules", "\n".join(lines))
    return report
