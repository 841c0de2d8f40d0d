import pytest

from ecs_games import Game, Playthrough
from ecs_games.testing import TestGame

LEGEND = {".": [], "#": "wall", "o": "stone", "r": "ruby", "@": "hero", "_": "floor", "O": ["floor", "stone"]}
LEGEND |= {str(n): {"kind": "tile", "value": n} for n in range(1, 10)}
KINDS = {
    "wall": {"collider": "solid"},
    "stone": {"look": "circle"},
    "ruby": {"look": "diamond"},
    "hero": {"player": True},
    "floor": {"look": "tile"},
    "tile": {"value": True},
}


@pytest.fixture
def game_of():
    """A turn-based game with these rules. A digit is a tile with that `n`."""

    def game_of(drawing, *rules, kinds=(), seed=0, **settings):
        usual = {"clock": "turn", "check": {}, "components": {"value": {"n": 1}}, "tags": ["lit"]}
        usual |= {"variables": {"v": 0, "w": 0}, "keys": {"go": "space"}}
        levels = drawing.replace(" / ", "\n") + "\n"
        game = Game(
            "board", levels=levels, legend=LEGEND, kinds=KINDS | dict(kinds), rules=rules, **usual | settings
        )
        return TestGame(Playthrough(game, seed=seed))

    return game_of


@pytest.fixture
def seen():
    """The board on one line, with the `n` of each tile."""

    def seen(game):
        world, marks = game.world, {"wall": "#", "stone": "o", "ruby": "r", "hero": "@", "floor": "_"}

        def mark(x, y):
            if tiles := world.at(x, y, "tile"):
                return str(world.get(tiles[-1], world.component_types["value"]).n)
            return (
                marks[sorted(game.kinds_at(x, y), key=lambda kind: kind != "floor")[-1]]
                if world.at(x, y)
                else "."
            )

        return " / ".join(
            "".join(mark(x, y) for x in range(world.board.width)) for y in range(world.board.height)
        )

    return seen
