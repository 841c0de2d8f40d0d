"""After a change to a game, a save gives its level from the start, with what was carried into it."""

import shutil
from pathlib import Path

import pytest

from ecs_games import Look, Playthrough, Position, load_game
from ecs_games.play.recovery import load_level_start
from ecs_games.play.savegame import SaveWriter
from ecs_games.rules.rulebook import RuleMemory

SAMPLES = Path(__file__).parents[1] / "formats/0.2.0"


def save_after(moves, **options):
    play = Playthrough("./g", **options)
    for move in moves.split():
        play.step(move)
    return SaveWriter(play.game, play.levels).write(play)


def recover(packed):
    game = load_game("./g")
    return load_level_start(packed, game, game.levels)


def edit(file, old, new):
    text = Path("g", file).read_text()
    assert old in text
    Path("g", file).write_text(text.replace(old, new))


def hero(play, component=Position):
    [entity] = play.world.every("hero")
    return play.world.get(entity, component)


@pytest.fixture
def keys():
    """Two levels, `@kE` and `@k  E`. A key scores 10, is kept, and opens the exit."""
    shutil.copytree(SAMPLES / "mygame", "g")


@pytest.fixture
def manor():
    """Three rooms that are remembered. The hall's door is two steps left, and the cellar's key two more."""
    shutil.copytree(SAMPLES / "progress/manor", "g")


def test_the_level_starts_at_tick_0_with_its_seed_its_room_and_no_key_held(keys):
    play = recover(save_after("right +right right", seed=7, room=(9, 8)))
    assert (play.number, play.first, play.seed, play.room, play.score) == (2, 1, 7, (9, 8), 10)
    assert (play.world.tick, play.world.controls.held, hero(play).cell) == (0, (), (0, 0))


def test_a_run_that_began_at_this_level_still_does_after_the_level_has_moved(keys, write):
    packed = save_after("right", first=2)
    write("g/levels/0-gate.txt", "@  kE\n")
    assert (recover(packed).number, recover(packed).first) == (3, 3)


@pytest.mark.parametrize(
    ("levels", "number"),
    [
        ({"1-a": "@k  E", "2-yard": "@E", "3-b": "@ E"}, 1),
        ({"1-a": "@E", "2-b": "@ E", "2-yard": "@kk E"}, 3),
        ({"1-a": "@E", "2-b": "@ E", "3-c": "@  E"}, 2),
        ({"1-a": "@k  E", "2-b": "@k  E", "3-c": "@k  E"}, 2),
        ({"1-a": "@E"}, 1),
    ],
    ids=["layout", "name", "place", "place among twins", "the nearest"],
)
def test_the_level_is_found_by_its_layout_then_its_name_then_its_place(keys, write, levels, number):
    packed = save_after("right right right")
    shutil.rmtree("g/levels")
    for name, picture in levels.items():
        write(f"g/levels/{name}.txt", picture)
    assert recover(packed).number == number


@pytest.mark.parametrize("first", [5, 6])
def test_a_game_that_loops_stays_in_the_same_round(keys, first):
    edit("game.toml", "clock", 'after_win = "loop"\nclock')
    packed = save_after("right", first=first)
    edit("levels/1-hall.txt", "@", "@ ")
    assert recover(packed).number == first


def test_the_players_stand_where_they_came_in_and_wear_the_new_art(manor):
    packed = save_after("left left left left")
    edit("game.toml", "face sky", "ghost sky")
    edit("game.toml", "wall slate", "brick red")
    play = recover(packed)
    assert (hero(play).cell, hero(play, Look).shape, play.world.count("key")) == ((3, 1), "ghost", 1)
    assert play.at_level_start().world.digest() == play.world.digest()
    for move in ("left", "right", "right"):
        play.step(move)
    assert (play.number, play.world.get(play.world.every("wall")[0], Look).shape) == (1, "brick")


def test_the_players_outlast_their_kind(manor):
    packed = save_after("left left left left")
    edit("game.toml", "hero", "heroine")
    assert list(recover(packed).journey.remembered) == [1]


def test_in_a_redrawn_level_the_players_stand_at_its_own_start(manor):
    packed = save_after("left left left")
    edit("levels/2-cellar.txt", "#k D#", "#@kD#")
    assert hero(recover(packed)).cell == (1, 1)


def test_a_remembered_level_is_forgotten_only_if_it_has_been_redrawn(manor):
    packed = save_after("left left left")
    assert list(recover(packed).journey.remembered) == [1]
    edit("levels/1-hall.txt", "#D @ ", "#Dk@ ")
    assert list(recover(packed).journey.remembered) == []


def test_a_remembered_level_drops_effects_that_were_waiting(manor):
    edit("game.toml", "rules = [", 'rules = [{ action = "down", do = ["wait 50", "score +1"] },')
    play = Playthrough("./g")
    for move in ("down", "left", "left", "left"):
        play.step(move)
    assert play.journey.remembered[1].resources[RuleMemory].postponed
    recovered = recover(SaveWriter(play.game, play.levels).write(play))
    assert not recovered.journey.remembered[1].resources[RuleMemory].postponed


def test_what_was_carried_outlasts_snapshots_that_cannot_be_read(manor):
    edit("game.toml", "[kinds]", "components = { purse = { coins = 0 } }\n[kinds]")
    edit("game.toml", "player = true", "player = true, purse = {}")
    packed = save_after("left left left left right right right")
    edit("game.toml", "purse", "wallet")
    play = recover(packed)
    assert (play.number, play.world.variables["keys"], play.world.count("hero")) == (1, 1, 1)


def test_the_players_stand_where_they_came_in_though_the_level_has_a_start_of_its_own(manor):
    play = recover(save_after("left left left right right"))
    assert (play.number, hero(play).cell, play.journey.arrival.with_players) == (1, (1, 1), True)


def test_a_remembered_level_outlasts_the_kind_of_something_in_it(manor):
    rule, kind = '{ who = "hero", action = "down", do = "spawn mouse" },', "mouse = {}"
    edit("game.toml", "rules = [", f"rules = [{rule}")
    edit("game.toml", "[kinds]", f"[kinds]\n{kind}")
    packed = save_after("down left left left")
    edit("game.toml", rule, "")
    edit("game.toml", kind, "")
    assert list(recover(packed).journey.remembered) == [1]
