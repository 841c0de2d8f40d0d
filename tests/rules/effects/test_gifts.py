import pytest

from ecs_games import Velocity
from ecs_games.components import Player, Pusher

SHIELDS = {"ant": {"shield": True}, "bee": {"shield": True}, "settings": {"tags": ["shield"]}}
STRENGTHS = {"ant": {"pusher": 2}, "bee": {"pusher": 3}}


def at_start(*effects):
    return {"who": "hero", "event": "start", "do": list(effects)}


@pytest.mark.parametrize(
    ("effects", "turns"),
    [
        (["give ant for 2", "give bee for 5"], 4),
        (["give ant for 5", "give bee for 2"], 4),
        (["give ant for 5", "give ant for 2"], 4),
        (["give shield for 2", "give bee for 5"], 4),
        (["give ant for 2", "give shield for 5"], 4),
        (["give ant for 2", "give shield"], 8),
        (["give ant", "give ant for 2"], 8),
        (["give ant for 5", "give bee", "take bee"], 4),
        (["give ant for 5", "give bee", "take shield"], 0),
    ],
)
def test_a_component_lasts_while_any_gift_holds_it(sketch, effects, turns):
    game = sketch("@", at_start(*effects), **SHIELDS)
    assert sum(game.run() and game.world.count("shield") for _ in range(8)) == turns


@pytest.mark.parametrize(
    ("effects", "strengths"),
    [
        (["give ant for 4", "give bee for 2"], [3, 2, 2, 1]),
        (["give ant for 2", "give bee for 4"], [3, 3, 3, 1]),
        (["give bee for 4", "give ant for 2"], [2, 3, 3, 1]),
    ],
)
def test_the_newest_gift_sets_a_value_and_the_entitys_own_comes_back(sketch, effects, strengths):
    game = sketch("@", at_start(*effects), hero={"pusher": 1}, **STRENGTHS)
    assert [game.run() and game.one("hero", Pusher).strength for _ in strengths] == strengths


def test_a_component_taken_outright_does_not_come_back(sketch):
    game = sketch("@", at_start("give ant for 2", "take pusher"), hero={"pusher": 1}, **STRENGTHS)
    game.run(3)
    assert game.one("hero", Pusher) is None


def test_a_gift_of_speed_leaves_the_heading_and_the_motion(hurried):
    game = hurried("@.......", at_start("give ant"), hero={"velocity": "right 0.1 jump"}, ant={"velocity": "2"})
    assert (game.run(3), game.one("hero", Velocity).motion) == ("......@.", "jump")


def test_a_gift_of_a_heading_leaves_the_speed(any_way):
    game = any_way("@../...", at_start("give ant"), hero={"velocity": "down 1"}, ant={"velocity": "right"})
    assert game.run(2) == "..@/..."


def test_a_component_that_only_comes_with_another_replaces_nothing(sketch):
    game = sketch(
        "@..", at_start("give ant for 9"), hero={"velocity": "right 0.5", "player": "steer"}, **STRENGTHS
    )
    assert (game.one("hero", Velocity).speed, game.one("hero", Player).control) == (0.5, "steer")


def test_what_came_with_a_gift_goes_with_it(sketch):
    game = sketch("c", {"event": "start", "do": "give ant to coin for 2"}, **STRENGTHS)
    assert [game.run() and game.world.count("velocity") for _ in range(2)] == [1, 0]


def test_a_respawn_ends_all_gifts(sketch):
    game = sketch("@", at_start("give ant", "respawn"), hero={"pusher": 1}, **STRENGTHS)
    assert game.one("hero", Pusher).strength == 1


@pytest.mark.parametrize("name", ["ladder", "pushable"])
def test_a_games_own_kind_is_given_in_place_of_a_built_in_component_of_that_name(game_of, name):
    game = game_of("@", at_start(f"give {name}"), kinds={name: {"lit": True}})
    assert game.world.matches(game.entity("hero"), "lit")
