"""One meaning for each thing: the pointer, places, time, changes, `else` and the names that `spawn` gives."""

import pytest

from ecs_games import (
    Game,
    GameError,
    LoadError,
    Look,
    Pack,
    Phase,
    Player,
    Playthrough,
    component,
    effect,
    effects,
    resource,
    system,
)
from ecs_games.core import limits
from ecs_games.play.savegame import SaveWriter, load_save
from ecs_games.scene.poses import look_of
from ecs_games.testing import TestGame

BOMB = {"bomb": {"look": "bomb"}}


def variables(game):
    return game.world.variables["v"], game.world.variables["w"]


def clicked(game, *cells):
    for cell in cells:
        game.click(*cell)
    game.tick()
    return game


@pytest.mark.parametrize(
    ("ruby", "top"),
    [({}, "ruby"), ({"look": {"layer": 2}}, "stone"), ({"hidden": True, "look": "diamond"}, "stone")],
)
def test_a_click_takes_what_is_drawn_on_top(game_of, ruby, top):
    rules = [{"event": "start", "do": ["spawn ruby at (0, 0)", "spawn floor at (0, 0)"]}]
    game = game_of(
        "o", *rules, {"click": "anything", "do": "remove"}, kinds={"ruby": {"look": "diamond"} | ruby}
    )
    assert set(clicked(game, (0, 0)).kinds_at(0, 0)) == {"floor", "stone", "ruby"} - {top}


def test_hovering_does_not_change_what_is_on_top(game_of):
    kinds = {"floor": {"look": "tile", "looks": {"hovered": {"layer": 9}}}}
    game = game_of("O", {"click": "anything", "do": "remove"}, kinds=kinds)
    game.world.controls.pointer = (0, 0)
    assert clicked(game, (0, 0)).kinds_at(0, 0) == ["floor"]


def test_a_click_is_about_what_was_there_before_anything_moved(game_of):
    kinds = {"stone": {"look": "circle", "velocity": "right"}}
    rules = {"click": "stone", "do": ["v +1", "become ruby"]}, {"click": "ruby", "do": "w +1"}
    assert variables(clicked(game_of("o..", *rules, kinds=kinds), (0, 0))) == (1, 0)
    assert variables(clicked(game_of("o..", *rules, kinds=kinds), (1, 0))) == (0, 0)


def test_two_clicks_in_a_tick_take_one_thing_once(game_of):
    assert (
        variables(clicked(game_of("o", {"click": "stone", "do": ["v +1", "remove"]}), (0, 0), (0, 0)))[0] == 1
    )


@pytest.mark.parametrize(("x", "hits"), [(0, 0), (1, 1), (3, 1), (4, 0)])
def test_a_wide_body_is_clicked_and_dragged_anywhere_on_it(game_of, x, hits):
    rules = {"click": "stone", "do": "v +1"}, {"drag": "stone", "do": "w +1"}
    game = game_of("..o...", *rules, kinds={"stone": {"body": {"width": 3, "height": 1}}})
    game.drag((x, 0), (5, 0))
    assert variables(clicked(game, (x, 0))) == (hits, hits)


@pytest.mark.parametrize(
    ("place", "there"),
    [
        *[("self", 1), ("here", 1), ("start", 1), ("nearby", 3), ("right", 1), ("(4, 0)", 1), ("vault", 1)],
        *[("ruby", 2), ("around ruby", 3), ("nearby hero", 3), ("left hero", 1), ("(hero.x - 1, 0)", 1)],
    ],
)
def test_count_and_effects_take_the_same_places(game_of, place, there):
    litter = {"event": "start", "match": "a:any", "do": "spawn stone at a"}
    do = [f"v = count(stone at {place})", f"remove stone at {place}", "w = 7 - stone"]
    game = game_of(".@.r..r", litter, {"who": "hero", "action": "go", "do": do}, landmarks={"vault": [5, 0]})
    game.press("go")
    game.tick()
    assert variables(game) == (there, there)


def test_only_a_place_without_at_leaves_out_its_centre(game_of):
    game = game_of(
        "ooo", {"click": "stone", "do": ["v = count(stone nearby self)", "w = count(stone at nearby)"]}
    )
    assert variables(clicked(game, (1, 0))) == (2, 3)


