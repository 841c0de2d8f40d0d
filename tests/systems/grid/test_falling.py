import pytest

from ecs_games import Blocked, Position, Touched

ROCK = {"falls": 1, "collider": "solid"}


def soon(who, effect):
    return {"after": 2, "who": who, "do": effect}


def test_a_plank_lands_on_any_part_and_bumps_once(sketch):
    game = sketch("a./../.#", ant=ROCK | {"collider": {"cells": "##"}})
    assert (game.run(9), game.count(Blocked)) == ("../a./.#", 1)


def test_what_leaps_into_the_air_comes_down(sketch):
    assert sketch(".c/../a.", soon("ant", "move to coin"), ant=ROCK).run(6) == ".c/../.a"


@pytest.mark.parametrize("effect", ["move to coin", "move to right", "remove", "take collider", "become bee"])
def test_a_rock_falls_however_its_support_goes(sketch, effect):
    game = sketch("a./$c", soon("crate", effect), ant=ROCK)
    game.run(4)
    assert game.one("ant", Position).cell == (0, 1)


def test_a_rock_falls_when_python_moves_its_support(sketch):
    game = sketch("a./$.", ant=ROCK)
    game.run(3)
    game.one("crate", Position).x = 1
    assert game.run() == "../a$"


@pytest.mark.parametrize("speed", [30, 60, 240])
def test_a_fall_touches_all_on_its_way_and_goes_through_portals(sketch, speed):
    game = sketch("aO/c./O./##", ant={"falls": speed}, clock="real")
    assert (game.run(9), game.count(Touched)) == (".O/c./Oa/##", 2)


@pytest.mark.parametrize("clock", ["turn", "real"])
@pytest.mark.parametrize("control", ["step", "steer", "drive"])
def test_a_player_who_falls_gets_one_cell_off_the_ground(sketch, clock, control):
    game = sketch("././././@", hero={"falls": 0.5, "player": control, "velocity": "1"}, clock=clock)
    assert min(game.run(press="up").index("@") // 2 for _ in range(40)) == 3


def test_an_ai_that_falls_cannot_fly_to_its_prey(sketch):
    game = sketch("@/././a", ant={"falls": 0.5, "ai": "chase", "velocity": "1"})
    assert min(game.run().index("a") // 2 for _ in range(20)) == 2


def test_what_is_thrown_up_needs_no_footing(sketch):
    assert sketch("./././a", ant={"falls": 0.1, "velocity": "up 1"}).run(3) == "a/././."


def test_a_player_who_falls_can_move_sideways_in_the_air(sketch):
    assert sketch("@./../..", hero={"falls": 0.1}).run(press="right") == ".@/../.."
