import pytest

from ecs_games import Collider, Game, Phase, Player, Position, component, system

WIDE = {"collider": {"cells": "##/##"}}
LEGEND = {"@": "hero", "#": "wall", "c": "coin", "O": "gate", "a": "ant", ".": []}


def messages(picture, check=(), rules=(), **changes):
    kinds = {
        "hero": {"player": True},
        "wall": {"collider": "solid"},
        "gate": {"portal": True},
        "coin": {},
        "ant": {},
    }
    kinds = {name: kind | changes.get(name, {}) for name, kind in kinds.items()}
    level = picture.replace("/", "\n") + "\n"
    game = Game("lint", levels=level, legend=LEGEND, kinds=kinds, rules=rules, check=dict(check))
    return "; ".join(each.message for each in game.examine_all()[1])


@pytest.mark.parametrize(("picture", "words"), [("a./.#", "lies in a wall"), (".a/..", "lies off the board")])
def test_a_wide_solid_that_does_not_fit_as_drawn_is_warned_of(picture, words):
    assert words in messages(picture, ant=WIDE)
    assert messages(picture) == ""


@pytest.mark.parametrize(
    ("picture", "is_reached"),
    [("@...c/.....", True), ("@...c/..#..", False), ("@.O#.Oc/...#...", True), ("@.O#Oc./...#...", False)],
)
def test_a_wide_player_reaches_only_where_it_fits(picture, is_reached):
    assert ("cannot be reached" not in messages(picture, {"reachable": "coin"}, hero=WIDE)) == is_reached


def test_a_wide_thing_is_reached_by_any_part():
    coin = {"collider": {"body": "sensor", "cells": "##/##"}}
    assert "cannot be reached" in messages("c#/#@", {"reachable": "coin"})
    assert messages("c#/#@", {"reachable": "coin"}, coin=coin) == ""


def test_a_wide_thing_behind_a_narrow_gap_is_sealed_in():
    assert "sealed in" in messages("a.#@./.....", {"free": "ant"}, ant=WIDE | {"ai": True}, hero=WIDE)
    assert messages("a..@./.....", {"free": "ant"}, ant=WIDE | {"ai": True}, hero=WIDE) == ""


def test_a_floor_that_leaves_no_cell_free_is_warned_of():
    rules = [{"every": 1, "do": "spawn ant at random"}]
    assert "give it ground = true" in messages("@cc", rules=rules)
    assert messages("@cc", rules=rules, coin={"ground": True}) == ""


def test_entities_with_no_kind_or_no_position_are_checked_too():
    @component
    class Coin: ...

    @system(Phase.START)
    def put(world):
        world.spawn(Coin())
        world.spawn(Position(2, 0), Coin())
        world.spawn(Position(3, 0), Collider(cells=((0, 0), (1, 0))))

    legend = {"@": [Player()], "#": [Collider()], ".": []}
    check = {"reachable": [Coin], "exactly_one": [Coin], "free": [Coin]}
    game = Game("lint", levels="@#..\n", legend=legend, parts=[put, Coin], check=check)
    said = "; ".join(each.message for each in game.examine_all()[1])
    for words in ("Coin is drawn 2 times; keep", "Coin cannot be reached", "Coin is sealed", "off the board"):
        assert words in said
