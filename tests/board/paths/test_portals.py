import pytest

from ecs_games import Signal

WIDE = {"collider": {"cells": "##"}}


def teleports(game):
    return sum(isinstance(event, Signal) and event.name == "teleported" for event in game.log)


@pytest.mark.parametrize("speed", [0.5, 1, 2, 4])
def test_a_portal_takes_a_mover_at_any_speed(hurried, speed):
    game = hurried("a.O..../O......", ant={"velocity": f"right {speed} jump"})
    assert (game.run(int(4 / speed)), teleports(game)) == ("..O..../O.a....", 1)


@pytest.mark.parametrize(("before", "after"), [("a.O#.O", "..O#aO"), ("a.O.#O", ".aO.#O")])
def test_a_wide_thing_goes_in_by_its_front_if_all_of_it_has_room(any_way, before, after):
    assert any_way(before, ant=WIDE | {"velocity": "right 1"}).run() == after


def test_a_pushed_crate_goes_through(any_way):
    assert any_way("@$O.O", hero={"pusher": 1}).run(press="right") == ".@O.$"


def test_a_step_by_a_rule_goes_through_at_once(any_way):
    game = any_way(
        "aO.O.", {"who": "ant", "event": "go", "do": "move to right"}, {"action": "up", "do": "emit go"}
    )
    assert game.run(press="up") == ".O.a."


def test_one_that_walks_in_as_it_falls_goes_through_first(sketch):
    assert sketch("aO.O/#...", ant={"velocity": "right 1", "falls": 1}).run() == ".O.O/#..a"


def test_a_fast_ai_chooses_its_way_where_it_comes_out(hurried):
    game = hurried("aO../.O#.", ant={"velocity": "right 2 jump", "ai": "patrol"})
    assert game.run() == ".O../aO#."


def test_a_solid_head_does_not_come_out_on_its_own_tail(any_way):
    ant = {"velocity": "right 1", "collider": "solid", "trail": "bee 1"}
    assert (
        any_way("%O.", ant=ant, bee={"collider": "solid"}, settings={"legend": {"%": ["gate", "ant"]}}).run()
        == "ba."
    )
