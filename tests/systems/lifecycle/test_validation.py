import pytest

from ecs_games import Game


def warnings(**kind):
    game = Game("pair", levels="a \n  \n", legend={"a": "ant"}, kinds={"ant": kind, "bee": {}})
    return [each.message for each in game.examine_all()[1] if each.severity == "warning"]


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ({"ai": True, "formation": True}, "both choose its heading"),
        ({"portal": True, "collider": "solid"}, "solid portal"),
        ({"carrier": "bee", "collider": "solid"}, "solid carrier"),
        ({"attached": "bee", "falls": True}, "falls cannot move it"),
        ({"attached": "bee", "velocity": "left"}, "velocity cannot move it"),
        ({"attached": "bee", "collider": "solid"}, "goes through walls"),
        ({"trail": "bee", "collider": {"cells": "##"}}, "wide head"),
        ({"hunter": True, "ai": "wander"}, 'write ai = "target"'),
    ],
)
def test_check_warns_of_a_pair_that_makes_no_sense(kind, words):
    assert any(words in message for message in warnings(**kind))


@pytest.mark.parametrize(
    "kind",
    [
        {"player": True, "ai": True},
        {"pace": True, "speeds": True},
        {"portal": True, "collider": {"admits": "bee"}},
        {"carrier": "bee", "collider": "sensor"},
        {"hunter": True},
    ],
)
def test_a_pair_that_works_is_passed(kind):
    assert warnings(**kind) == []
