"""A body's numbers keep their fractions in rules, and a bump has its impact."""

import pytest

from ecs_games import Game, Playthrough
from ecs_games.loading.problems import LoadError
from ecs_games.rules.language.templates import evaluate_text
from ecs_games.testing import TestGame


def start(drawing, *rules, **kinds):
    legend = {"s": "ship", "=": "pad", ".": []}
    kinds = {"ship": {"body": {"vy": 0.29}}, "pad": {"collider": "solid"}} | kinds
    levels = drawing.replace("/", "\n") + "\n"
    return TestGame(Playthrough(Game("lander", levels=levels, legend=legend, kinds=kinds, rules=rules)))


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("ship.vy", 0.29),
        ("0 < ship.vy < 0.5", 1),
        ("not ship.vy", 0),
        ("ship.height", 0.8),
        ("(ship.vx + 1) / 2", 0.5),
        ("max(ship.vy, 1) / 2", 0.5),
        ("7 / 2 + ship.vx", 3),
        ("sum(ship.width) * 1.5", 1.2),
    ],
)
def test_expressions(expression, value):
    assert start("s").value(expression) == pytest.approx(value)


@pytest.mark.parametrize(
    ("effects", "score"),
    [
        (["score = self.vy * 100"], 29),
        (["score = 10", "score +self.vy * 10"], 13),
        (["self.x = self.vy * 10", "score = self.x"], 3),
        (["spawn pad at (self.vy * 10, 0)", "score = pad.x"], 3),
        (["score = 99", "limit score (self.vy * 10)"], 3),
    ],
)
def test_a_fraction_is_rounded_only_where_a_whole_number_is_wanted(effects, score):
    game = start("s....", {"who": "ship", "event": "start", "do": effects})
    assert (game.score, type(game.score)) == (score, int)


def test_words_show_two_places_at_most():
    assert (
        evaluate_text(start("s").world, "{ship.vy / 2.5} {ship.vx} {ship.vy * 1000} {-ship.vy / 99}")
        == "0.12 0 290 0"
    )


@pytest.mark.parametrize(
    ("ship", "pad", "tenths"),
    [
        ({"body": {"gravity": 10}}, {}, 65),
        ({"body": {"vy": 2, "vx": 0.1, "bounce": 1}}, {}, 20),
        ({"body": {"vy": 2}}, {"body": True, "velocity": "up 1"}, 30),
        ({"body": True}, {"body": True, "velocity": "up 4"}, 40),
        ({"velocity": "down 7.5"}, {}, 75),
    ],
)
def test_impact_is_the_speed_into_what_was_hit(ship, pad, tenths):
    rule = {"who": "ship", "bumps": "pad", "if": "impact > 0.5", "once": True, "do": "score = impact * 10"}
    game = start("s/././=", rule, ship=ship, pad=pad | {"collider": "solid"})
    game.tick(70)
    assert game.score == tenths


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"touches": "pad", "if": "impact > 2", "do": "lose"}, "as a bump happens"),
        ({"every": 1, "do": "score = impact"}, "as a bump happens"),
        ({"bumps": "pad", "do": ["wait 1", "score = impact"]}, "before any wait"),
        ({"every": 1, "do": "score = score * 1.5"}, r"n = n \* 3 / 2"),
        ({"every": 1, "do": "score +0.25"}, "4 times as large, and write 1 here"),
        ({"every": "self.vy", "do": "score +1"}, r"every = 0, .* \"wait \(self.vy\)"),
    ],
)
def test_what_has_no_value_is_refused(rule, words):
    with pytest.raises(LoadError, match=words):
        start("s", {"who": "ship"} | rule)


def test_the_end_of_a_gift_leaves_what_it_did_not_set():
    rule = {"who": "ship", "event": "start", "do": ["give heavy for 0.05", "self.width = 0.5"]}
    game = start("s/./.", rule, heavy={"body": {"gravity": 9}})
    game.tick(6)
    assert (game.value("ship.width"), game.value("ship.gravity")) == (0.5, 0)
