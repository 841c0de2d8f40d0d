import pytest

from ecs_games import Collider, Player, Position, World
from ecs_games.board.floor import random_free_cell
from ecs_games.components import Ground, Trail

SOW = {"event": "start", "do": "spawn ant at random"}
ART = {"art": {"lawn": {"pixels": "##\n##\n"}}}


@pytest.mark.parametrize(
    ("floor", "sown"),
    [
        ({"look": "grass"}, 1),
        ({"look": "grass", "ground": False}, 0),
        ({"look": "lawn"}, 0),
        ({"look": "lawn", "ground": True}, 1),
        ({"ground": True}, 1),
    ],
)
def test_only_ground_leaves_a_cell_free(sketch, floor, sown):
    game = sketch("@cc", SOW, coin=floor, settings=ART)
    assert (game.world.count("ant"), game.world.has(game.world.every("coin")[0], Ground)) == (sown, bool(sown))


def test_ground_is_inherited_whatever_the_new_look(sketch):
    game = sketch("@c", SOW, coin={"extends": "bee", "look": "star"}, bee={"ground": True})
    assert game.run() == "@a"


@pytest.mark.parametrize(("before", "after"), [("@.#", "@.#"), ("@.", "@."), ("@.c..#", "@.ca.#")])
@pytest.mark.parametrize("body", ["solid", "sensor"])
def test_all_of_a_wide_thing_is_sown_on_free_floor(any_way, before, after, body):
    assert any_way(before, SOW, ant={"collider": {"cells": "##", "body": body}}).run() == after


def test_nothing_is_sown_where_the_player_cannot_go(sketch):
    assert sketch("@O#O.#.", SOW, SOW).run() == "@O#Oa#."


def test_a_wall_that_becomes_part_of_a_body_opens_the_floor_beyond_it():
    world, trail = World(3, 1), Trail("segment")
    world.spawn(Position(0, 0), Player(), trail)
    wall = world.spawn(Position(1, 0), Collider())
    assert random_free_cell(world) is None
    trail.segments.append(wall)
    assert random_free_cell(world) == (2, 0)