def test_at_takes_in_all_of_a_wide_thing(game_of):
    kinds = {"ruby": {"collider": {"body": "sensor", "cells": "##"}}}
    game = game_of(
        "ro / oo", {"click": "ruby", "do": ["v = count(stone at self)", "remove stone at down"]}, kinds=kinds
    )
    assert (variables(clicked(game, (0, 0)))[0], game.world.count("stone")) == (1, 1)


def test_random_sees_each_room_as_it_opens_and_after_a_rewind(game_of, seen):
    rules = {"event": "start", "do": "spawn ruby at random"}, {"click": "wall", "do": "remove"}
    game = game_of("@.#.#.", *rules, {"action": "go", "repeat": 9, "do": "spawn ruby at random"})
    moment = game.playthrough.snapshot()
    for _ in range(2):
        game.playthrough.restore(moment)
        game.press("go")
        game.tick()
        assert seen(game) == "@r#.#."
        game.press("go")
        assert seen(clicked(game, (2, 0))) == "@rrr#."


@pytest.mark.parametrize(
    "mover",
    [
        {"match": "a:stone | ruby", "way": "right", "into": "empty | ruby a"},
        {"match": "stone | ruby", "way": "right", "into": "empty | ruby stone"},
        {"who": "stone", "do": "move to right"},
        {"who": "stone", "do": "self.x +1"},
    ],
)
def test_what_a_rule_moves_touches_once_and_in_that_turn(game_of, mover):
    game = game_of("or", {"action": "go"} | mover, {"who": "stone", "touches": "ruby", "do": "v +1"})
    game.press("go")
    game.tick()
    first = variables(game)
    game.tick()
    assert first == variables(game) == (1, 0)


def test_touches_that_move_it_on_come_in_the_same_turn(game_of, seen):
    slide = {
        "who": "stone",
        "touches": "floor",
        "match": "self | empty",
        "way": "right",
        "into": "empty | self",
    }
    game = game_of("o___.#", {"click": "stone", "do": "move to right"}, slide)
    assert seen(clicked(game, (0, 0))) == ".___o#"


@pytest.mark.parametrize("making", ["spawn bomb at (1, 0)", "become bomb ruby"])
def test_after_counts_from_when_each_was_made_and_is_saved(game_of, making):
    rules = (
        {"after": 3, "do": making},
        {"who": "bomb", "after": 2, "do": "v +1"},
        {"who": "stone", "after": 2, "do": "w +1"},
    )
    play, history = game_of("or", *rules, kinds=BOMB).playthrough, []
    for _ in range(7):
        play.step()
        play = load_save(SaveWriter(play.game, play.levels).write(play), play.game, play.levels)
        history.append(variables(play))
    assert history == [(0, 0), (0, 1), (0, 1), (0, 1), (1, 1), (1, 1), (1, 1)]


def test_what_has_expired_stays_so(game_of):
    rule = {"who": "stone", "event": "expired", "do": ["v +1", "self.seconds = 5", "self.left = 5"]}
    game = game_of("o", rule, kinds={"stone": {"lifetime": 2}})
    game.tick(9)
    assert (variables(game)[0], game.world.count("stone")) == (1, 0)


@component
class Magnet:
    reach: int = 0


@resource
class Tank:
    fuel: int = 0


@effect
def strengthen(firing):
    for _, magnet in firing.world.query(Magnet):
        magnet.reach = min(magnet.reach + 1, 4)


@effect
def refuel(firing):
    tank = firing.world.resource(Tank)
    tank.fuel = min(tank.fuel + 1, 4)


@pytest.mark.parametrize(
    "how", [{"repeat": True, "do": ["strengthen", "refuel"]}, {"do": ["settle a", "settle b"]}]
)
def test_a_python_effect_goes_on_until_it_changes_nothing(game_of, how):
    steps = {"a": [{"do": "strengthen"}], "b": [{"do": "refuel"}]}
    parts = [Pack("own", Magnet, Tank, strengthen, refuel)]
    game = game_of("o", {"every": 0} | how, kinds={"stone": {"magnet": True}}, parts=parts, steps=steps)
    game.tick()
    assert (game.value("stone.reach"), game.world.resource(Tank).fuel) == (4, 4)


