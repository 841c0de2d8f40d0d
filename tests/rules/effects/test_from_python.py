"""`ecs_games.effects`, `world.touches` and `world.bumps`."""

import pickle
from dataclasses import dataclass

import esper
import pytest

from ecs_games import (
    LEFT,
    RIGHT,
    Blocked,
    Body,
    Cue,
    Game,
    GameError,
    LoadError,
    Look,
    Moved,
    Pack,
    Phase,
    Player,
    Playthrough,
    Position,
    Touched,
    Velocity,
    board,
    component,
    effects,
    system,
)
from ecs_games.components import Hidden, Leads, Spawner
from ecs_games.core.pack import STANDARD
from ecs_games.play.savegame import SaveWriter, load_save
from ecs_games.rules.rulebook import Effect


@component
class Shield:
    strength: int = 1


@dataclass
class Ring:
    points: int


@system()
def listen(world):
    for ring in world.events(Ring):
        world.variables["score"] += ring.points


def add_points(world, points):
    world.variables["score"] += points


KINDS = {
    "hero": {"look": "face", "player": True},
    "coin": {"look": "star"},
    "wall": {"collider": "solid"},
    "ball": {"body": True},
    "worm": {"velocity": "right", "trail": {"kind": "tail"}, "ai": "chase"},
    "tail": {"look": "dot"},
}
LEGEND = {"@": "hero", "$": "coin", "#": "wall", "o": "ball", "w": "worm", ".": []}


def play_of(*pictures, parts=(), **settings):
    levels = [picture.replace("/", "\n") + "\n" for picture in pictures]
    parts = [Pack("own", Shield), listen, *parts]
    usual = {"clock": "turn", "check": {}, "legend": LEGEND, "kinds": KINDS, "keys": {"go": "space"}}
    return Playthrough(Game("g", levels=levels, parts=parts, **usual | settings))


def hero(world):
    return world.every("hero")[0]


def test_every_effect_of_the_rules_has_a_documented_function():
    assert STANDARD.named(Effect).keys() - set(effects.__all__) == {"remove", "emit"}
    assert all(getattr(effects, name).__doc__ for name in effects.__all__)


TWINS = {
    "limit lives 0": lambda w, e: effects.limit(w, "lives", 0),
    "spawn coin at random": lambda w, e: effects.spawn(w, "coin", "random"),
    "spawn worm at down heading away": lambda w, e: effects.spawn(w, "worm", "down", by=e, heading="away"),
    "become wall coin": lambda w, e: effects.become(w, "coin", "wall"),
    "respawn worm": lambda w, e: effects.respawn(w, "worm"),
    "give shield for 3": lambda w, e: effects.give(w, e, Shield, seconds=3),
    "take player": lambda w, e: effects.take(w, e, Player),
    "move to right": lambda w, e: effects.move(w, e, way=RIGHT),
    "move to (3, 1)": lambda w, e: effects.move(w, e, (3, 1)),
    "move to coin": lambda w, e: effects.move(w, e, w.every("coin")[0]),
    "turn left worm": lambda w, e: effects.turn(w, "worm", LEFT),
    "stall 4 worm": lambda w, e: effects.stall(w, "worm", 4),
    "launch 2 ball toward self": lambda w, e: effects.launch(w, Body, 2, toward=e),
    "grow 2 worm": lambda w, e: effects.grow(w, "worm", 2),
    "frighten worm for 3": lambda w, e: effects.frighten(w, "worm", 3),
    "send_home worm": lambda w, e: effects.send_home(w, "worm"),
    "win Yes": lambda w, e: effects.win(w, "Yes"),
    "lose": lambda w, e: effects.lose(w),
    "restart": lambda w, e: effects.restart(w),
    "run pay": lambda w, e: effects.run(w, "pay"),
    "settle pay": lambda w, e: effects.settle(w, "pay"),
    "sound eat": lambda w, e: effects.sound(w, "eat"),
    "say Hi for 3": lambda w, e: effects.say(w, "Hi", seconds=3),
    "log Hi": lambda w, e: effects.log(w, "Hi"),
    "popup Hi": lambda w, e: effects.popup(w, "Hi", e),
    "burst red at coin": lambda w, e: effects.burst(w, "red", "coin"),
    "shake": lambda w, e: effects.shake(w),
}


