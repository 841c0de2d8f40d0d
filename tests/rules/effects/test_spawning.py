import pytest

from ecs_games import Blocked, Position


def on_up(*effects):
    return {"who": "hero", "action": "up", "do": list(effects)}


@pytest.mark.parametrize(("kind", "made"), [("coin", 2), ("crate", 1)])
def test_only_a_solid_needs_room(any_way, kind, made):
    game = any_way("#@.", on_up(f"spawn {kind} at around"))
    game.run(press="up")
    assert game.world.count(kind) == made


@pytest.mark.parametrize(("before", "after"), [("@..", "@a."), ("@.#", "@.#"), ("@.", "@.")])
def test_all_of_a_wide_solid_needs_room(any_way, before, after):
    assert (
        any_way(before, on_up("spawn ant at right"), ant={"collider": {"cells": "##"}}).run(press="up") == after
    )


def test_a_solid_may_take_the_place_of_what_a_rule_is_about(any_way):
    rule = {"who": "hero", "bumps": "wall", "do": ["spawn crate at other", "remove other"]}
    assert any_way("@#.", rule).run(press="right") == "@$."


def test_a_shot_made_in_a_wall_bumps_it(any_way):
    game = any_way("@#.", on_up("spawn ant at right heading away"), ant={"velocity": "1"})
    game.run(2, "up")
    assert (game.one("ant", Position), game.count(Blocked)) == (game.one("hero", Position), 2)


def test_a_shot_made_across_an_edge_heads_away_from_its_maker(any_way):
    rule = {"who": "bee", "event": "start", "do": "spawn ant at right heading away"}
    assert any_way("...b", rule, ant={"velocity": "1"}, settings={"edges": "wrap"}).run() == ".a.b"


def test_the_places_beside_a_wide_thing_lie_outside_it(any_way):
    game = any_way(".@...", on_up("spawn coin at around"), hero={"collider": {"cells": "##"}})
    assert game.run(press="up") == "c@.c."
