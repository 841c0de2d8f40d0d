import pytest

from ecs_games import Blocked, Position

ABOARD = {"legend": {"%": ["ant", "hero"], "&": ["ant", "bee"]}}


def raft(speed=1, **more):
    return {"velocity": f"right {speed} jump", "carrier": "hero"} | more


def wide(cells):
    return {"collider": {"body": "sensor", "cells": cells}}


@pytest.mark.parametrize("speed", [0.5, 1, 2, 4])
def test_a_rider_keeps_its_place_on_a_long_raft(hurried, speed):
    assert hurried("a@.....", ant=raft(speed, **wide("##"))).run(int(4 / speed)) == "....a@."


def test_a_wide_rider_is_carried_once_by_any_part(any_way):
    assert any_way("@aa..", ant=raft(), hero=wide("###")).run() == ".@aa."


@pytest.mark.parametrize("speed", [1, 3])
def test_a_rider_that_is_stopped_is_left_behind(hurried, speed):
    game = hurried("%.-..", ant=raft(speed), door={"collider": {"admits": "ant"}}, settings=ABOARD)
    assert (game.run(3 // speed), game.count(Blocked)) == (".@-a.", 1)


@pytest.mark.parametrize("speed", [1, 3])
def test_a_raft_picks_up_a_rider_on_its_way(hurried, speed):
    assert hurried("a@..", ant=raft(speed)).run(3 // speed) == "...@"


@pytest.mark.parametrize(("edge", "after"), [("wrap", "@.."), ("block", "a.@")])
def test_a_rider_goes_by_its_own_edge(any_way, edge, after):
    assert any_way("..%", ant=raft(edge="wrap"), hero={"edge": edge}, settings=ABOARD).run() == after


@pytest.mark.parametrize("speed", [1, 3])
@pytest.mark.parametrize("portal", [True, {"only": "ant"}])
def test_a_rider_goes_through_a_portal_with_its_raft(hurried, speed, portal):
    game = hurried("%.O...O...", ant=raft(speed, **wide("##")), gate={"portal": portal}, settings=ABOARD)
    assert game.run(3 // speed) == "..O...O@.."
    assert game.one("ant", Position) == game.one("hero", Position)


def test_solid_riders_in_a_row_all_go(any_way):
    game = any_way("&&.", ant=raft(carrier="bee"), bee={"collider": {"admits": "ant"}}, settings=ABOARD)
    assert game.run() == ".bb"


def test_a_carried_head_draws_its_trail_after_it(hurried):
    assert hurried("%...", ant=raft(3), hero={"trail": "bee 2"}, settings=ABOARD).run() == ".bb@"


def test_a_carried_ai_chooses_its_way_again(hurried):
    bee = {"ai": "patrol", "velocity": "down 0.5 jump"}
    game = hurried("..../&.../.#..", ant=raft(1, carrier="bee"), bee=bee, settings=ABOARD)
    assert (game.run(2), game.count(Blocked)) == (".b../..a./.#..", 0)