@pytest.mark.parametrize("words", TWINS)
def test_a_function_does_what_its_rule_does(words):
    def outcome(do, function):
        @system()
        def act(world):
            function(world, hero(world))

        steps = {"pay": [{"if": "score < 3", "do": "score +1"}]}
        rules = [{"who": "hero", "every": 0, "do": do}]
        play = play_of("@.$.o/..w..", parts=[act], rules=rules, steps=steps)
        play.step()
        world = play.world
        shown = [repr(each) for each in world.resources if type(each).__name__ in ("Banner", "MessageLog")]
        return world.digest(), world.events(Cue), shown

    by_rule = outcome(words, lambda world, entity: None)
    assert outcome("score +0", TWINS[words]) == by_rule != outcome("score +0", lambda world, entity: None)


@pytest.mark.parametrize("how", ["clone", "pickle", "save", "rewind"])
def test_what_is_put_off_goes_with_the_state(how):
    play = play_of("@")
    effects.give(play.world, hero(play.world), Shield(7), seconds=2)
    effects.later(play.world, 3, Ring(40))
    play.step()
    if how == "rewind":
        moment = play.snapshot()
        for _ in range(5):
            play.step()
        play.restore(moment)
    world = {
        "clone": lambda: play.clone().world,
        "pickle": lambda: pickle.loads(pickle.dumps(play.world)),
        "save": lambda: load_save(SaveWriter(play.game, play.levels).write(play), play.game, play.levels).world,
        "rewind": lambda: play.world,
    }[how]()
    seen = []
    for _ in range(4):
        seen.append((world.find(hero(world), Shield), world.variables["score"]))
        world.step()
    assert seen == [(Shield(7), 0), (None, 0), (None, 40), (None, 40)]


def test_wait_calls_a_function_later_and_stands_still_in_a_freeze():
    world = play_of("@").world
    effects.wait(world, 2, add_points, 5)
    effects.freeze(world, 1)
    scores = []
    for _ in range(5):
        world.step()
        scores.append(world.variables["score"])
    assert scores == [0, 0, 0, 5, 5]


def strengthen(world, shield):
    shield.strength += 10


@pytest.mark.parametrize(
    "put_off",
    [
        lambda world, shield: effects.wait(world, 2, strengthen, shield),
        lambda world, shield: effects.wait(world, 2, strengthen, shield=shield),
    ],
    ids=["by position", "by keyword"],
)
def test_a_component_passed_to_wait_is_the_entitys_own_in_each_copy_of_the_world(put_off):
    world = play_of("@").world
    world.add(hero(world), Shield(1))
    put_off(world, world.get(hero(world), Shield))
    before = world.snapshot()

    def strength_later(each):
        each.step(), each.step()
        return each.get(hero(each), Shield).strength

    assert [strength_later(world.clone()), strength_later(world)] == [11, 11]
    world.restore(before)
    assert strength_later(world) == 11


def test_a_gift_whose_class_has_a_kinds_name_ends_in_a_saved_game():
    play = play_of("@", kinds=KINDS | {"hidden": {"look": "dot"}})
    effects.give(play.world, hero(play.world), Hidden(), seconds=2)
    world = load_save(SaveWriter(play.game, play.levels).write(play), play.game, play.levels).world
    seen = []
    for _ in range(2):
        world.step()
        seen.append(world.has(hero(world), Hidden))
    assert seen == [True, False]


def test_a_small_fraction_is_true_as_it_is_in_python():
    play = play_of("@", lose=lambda world: 0.25)
    play.step()
    assert play.status == "lost"


def test_launch_picks_the_same_target_by_class_as_by_name():
    def speed_toward(target):
        world = play_of("$.o.$@", clock=60, kinds=KINDS | {"coin": [Shield()]}).world
        [(ball, body)] = world.query(Body)
        body.x += 0.3
        effects.launch(world, ball, 5, toward=target)
        return body.vx

    assert speed_toward(Shield) == speed_toward("shield") == -5


def test_a_component_filed_under_an_alias_travels_and_is_lost_on_respawning():
    class Mirror(Shield):
        pass

    play = play_of("@", "@.")
    with play.world:
        esper.add_component(hero(play.world), Mirror(3), type_alias=Shield)
    effects.go(play.world, "next")
    play.step()
    assert play.world.get(hero(play.world), Shield) == Mirror(3)
    effects.respawn(play.world, Player)
    assert not play.world.count(Shield)