def test_changed_counts_what_a_python_effect_has_written(game_of):
    rule = {"every": 0, "do": ["strengthen", "v +changed"]}
    game = game_of("oo", rule, kinds={"stone": {"magnet": True}}, parts=[Pack("own", Magnet, strengthen)])
    game.tick(6)
    assert variables(game)[0] == 8


@pytest.mark.parametrize(
    ("guard", "outcome"),
    [
        ({"if": "stone"}, (3, 0)),
        ({"if": "ruby"}, (0, 3)),
        ({"if": "v < 1"}, (1, 2)),
        ({"chance": 0}, (0, 3)),
        ({"if": "w > 0", "once": True}, (1, 1)),
        ({"match": "stone"}, (6, 0)),
        ({"match": "stone | ruby"}, (0, 3)),
        ({"match": "a:stone", "if": "a.x == 1"}, (3, 0)),
        ({"repeat": 2, "if": "v < 1"}, (1, 2)),
    ],
)
def test_else_runs_when_the_rule_does_not(game_of, guard, outcome):
    game = game_of("oo", {"every": 0, "do": "v +1", "else": "w +1"} | guard)
    game.tick(3)
    assert variables(game) == outcome


def test_each_branch_goes_on_by_itself_after_a_wait(game_of):
    rule = {"action": "go", "if": "w", "do": ["wait 1", "v +1"], "else": ["wait 1", "w +1"]}
    game, history = game_of("o", rule), []
    for _ in range(2):
        game.press("go")
        game.tick(2)
        history.append(variables(game))
    assert history == [(0, 1), (1, 1)]


@pytest.mark.parametrize(("picture", "made"), [("...", 0), ("o..", 1), ("o.o", 2)])
def test_a_name_from_spawn_stands_for_all_that_it_made(game_of, picture, made):
    do = ["spawn t:tile at stone", "t.n = 5", "v = count(t)", "wait 1", "t.n +1", "spawn ruby at t"]
    game = game_of(f"{picture}3", {"event": "start", "do": do})
    game.tick(2)
    assert (variables(game)[0], game.value("sum(tile.n)"), game.value("ruby")) == (made, 3 + 6 * made, made)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"do": "v +1", "else": "w +1"}, "no guard"),
        ({"match": "a:stone", "do": "v +1", "else": "remove a"}, 'no kind or component "a"'),
        ({"do": ["remove t", "spawn t:tile at stone"]}, 'no kind or component "t"'),
        ({"do": "spawn up:tile at stone"}, "already has a meaning"),
        ({"do": "v = count(stone at nearby)"}, 'no "self"'),
        ({"do": "remove stone at nearby rubby"}, 'did you mean "ruby"'),
    ],
)
def test_a_misuse_is_refused(game_of, rule, message):
    with pytest.raises(LoadError, match=message):
        game_of("o", {"every": 1} | rule)


@pytest.mark.parametrize(
    "work",
    [
        "count(stone if count(stone if x > 0))",
        "apart(stone, stone)",
        "matches(stone | stone+, right)",
        "matches(a:stone if count(stone if x > a.x))",
    ],
)
def test_an_expression_has_a_limit_to_its_work(game_of, monkeypatch, work):
    monkeypatch.setattr(limits, "EXPRESSION_WORK", 50)
    game = game_of(
        "o" * 9, {"every": 0, "do": "v = count(stone if x > 0)"}, {"action": "go", "do": f"w = {work}"}
    )
    game.tick(9)
    game.press("go")
    with pytest.raises(GameError, match="looks at over 50"):
        game.tick()


def test_one_who_was_respawned_before_the_collision_still_touches():
    pairs = []

    @system(Phase.THINK)
    def send_back(world):
        world.place("coin", 0, 0)
        effects.respawn(world, Player)

    @system()
    def look(world):
        pairs.extend(pair for pair in world.touches(Player, "coin"))

    kinds = {"hero": {"player": True}, "coin": {"look": "star"}}
    TestGame(
        Playthrough(Game("g", levels="@\n", legend={"@": "hero"}, kinds=kinds, parts=[send_back, look]))
    ).tick()
    assert pairs == [(1, 2)]


@pytest.mark.parametrize(
    ("do", "left", "is_plain"),
    [
        ("remove at right stone", "@.ro", False),
        ("remove stone at right", "@.ro", True),
        ("remove stone at right ruby", "@or.", True),
    ],
)
def test_a_word_after_a_place_is_whom_it_is_taken_from_only_if_it_can_be_nothing_else(
    game_of, seen, do, left, is_plain
):
    game = game_of("@oro", {"who": "hero", "event": "start", "do": do})
    assert (seen(game), not game.playthrough.game.warnings) == (left, is_plain)


