import pytest

from ecs_games import Blocked, Touched


def solid(way, **more):
    return {"collider": "solid", "velocity": f"{way} 1"} | more


@pytest.mark.parametrize(
    ("before", "edges", "after"),
    [
        ("aaa..", "block", ".aaa."),
        ("aaa#.", "block", "aaa#."),
        ("aa.a#", "block", ".aaa#"),
        ("a..aa", "wrap", "aa..a"),
    ],
)
def test_a_convoy_keeps_together(any_way, before, edges, after):
    assert any_way(before, ant=solid("right"), settings={"edges": edges}).run() == after


@pytest.mark.parametrize(("speed", "after"), [(1.5, "...aaa."), (2, "....aaa")])
def test_a_fast_convoy_keeps_together(hurried, speed, after):
    game = hurried("aaa....", ant=solid("right", velocity=f"right {speed} jump"))
    assert (game.run(2), game.count(Blocked)) == (after, 0)


def test_a_convoy_of_long_things_keeps_together(any_way):
    assert any_way("a.a...", ant=solid("right", collider={"cells": "##"})).run() == ".a.a.."


@pytest.mark.parametrize("body", ["solid", "sensor"])
def test_one_may_follow_into_a_cell_that_is_left_sideways(any_way, body):
    assert any_way("ab/..", ant=solid("right", collider=body), bee=solid("down")).run() == ".a/.b"


def test_one_may_follow_into_a_cell_that_a_crate_is_pushed_out_of(any_way):
    game = any_way(".b./@$.", hero={"pusher": 1}, bee={"velocity": "down 1"})
    assert (game.run(press="right"), game.count(Blocked)) == (".../.@$", 0)


def test_the_older_gets_a_cell_that_two_want(any_way):
    game = any_way("a.b", ant=solid("right"), bee=solid("left"))
    assert game.run() == (".ab" if game.one("ant") < game.one("bee") else "ab.")


def test_the_older_gets_it_though_both_had_to_wait_for_it(any_way):
    game = any_way("adb/...", ant=solid("right"), bee=solid("left"), dog=solid("down"))
    assert game.run() == (".ab/.d." if game.one("ant") < game.one("bee") else "ab./.d.")


def test_a_full_ring_turns_as_one(any_way):
    kinds = {"ant": solid("right"), "bee": solid("down"), "dog": solid("left"), "crate": solid("up")}
    assert any_way("ab/$d", **kinds).run() == "$a/db"


def test_a_full_row_of_a_wrapped_board_goes_round(any_way):
    game = any_way("aab", ant=solid("right"), bee=solid("right"), settings={"edges": "wrap"})
    assert game.run() == "baa"


def test_solids_that_meet_head_on_both_bump(any_way):
    game = any_way("ab", ant=solid("right"), bee=solid("left"))
    assert (game.run(), game.count(Blocked)) == ("ab", 2)


def test_what_runs_head_on_into_a_solid_bumps_it_and_is_run_over(any_way):
    game = any_way("ab", ant={"velocity": "right 1"}, bee=solid("left"))
    assert (game.run(), game.count(Blocked), game.count(Touched)) == ("b.", 1, 1)


def test_what_runs_head_on_into_a_pushed_crate_bumps_it(any_way):
    game = any_way("@$b", hero={"pusher": 1}, bee={"velocity": "left 1"})
    assert (game.run(press="right"), game.count(Blocked)) == (".@b", 1)


def test_patrollers_in_a_line_turn_together(any_way):
    game = any_way("aa.#", ant=solid("right", ai="patrol"))
    assert ([game.run(), game.run()], game.count(Blocked)) == ([".aa#", "aa.#"], 0)