def test_a_class_names_a_place():
    kinds = KINDS | {"coin": [Shield()], "worm": [Spawner("tail", every=1, at=Shield)], "shield": [Look()]}
    play = play_of("@w$", "@..$", kinds=kinds)
    play.step()
    assert [play.world.cell_of(each) for each in play.world.every("tail")] == [(2, 0)]
    effects.go(play.world, "next", at=Shield)
    play.step()
    assert (play.number, play.world.cell_of(hero(play.world))) == (2, (3, 0))


def test_a_door_leads_to_a_class_that_its_level_must_have():
    def through_door(picture):
        kinds = KINDS | {"coin": [Shield()], "worm": [Leads("Cave", at=Shield)]}
        rules = [{"who": "hero", "touches": Leads, "do": "go other"}]
        return play_of("@w", f'+++/title = "Cave"/+++/{picture}', kinds=kinds, rules=rules)

    play = through_door("..$")
    play.step("right"), play.step()
    assert (play.number, play.world.cell_of(hero(play.world))) == (2, (2, 0))
    with pytest.raises(LoadError, match="has no Shield to arrive at"):
        through_door("...")


def test_an_instance_given_for_a_time_covers_what_the_entity_had():
    world = play_of("@").world
    entity = hero(world)
    effects.give(world, entity, Shield(2))
    effects.give(world, entity, Shield(5), seconds=2)
    effects.give(world, entity, Shield(9), seconds=1)
    seen = []
    for _ in range(3):
        seen.append(world.get(entity, Shield).strength)
        world.step()
    assert seen == [9, 9, 2]
    effects.take(world, entity, Shield)
    assert not world.has(entity, Shield)


def test_a_speed_given_for_a_time_keeps_the_heading():
    world = play_of("w...@").world
    [worm] = world.every("worm")
    before = world.get(worm, Velocity).speed
    effects.give(world, worm, Velocity(speed=3), seconds=1)
    assert (world.get(worm, Velocity).speed, world.get(worm, Velocity).heading) == (3, RIGHT)
    world.step()
    assert world.get(worm, Velocity).speed == before


def test_touches_are_in_the_order_asked_and_skip_the_removed():
    seen = []

    @system()
    def collect(world):
        seen.append(len(world.touches("coin", Player)))
        for player, coin in world.touches(Player, "coin"):
            seen.append((world.has(player, Player), world.matches(coin, "coin")))
            world.despawn(player)

    play_of("$@", legend=LEGEND | {"$": ["coin", "coin"]}, parts=[collect]).step("left")
    assert seen == [2, (True, True)]


def test_bumps_give_the_mover_and_what_blocked_it():
    play = play_of("#@")
    world = play.world
    play.step("left")
    assert world.bumps(Player, "wall") == world.bumps("hero") == [(hero(world), world.every("wall")[0])]
    assert not world.bumps(Player, "edge") and not world.bumps("wall", Player)
    play.step("right")
    assert (world.bumps(Player, "edge"), world.bumps(Player, "wall")) == ([(hero(world), None)], [])


def test_setting_the_level_goes_there_once():
    @system()
    def warp(world):
        world.variables["level"] = 3

    play = play_of("@", "@.", "@..", parts=[warp])
    for _ in range(3):
        play.step()
    assert (play.number, play.world.board.width, play.world.status) == (3, 3, "playing")


def test_go_takes_the_players_along_and_the_game_goes_on_as_usual():
    @system()
    def leave(world):
        if "go" in world.controls.pressed:
            effects.give(world, Player, Shield(4))
            effects.go(world, "next", at="coin")

    play = play_of("@", "@.$", "@...", parts=[leave])
    play.step("go")
    play.step()
    play = load_save(SaveWriter(play.game, play.levels).write(play), play.game, play.levels)
    assert [(at.cell, shield) for _, at, shield in play.world.query(Position, Shield)] == [((2, 0), Shield(4))]
    effects.win(play.world)
    play.step()
    assert (play.number, play.world.query(Shield)) == (3, [])