@pytest.mark.parametrize("who", [{}, {"who": "stone"}])
@pytest.mark.parametrize(("after", "turn"), [("8 - v * 2", 3), ("2 + w * 2", 2), ("5 if v > 1 else 2", 5)])
def test_a_calculated_after_fires_once(game_of, who, after, turn):
    game = game_of("o", {"every": 0, "do": "v +1"}, who | {"after": after, "do": ["w +1", "score = v"]})
    game.tick(12)
    assert (game.score, variables(game)) == (turn, (12, 1))


def test_a_random_after_is_rolled_once_for_each_entity_and_is_saved(game_of):
    game = game_of("o" * 30, {"who": "stone", "after": "2 + roll(3)", "do": "v +1"})
    game.tick()
    play = game.playthrough
    resumed = TestGame(load_save(SaveWriter(play.game, play.levels).write(play), play.game, play.levels))
    totals = []
    for _ in range(5):
        game.tick()
        resumed.tick()
        totals.append(variables(game)[0])
        assert variables(resumed) == variables(game)
    assert 0 < totals[0] < totals[1] < totals[2] == totals[4] == 30


def test_a_calculated_after_starts_again_with_become(game_of):
    game = game_of("o", {"who": "stone", "after": "1 + level", "do": ["v +1", "become stone"]})
    game.tick(7)
    assert variables(game) == (3, 0)


@pytest.mark.parametrize("drawing", ["27", "72"])
def test_the_guard_decides_which_of_two_alike_is_self(game_of, seen, drawing):
    meet = {"action": "go", "match": "a:tile | b:tile", "way": "right", "into": "empty | a b"}
    eat = {"who": "tile", "touches": "tile", "if": "self.n > other.n", "do": "remove other", "else": "v +1"}
    game = game_of(drawing, meet, eat)
    game.press("go")
    game.tick()
    assert (game.value("tile"), seen(game), variables(game)) == (1, ".7", (0, 0))


def test_a_gift_does_not_revive_what_has_expired(game_of):
    kinds = {"stone": {"lifetime": 2}, "fuse": {"lifetime": 5}}
    game = game_of("o", {"who": "stone", "event": "expired", "do": "give fuse"}, kinds=kinds)
    game.tick(2)
    assert game.value("stone") == 0


def look_after(game_of, effects, **stone):
    kinds = {"stone": {"look": "ghost red"} | stone, "hot": {"look": "gold"}, "cold": {"look": "sky"}}
    kinds["shiny"] = {"looks": {"lit": "white"}}
    game = game_of("o", {"who": "stone", "action": "go", "do": effects}, kinds=kinds)
    game.press("go")
    game.tick(4)
    look, _ = look_of(game.world, game.entity("stone"))
    return look.shape, look.color, look.angle


@pytest.mark.parametrize(
    ("effects", "look"),
    [
        (["give cold for 2", "self.angle = 90"], ("ghost", "red", 90)),
        (["give hot", "give cold", "give hot"], ("ghost", "gold", 0)),
        (["give hot for 9", "give cold for 9", "give hot for 9"], ("ghost", "gold", 0)),
        (["give hot", "give cold", "give hot for 1", "take cold"], ("ghost", "gold", 0)),
        (["give hot", "give cold", "give hot", "take hot"], ("ghost", "sky", 0)),
        (["give lit", "give shiny"], ("star", "white", 0)),
    ],
)
def test_a_gift_changes_only_what_it_sets_and_the_newest_is_on_top(game_of, effects, look):
    assert look_after(game_of, effects, looks={"lit": "star lime"}) == look


@pytest.mark.parametrize("gift", [Look(color="white"), Look("block"), Look("star", "gold")])
def test_a_look_comes_back_after_a_gift_that_sets_a_default(game_of, gift):
    game = game_of("o", kinds={"stone": {"look": "ghost red"}})
    effects.give(game.world, "stone", gift, seconds=1)
    assert game.world.get(game.entity("stone"), Look) != Look("ghost", "red")
    game.tick(3)
    assert game.world.get(game.entity("stone"), Look) == Look("ghost", "red")
