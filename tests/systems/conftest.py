import pytest

from ecs_games import Game, Playthrough
from ecs_games.testing import TestGame, make_world

WALL = {"collider": "solid"}


@pytest.fixture
def board():
    """A turn-based world from a picture, in which # is a wall."""

    def board(drawing, kinds, **settings):
        return make_world(drawing, kinds={"#": WALL} | kinds, **({"clock": "turn"} | settings))

    return board


@pytest.fixture
def ruled():
    """A turn-based game with these rules, of a hero @, a coin $, a wall # and a bat b."""

    def ruled(drawing, *rules, kinds=(), seed=0, **settings):
        legend = {"@": "hero", "$": "coin", "#": "wall", "b": "bat", ".": [], "&": ["coin", "hero"]}
        kinds = {
            "hero": {"player": True},
            "coin": {"look": "dot"},
            "wall": WALL,
            "bat": {"velocity": 1},
        } | dict(kinds)
        settings = {"clock": "turn", "check": {}} | settings
        game = Game("ruled", levels=drawing + "\n", legend=legend, kinds=kinds, rules=rules, **settings)
        return TestGame(Playthrough(game, seed=seed))

    return ruled
