"""Looks add up: each entry and each gift changes only what it sets."""

import pickle

import pytest

from ecs_games import Game, Look, Playthrough, effects
from ecs_games.components import Looks
from ecs_games.frontends.terminal.glyphs import glyph_of, turned
from ecs_games.loading.problems import LoadError
from ecs_games.systems import render

GIFTS = {
    "chilled": {"look": {"color": "sky"}},
    "burnt": {"look": "black"},
    "huge": {"look": {"size": 2}},
    "starry": {"looks": {"lit": "star"}},
}


def start(pipe, *rules):
    kinds = GIFTS | {"pipe": pipe}
    game = Game("looks", levels="p\n", legend={"p": "pipe"}, tags=["lit", "bent"], kinds=kinds, rules=rules)
    return Playthrough(game)


def drawn(play):
    [sprite] = render(play.world).sprites()
    return sprite.art.shape, sprite.art.color, sprite.art.size, sprite.angle


@pytest.mark.parametrize(
    ("looks", "wanted"),
    [
        ({"lit": "gold", "bent": "star"}, ("star", "gold", 1, None)),
        ({"lit": "gold", "bent": "star red 2"}, ("star", "gold", 2, None)),
        ({"lit": "gray", "bent": "red"}, ("ring", "gray", 1, None)),
        ({"lit": "block white", "bent": "star red"}, ("block", "white", 1, None)),
        ({"x": {"0": {"angle": 90}}, "y == 0": "red"}, ("ring", "red", 1, 90)),
    ],
)
def test_all_entries_that_hold_count_and_the_earlier_wins(looks, wanted):
    assert drawn(start({"look": "ring gray", "lit": True, "bent": True, "looks": looks})) == wanted


def test_gifts_stack_and_each_is_taken_back_alone():
    play = start({"look": "ghost orange"})
    seen = []
    for effect, gift in [
        ("give", "chilled"),
        ("give", "huge"),
        ("give", "burnt"),
        ("take", "burnt"),
        ("take", "chilled"),
    ]:
        getattr(effects, effect)(play.world, "pipe", gift)
        seen.append(drawn(play)[:3])
    colors = ["sky", "sky", "black", "sky", "orange"]
    assert seen == [("ghost", color, size) for color, size in zip(colors, [1, 2, 2, 2, 2], strict=True)]


def test_entries_lie_over_a_gift_and_a_gift_may_bring_more():
    play = start({"look": "ghost orange", "lit": True, "bent": True, "looks": {"bent": {"size": 2}}})
    effects.give(play.world, "pipe", "chilled"), effects.give(play.world, "pipe", "starry")
    assert drawn(play)[:3] == ("star", "sky", 2)
    effects.take(play.world, "pipe", "starry")
    assert drawn(play)[:3] == ("ghost", "sky", 2)


def test_a_look_from_python_sets_what_it_was_made_with():
    play = start([Look("ghost", "orange", 2), Looks({"x == 0": Look(color="white")})])
    effects.give(play.world, "pipe", Look("block"))
    assert drawn(play)[:3] == ("block", "white", 2)
    assert pickle.loads(pickle.dumps(Look(color="white"))).over(Look("star", "red")) == Look("star")


def test_a_rule_turns_a_look_and_a_terminal_follows():
    play = start(
        {"look": {"shape": "arrow", "angle": 180}}, {"who": "pipe", "action": "up", "do": "self.angle +90"}
    )
    assert drawn(play)[3] == 180
    play.step("up")
    [sprite] = render(play.world).sprites()
    assert (sprite.angle, glyph_of(turned(sprite.art, sprite.angle))[0].text) == (270, "<-")


def test_angle_is_a_bodys_own_and_its_look_adds_to_it():
    rule = {"who": "pipe", "event": "start", "do": ["self.angle = 30", "self.look.angle = 5"]}
    assert drawn(start({"look": "arrow", "body": True}, rule))[3] == 35


def test_a_stray_number_in_the_short_form_is_no_angle():
    with pytest.raises(LoadError):
        start({"look": "arrow red 90"})


@pytest.mark.parametrize(("parts", "angle"), [({"thruster": True}, 40), ({}, None)])
def test_under_gravity_only_what_is_steered_by_its_angle_is_turned(parts, angle):
    assert drawn(start({"look": "arrow", "body": {"gravity": 5, "angle": 40}} | parts))[3] == angle
