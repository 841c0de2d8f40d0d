import pytest

from ecs_games import DOWN, RIGHT, Touched
from ecs_games.board import step

HIT = {"who": "ant", "touches": "coin", "do": ["remove other", "remove"]}
EAT = {"who": "ant", "touches": "coin", "do": "remove other"}


@pytest.mark.parametrize("speed", [1, 2, 4])
def test_a_shot_hits_the_nearest_on_its_path(hurried, speed):
    assert hurried("acccc", HIT, ant={"velocity": f"right {speed}"}).run(4) == "..ccc"


@pytest.mark.parametrize("speed", [1, 3])
def test_every_part_of_a_wide_thing_touches_what_it_passes(hurried, speed):
    ant = {"velocity": f"right {speed}", "collider": {"cells": "#/#"}}
    assert hurried("ac../..c./.c..", EAT, ant=ant).run(3) == "...a/..../.c.."


def test_fast_movers_touch_only_if_they_are_in_a_cell_at_one_moment(hurried):
    def touches(picture):
        game = hurried(picture, ant={"velocity": "right 3 jump"}, bee={"velocity": "down 3 jump"})
        return game.run() and game.count(Touched)

    assert (touches(".b../a.../..../...."), touches("..b./a.../..../....")) == (1, 0)


def test_movers_touch_as_they_trade_places_across_an_edge(any_way):
    game = any_way("b.a", ant={"velocity": "right 1"}, bee={"velocity": "left 1"}, settings={"edges": "wrap"})
    assert (game.run(), game.count(Touched)) == ("a.b", 1)


def test_steps_taken_by_python_touch_what_they_pass(sketch):
    game = sketch("ac/c.", EAT)
    step(game.world, game.one("ant"), RIGHT)
    step(game.world, game.one("ant"), DOWN)
    assert game.run() == "../ca"
