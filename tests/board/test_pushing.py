import pytest

from ecs_games import Blocked

PUSHER = {"pusher": 1}


def crate(cells):
    return {"collider": {"cells": cells}}


@pytest.mark.parametrize(
    ("cells", "before", "after"),
    [
        ("#/#", "@$../..#.", "@$../..#."),
        ("#/#", "@$#./....", "@$#./...."),
        ("#/#", ".$../@...", "..$./.@.."),
        ("#/#", "@$../....", ".@$./...."),
        ("##", "@$..", ".@$."),
        ("##", "@$.#", "@$.#"),
        ("##", "@$.", "@$."),
        ("##/#.", "@$../..#.", "@$../..#."),
        ("##/#.", "@$../...#", ".@$./...#"),
    ],
)
def test_every_part_of_a_wide_crate_needs_room(any_way, cells, before, after):
    assert any_way(before, hero=PUSHER, crate=crate(cells)).run(press="right") == after


@pytest.mark.parametrize(("before", "after"), [("@$./.$.", ".@$/..$"), ("@$./.$#", "@$./.$#")])
def test_a_wide_pusher_moves_all_that_it_meets_or_none(any_way, before, after):
    assert any_way(before, hero=PUSHER | crate("#/#")).run(press="right") == after


@pytest.mark.parametrize(("strength", "after"), [(1, "@a$./..$."), (2, ".@a$/...$")])
def test_strength_counts_ranks(any_way, strength, after):
    game = any_way("@a$./..$.", hero={"pusher": strength}, ant={"pushable": True} | crate("#/#"))
    assert game.run(press="right") == after


@pytest.mark.parametrize(("admits", "after"), [("hero", "@$-"), ("crate", ".@$")])
def test_a_door_asks_who_is_pushed_and_not_who_pushes(any_way, admits, after):
    assert any_way("@$-", hero=PUSHER, door={"collider": {"admits": admits}}).run(press="right") == after


@pytest.mark.parametrize(
    ("edge", "after"), [("block", ".@$"), ("bounce", ".@$"), ("wrap", "$.@"), ("remove", ".@.")]
)
def test_a_crate_goes_by_its_own_edge(any_way, edge, after):
    assert any_way(".@$", hero=PUSHER, crate={"edge": edge}).run(press="right") == after


def test_a_row_that_fills_a_wrapped_board_goes_round(any_way):
    game = any_way("@$$", hero={"pusher": 2, "collider": "solid"}, settings={"edges": "wrap"})
    assert game.run(press="right") == "$@$"


def test_a_pusher_bumps_the_crate_that_will_not_go(any_way):
    game = any_way("@$#", hero=PUSHER)
    game.run(press="right")
    assert [event.by for event in game.world.events(Blocked)] == [game.one("crate")]


@pytest.mark.parametrize("control", ["steer", "drive"])
def test_a_player_at_rest_sets_off_by_pushing(any_way, control):
    game = any_way("@$..#", hero=PUSHER | {"player": control, "velocity": "1"})
    assert game.run(6, "right") == "..@$#"


@pytest.mark.parametrize("ai", ["chase", "chase hero shortest", "patrol"])
def test_an_ai_that_can_push_does(any_way, ai):
    assert any_way("a$...@", ant=PUSHER | {"ai": ai, "velocity": "right 1"}).run(2) == "..a$.@"


def test_what_is_pushed_chooses_its_way_again(hurried):
    ant = {"ai": "patrol", "velocity": "right 0.25 jump", "pushable": True, "collider": "solid"}
    game = hurried("@a.#", hero=PUSHER, ant=ant)
    game.run(press="right")
    game.run(press="left")
    assert (game.run(2), game.count(Blocked)) == ("@a.#", 0)
