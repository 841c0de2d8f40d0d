"""Compile and check each shipped game once, since a thousand tests load one.

A compiled game can start any number of worlds, which share nothing that changes. Each test gets a `Game`
of its own around it. A test that uses `monkeypatch` may change how games load, so it loads them afresh.
"""

import copy
from collections import Counter

import pytest

from ecs_games import Game
from ecs_games.loading.finding import SHIPPED

from_layers, examine_all = Game.from_layers, Game.examine_all


class SharedGame:
    def __init__(self, game):
        self.game, self._examined = game, {}
        self._first_art = self._art()

    def examine_all(self, checks=True, builds_all=True):
        if (checks, builds_all) not in self._examined:
            self._examined[checks, builds_all] = examine_all(copy.copy(self.game), checks, builds_all)
        levels, problems = self._examined[checks, builds_all]
        return levels.copy(), problems.copy()

    @property
    def is_as_loaded(self):
        """Reading a level can add to a game's art, as a Tiled map does."""
        return self._art() == self._first_art

    def _art(self):
        gallery = self.game._reader.compiler.gallery
        return gallery.drawings.copy(), gallery.sounds.copy()


@pytest.fixture(scope="session")
def shared_games():
    return {}


@pytest.fixture(autouse=True)
def share_shipped_games(request, shared_games):
    loads, in_use = Counter(), {}

    def load(name, path, layers):
        if not path.is_relative_to(SHIPPED):
            return from_layers(name, path, layers)
        # Two take turns, so that a save or a replay is still opened by another game than made it.
        loads[path] += 1
        key = name, path, loads[path] % 2
        if key not in shared_games:
            shared_games[key] = SharedGame(from_layers(name, path, layers))
        in_use[key] = shared_games[key]
        return copy.copy(in_use[key].game)

    def examine(game, *arguments, **options):
        for shared in in_use.values():
            if shared.game.layers is game.layers:
                return shared.examine_all(*arguments, **options)
        return examine_all(game, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        if "monkeypatch" not in request.fixturenames:
            patch.setattr(Game, "from_layers", staticmethod(load))
            patch.setattr(Game, "examine_all", examine)
        yield
    for key, shared in in_use.items():
        if not shared.is_as_loaded:
            del shared_games[key]
