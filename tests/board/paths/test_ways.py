import pytest

from ecs_games import RIGHT, Blocked, Collider, Position, World
from ecs_games.board import ways_for
from ecs_games.components import Hidden

CAUGHT = {"who": "ant", "touches": "hero", "do": "score +1"}


def test_a_wide_patroller_turns_before_any_of_it_bumps(any_way):
    game = any_way("a..#", ant={"velocity": "right 1", "ai": "patrol", "collider": {"cells": "##"}})
    assert ([game.run() for _ in range(3)], game.count(Blocked)) == ([".a.#", "a..#", ".a.#"], 0)


def test_a_wide_chaser_passes_a_narrow_gap_for_a_wide_one(any_way):
    ant = {"ai": "chase hero shortest", "velocity": "1 jump", "collider": {"body": "sensor", "cells": "##/##"}}
    game = any_way("a..../...../.##../...../@....", CAUGHT, ant=ant)
    game.run(9)
    assert (game.play.score, game.count(Blocked)) == (1, 0)


@pytest.mark.parametrize(("admits", "after"), [("ant", ".-a@/.#../...."), ("hero", ".-.@/.#../a...")])
def test_a_path_goes_through_a_door_only_if_that_admits_it(any_way, admits, after):
    ant = {"ai": "chase hero shortest", "velocity": "1 jump"}
    game = any_way("a-.@/.#../....", ant=ant, door={"collider": {"admits": admits}})
    assert game.run(2) == after


def test_a_path_crosses_an_edge_only_for_one_that_wraps(any_way):
    ant = {"ai": "chase hero shortest", "velocity": "1 jump"}
    assert any_way("a....@.", ant=ant | {"edge": "wrap"}).run() == ".....@a"
    assert any_way("a....@.", ant=ant).run() == ".a...@."


def test_a_pushers_ways_follow_a_crate_that_is_not_solid(sketch):
    game = sketch("@.$#", hero={"pusher": 1}, crate={"collider": "sensor"})
    assert len(ways_for(game.world, game.one("hero"))[1, 0]) == 1
    game.one("crate", Position).x = 0
    assert [end for _, end in ways_for(game.world, game.one("hero"))[1, 0]] == [(2, 0)]


def test_an_entitys_ways_follow_its_tags_and_a_door_that_moves():
    world = World(3, 1)
    walker = world.spawn(Position(0, 0))
    door = world.spawn(Position(1, 0), Collider(admits=("hidden",)))
    assert ways_for(world, walker)[0, 0] == ()
    world.add(walker, Hidden())
    assert ways_for(world, walker)[0, 0] == ((RIGHT, (1, 0)),)
    world.remove(walker, Hidden)
    assert ways_for(world, walker)[0, 0] == ()
    world.get(door, Position).x = 2
    assert ways_for(world, walker)[0, 0] == ((RIGHT, (1, 0)),)