def test_cancel_takes_the_turn_back_once_it_is_allowed():
    @system()
    def undo(world):
        effects.cancel(world)

    @system(Phase.START)
    def allow(world):
        effects.allow_cancel(world)

    with pytest.raises(GameError, match="allow_cancel"):
        play_of("@.", parts=[undo]).step("right")
    play = play_of("@.", parts=[undo, allow])
    play.step("right")
    assert play.world.cell_of(hero(play.world)) == (0, 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda w: effects.sound(w, "bom"), 'did you mean "boom"'),
        (lambda w: effects.sound(w, "own.wav"), "not loaded"),
        (lambda w: Cue("sond", "eat"), 'did you mean "sound"'),
        (lambda w: Cue("burst", "oragne"), 'did you mean "orange"'),
        (lambda w: effects.burst(w, "oragne", "wall"), 'did you mean "orange"'),
        (lambda w: effects.spawn(w, "con", (0, 0)), 'did you mean "coin"'),
        (lambda w: effects.spawn(w, "coin", "randon"), 'did you mean "random"'),
        (lambda w: effects.spawn(w, "coin", "ahead"), "relative to an entity"),
        (lambda w: effects.give(w, "hero", "sheild"), 'did you mean "shield"'),
        (lambda w: effects.give(w, "hero", Look("fase")), 'did you mean "face"'),
        (lambda w: effects.give(w, Shield(), 1), "not a component"),
        (lambda w: effects.stall(w, None, 1), "not an entity"),
        (lambda w: effects.turn(w, "hero", "bak"), 'did you mean "back"'),
        (lambda w: effects.move(w, "hero", RIGHT), "way="),
        (lambda w: effects.go(w, "nxt"), 'did you mean "next"'),
        (lambda w: effects.later(w, -1, Ring(1)), "0 seconds or more"),
        (lambda w: effects.later(w, 1, Ring), r"Ring\(\)"),
        (lambda w: effects.wait(w, 1, lambda _: w), "as arguments"),
        (lambda w: effects.wait(w, 1, w.despawn, 1), "World.despawn"),
        (lambda w: effects.wait(w, 1, add_points, w.get(1, Position)), "only the cell"),
        (lambda w: w.touches(Player, "con"), 'did you mean "coin"'),
    ],
)
def test_a_mistake_is_refused_by_name(mistake, message):
    with pytest.raises((TypeError, ValueError, KeyError, GameError), match=message):
        mistake(play_of("@").world)


def test_a_gift_of_a_class_that_the_game_does_not_list_goes_through_a_door():
    play = play_of("@", "@.")
    effects.give(play.world, Player, Ring(3))
    effects.go(play.world, 2)
    play.step()
    assert (play.number, play.world.get(hero(play.world), Ring)) == (2, Ring(3))


def test_a_tuple_of_classes_means_any_of_them(world):
    hero, shield, ring = (
        world.spawn(Position(x, 0), each) for x, each in enumerate([Player(), Shield(), Ring(1)])
    )
    either = (Shield, Ring)

    def look(world):
        assert world.touches(either, Player) == [(shield, hero), (ring, hero)]
        assert world.bumps(Player, (Ring, "edge")) == [(hero, ring), (hero, None)]
        effects.popup(world, "hi", at=either)
        effects.give(world, either, Look())

    bumps = [Blocked(hero, each, RIGHT) for each in (shield, ring, None)]
    world.run(look, events=[Touched(hero, shield), Touched(ring, hero), *bumps])
    assert [cue.cell for cue in world.events(Cue)] == [(1, 0), (2, 0)]
    assert world.every(Look) == [shield, ring]
    assert world.has(ring, either) and not world.has(hero, either)


def test_what_was_despawned_in_this_tick_is_still_a_place(world):
    coin = world.spawn(Position(3, 4))

    def collect(world):
        world.despawn(coin)
        effects.popup(world, "+1", at=coin)
        effects.burst(world, at=coin)

    world.run(collect, ticks=2)
    assert [cue.cell for cue in world.events.of_run(Cue)] == [(3, 4), (3, 4)]


def test_the_steps_of_a_late_system_touch_what_they_cross_once_and_in_that_turn():
    heard = []

    def slide(world):
        heard.extend(("slide", world.tick) for _ in world.touches(Player, Shield))
        for move in world.events(Moved):
            board.step(world, move.entity, move.direction)

    def take(world):
        heard.extend(("take", world.tick) for _ in world.touches(Player, Shield))

    legend = {"@": [Player()], "s": [Shield()]}
    world = Game("ice", clock="turn", levels="@ s s\n", legend=legend, parts=[slide, take]).world()
    world.step("right"), world.step(), world.step()
    assert heard == [("take", 0)] * 2 + [("slide", 1)] * 2
