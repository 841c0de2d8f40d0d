"""A trace says why each rule did or did not fire, and changes nothing."""

import random

import pytest

from ecs_games import Playthrough, effects, system
from ecs_games.rules.tracing.rows import as_text
from ecs_games.rules.tracing.trace import Trace


@pytest.fixture
def traced(game_of):
    def traced(drawing, *rules, press=("go",), ticks=1, **settings):
        game = game_of(drawing, *rules, **settings)
        trace = game.world.events.trace = Trace()
        game.press(*press)
        game.tick(ticks)
        return list(trace.rows)

    return traced


@pytest.mark.parametrize(
    ("guards", "why"),
    [
        ({"if": "self.n > 5"}, "self.n > 5: self.n is 3"),
        ({"if": ["v == 0", "self.n + stone > 9", "roll(0)"]}, "self.n + stone > 9: self.n is 3, stone is 1"),
        ({"if": "ruby or count(stone nearby self) > 1"}, "ruby is 0, count(stone nearby self) is 1"),
        ({"if": "self is lit"}, "self is lit: it does not hold"),
        ({"unless": ["v", "self.x == 0"]}, "unless v or self.x == 0: v is 0, self.x is 0"),
        ({"on": "stone"}, "on stone: it does not hold"),
        ({"chance": 0}, "chance = 0 did not come up"),
        ({"match": "self | ruby"}, "self | ruby fits nowhere"),
        ({"match": "self | a:stone", "if": "a.x == 7"}, "a.x == 7: a.x is 1, where a is stone#2"),
        (
            {"if": "v", "else": "take lit"},
            "v: v is 0; so its else ran; take lit did nothing: tile#1 does not have it",
        ),
    ],
)
def test_it_gives_the_guard_that_failed_with_its_values(traced, guards, why):
    [row] = traced("3o", {"who": "tile", "action": "go", "do": "w +1"} | guards)
    assert (row.tick, row.fired, row.self) == (0, False, "tile#1")
    assert row.why.endswith(why)


@pytest.mark.parametrize(
    ("do", "why"),
    [
        (["v +1", "self.n +1", "give lit for 2", "say Hi", "sound eat", "stall 2 hero", "remove"], ""),
        (
            [
                "emit a",
                "emit b self",
                "log Hi",
                "popup Hi",
                "burst",
                "turn left hero",
                "respawn hero",
                "tell Hi",
            ],
            "",
        ),
        (["remove", "self.n +1"], "self.n +1 did nothing: self is gone"),
        ("remove ruby", "remove ruby did nothing: there is no ruby"),
        ("remove hero at here", "there is no hero at here"),
        ("launch 3", "tile#1 has no body"),
        ("hero.n = 1", "hero#3 has no n"),
        ("self.n = 3", "n stays 3"),
        ("move to right", "there is no room"),
        ("spawn wall at right", "there is no room"),
        (["give lit", "give lit"], "tile#1 has it already"),
    ],
)
def test_it_names_each_effect_that_did_nothing(traced, do, why):
    [row] = traced("3#@", {"who": "tile", "action": "go", "do": do})
    assert (row.fired, row.why.endswith(why), bool(row.why)) == (True, True, bool(why))


def test_it_says_what_held_a_rule_back(traced):
    rules = {"every": 0, "once": True, "do": "v +1"}, {"every": 0, "do": ["wait 2", "remove ruby"]}
    whys = [row.why for row in traced("o", *rules, ticks=3) if row.why]
    assert whys[:3] == [
        "it fires only once, and has already fired",
        "it is still waiting, from the last time",
        "after its wait, remove ruby did nothing: there is no ruby",
    ]


def test_it_says_when_an_earlier_rule_took_one_of_a_touch_away(traced):
    rules = [{"who": "hero", "touches": "stone", "do": do} for do in ("remove other", "v +1")]
    first, second = traced("o@", *rules, press=["left"])
    assert (first.fired, first.self, first.other) == (True, "hero#2", "stone#1")
    assert (second.fired, second.self, second.why) == (False, "hero#2", "an earlier rule removed stone#1")


def test_it_marks_the_rule_that_cancelled_and_not_the_one_that_ran_it(traced):
    rows = traced("o", {"action": "go", "do": "run undo"}, steps={"undo": [{"do": "cancel"}]})
    assert [(row.fired, row.cancelled, row.why) for row in rows] == [
        (True, False, ""),
        (True, True, "cancel took the turn back"),
    ]


def test_it_names_a_system_that_cancelled(traced):
    @system()
    def undo(world):
        effects.cancel(world)

    [row] = traced("o", {"event": "never", "do": "cancel"}, parts=[undo])
    assert (row.file, row.cancelled) == ("test_tracing.py", True)


@pytest.mark.slow_except("2048", "invaders")
@pytest.mark.parametrize("name", ["2048", "dungeon", "invaders", "pacman"])
def test_a_traced_game_goes_just_as_a_plain_one(name):
    plain, watched, dice = Playthrough(name), Playthrough(name), random.Random(1)
    trace = watched.world.events.trace = Trace()
    for _ in range(30 if plain.world.rate == 1 else 300):
        action = dice.choice(plain.actions)
        plain.step(action), watched.step(action)
    assert (watched.world.digest(), bool(trace.rows)) == (plain.world.digest(), True)


def test_text_gives_a_run_of_ticks_once(game_of):
    game = game_of("o", {"every": 0, "if": "v", "do": "w +1"})
    trace = game.world.events.trace = Trace(most=5)
    game.tick(8)
    [line] = as_text(trace.rows)
    assert (trace.left_out, line[:11], line.endswith(" did not fire: v: v is 0")) == (3, "ticks 3-7: ", True)


def test_watching_an_effect_throws_no_dice(game_of):
    plain, watched = (game_of("o..", {"every": 0, "do": "remove stone at random"}) for _ in range(2))
    plain.world.events.trace, watched.world.events.trace = None, Trace()
    plain.tick(), watched.tick()
    assert plain.world.digest() == watched.world.digest()


def test_no_effect_is_left_out_of_a_long_rule(traced):
    effects = [f"spawn ruby at ({x}, 0)" for x in range(1, 13)]
    [row] = traced("o", {"action": "go", "do": effects})
    assert row.why.split("; ") == [f"{each} did nothing: there is no cell at {each[14:]}" for each in effects]
