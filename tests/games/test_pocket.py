import itertools

import pytest

from ecs_games import Collider, Locked
from ecs_games.components import Piece
from ecs_games.systems import dealing
from ecs_games.systems.blocks.lining_up import in_runs


def test_no_piece_arrives_holding_a_match(play):
    world = play("pocket").world
    for _ in range(600):
        [(entity, collider, piece)] = world.query(Collider, Piece)
        assert not in_runs(dict(zip(collider.cells, piece.blocks, strict=True)), 3)
        world.despawn(entity)
        world.run(dealing)


def test_a_full_pocket_tears_and_everything_tumbles_out(play):
    game = play("pocket")
    drops = itertools.cycle([["drop"]] + [[]] * 9)
    game.until(lambda: game.press(*next(drops)) or game.world.count("rag"), 3000)
    assert (game.world.count("hem"), game.world.count("thing") > 15) == (0, True)
    game.until(lambda: game.status == "lost", 200)
    assert game.world.count("thing") == 0


@pytest.mark.slow
def test_the_bot_keeps_the_pile_low(play):
    game = play("pocket")
    game.until(lambda: len(game.events(Locked)) == 60, 10_000, bot=True)
    assert game.world.variables["cleared"] > 120
