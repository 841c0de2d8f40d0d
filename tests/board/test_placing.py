import pytest

from ecs_games import Position

SOLID = {"collider": "solid"}
WIDE = {"collider": {"cells": "##"}}


def on_up(*effects, who="hero"):
    return {"who": who, "action": "up", "do": list(effects)}


@pytest.mark.parametrize(
    ("before", "after"), [("@.c#c.", "..c#@."), ("@.c#c#", "@.c#c#"), ("@.c#.c", "@.c#.c")]
)
def test_a_leap_goes_to_the_first_cell_with_room_or_stays(any_way, before, after):
    assert any_way(before, on_up("move to coin"), hero=WIDE).run(press="up") == after


@pytest.mark.parametrize(("admits", "after"), [("hero", ".#@"), ("ant", "@#-")])
def test_a_leap_minds_whom_a_door_admits(any_way, admits, after):
    assert any_way("@#-", on_up("move to door"), door={"collider": {"admits": admits}}).run(press="up") == after


def test_a_solid_that_respawns_on_another_takes_the_nearest_room(any_way):
    game = any_way(
        "@.c", {"who": "hero", "touches": "coin", "do": ["spawn crate at start", "respawn"]}, hero=SOLID
    )
    assert game.walk("right right") == "$@c"


def test_room_is_sought_on_this_side_of_a_wall_first(any_way):
    game = any_way(".#@$$.", on_up("spawn ant"), hero=SOLID, ant=SOLID)
    assert game.run(press="up") == ".#@$$a"


def test_room_is_sought_beyond_walls_and_stuck_crates_if_need_be(any_way):
    game = any_way("@$#.", on_up("spawn ant"), hero=SOLID, ant=SOLID | {"pusher": 1})
    assert game.run(press="up") == "@$#a"


def test_with_no_room_anywhere_it_stays(sketch):
    game = sketch("@#", on_up("spawn crate"), hero=SOLID)
    game.run(press="up")
    assert game.one("crate", Position).cell == (0, 0)


def test_a_solid_made_on_one_that_then_goes_stays_there(any_way):
    assert any_way("@.", on_up("spawn crate", "remove"), hero=SOLID).run(press="up") == "$."


@pytest.mark.parametrize("effect", ["become bee", "give bee"])
def test_what_grows_into_a_wall_makes_room(any_way, effect):
    game = any_way(".a#", on_up(effect, who="ant"), bee=WIDE)
    assert game.run(press="up").replace("b", "a") == "a.#"


def test_a_ghostly_gift_that_ends_inside_a_wall_makes_room(sketch):
    rule = {"event": "start", "do": "give bee to hero for 2"}
    game = sketch("@#.#", rule, hero=SOLID, bee={"collider": "sensor"})
    game.one("hero", Position).x = 3
    assert game.run(2) == ".#@#"


def test_what_hangs_over_an_edge_still_finds_room(any_way):
    game = any_way("..../..a#", on_up("become bee", who="ant"), bee={"collider": {"cells": "####"}})
    assert game.run(press="up") == "b.../...#"
