import random
from pathlib import Path

import pytest

from ecs_games import Look, Phase, Playthrough, Position, component, system
from ecs_games.components.description import describe
from ecs_games.play.decisions import options_in
from ecs_games.play.summary import summary
from ecs_games.rules.rulebook import RuleMemory

EXAMPLES = Path(__file__).parents[3] / "examples"
COUNT = {"who": "hero", "moves": True, "do": "moves +1"}


def key_after(play, actions):
    future = play.clone()
    for action in actions.split():
        future.step(action)
    return future.position_key()


def comes_back(play, actions="right left"):
    return key_after(play, "left") == key_after(play, f"left {actions}")


def test_the_tick_and_a_count_of_moves_are_left_out(puzzle):
    play = puzzle("@../...", COUNT, {"when": "moves > 1", "do": "say '{moves}'"}, variables={"moves": 0})
    assert comes_back(play, "right down left up")
    assert key_after(play, "right") != play.position_key()


@pytest.mark.parametrize(
    "more",
    [
        {"lose": "moves > 9"},
        {"rules": [{"when": "moves > 9", "do": "lives -1"}]},
        {"rules": [{"action": "up", "do": "score = moves"}], "win": "score > 9"},
    ],
)
def test_a_counter_that_decides_something_is_kept(puzzle, more):
    settings = {name: value for name, value in more.items() if name != "rules"}
    assert not comes_back(puzzle("@..", COUNT, *more.get("rules", ()), variables={"moves": 0}, **settings))


def test_a_counter_that_only_the_score_reads_is_kept(puzzle):
    assert not comes_back(puzzle("@..", COUNT, {"action": "up", "do": "score +moves"}, variables={"moves": 0}))


def test_so_is_one_that_only_a_later_level_reads(write):
    game = 'clock = "turn"\nlevels = "*.txt"\nlegend = { "@" = "hero", "." = [] }\nkinds.hero.player = true\n'
    game += 'variables.moves = 0\nkeep = ["moves"]\nrules = [{ who = "hero", moves = true, do = "moves +1" }]'
    write("game/1.txt", "@..\n"), write("game/2.txt", '+++\nlose = "moves > 9"\n+++\n@..\n')
    assert not comes_back(Playthrough(write("game/game.toml", game).parent))


def test_facing_counts_only_where_a_rule_asks_about_it(puzzle):
    assert comes_back(puzzle("@../..."), "down up")
    assert not comes_back(
        puzzle("@../...", {"who": "hero", "bumps": "wall", "do": "remove key at behind"}), "down up"
    )


def test_a_timer_counts_by_its_phase(puzzle):
    play = puzzle("@..", {"every": 3, "do": "remove key"})
    assert (comes_back(play), comes_back(play, "right left left")) == (False, True)


def test_so_does_the_age_of_what_a_rule_waits_for(puzzle):
    play = puzzle("@#", {"action": "up", "do": "spawn key at hero"}, {"who": "key", "after": 4, "do": "lose"})
    for _ in range(5):
        play.step("left")
    assert key_after(play, "up left") != key_after(play, "left up") == key_after(play, "left left up")


def test_the_key_knows_of_all_that_the_rules_remember():
    assert describe(RuleMemory).names == (
        *("clock", "postponed", "holding", "spent", "may_win", "births", "next_entity", "delays"),
    )


def test_two_crates_may_change_places():
    play = Playthrough("sokoban", first=2)
    before, world = play.position_key(), play.world
    first, second = (world.get(each, world.component_types["position"]) for each in world.every("crate")[:2])
    cells = first.cell, second.cell
    first.cell = 0, 0
    assert play.position_key() != before
    second.cell, first.cell = cells
    assert play.position_key() == before


def test_two_movers_may_not_change_places_since_the_older_wins_a_cell(puzzle):
    play = puzzle("m.m/#@#")
    before, world = play.position_key(), play.world
    first, second = (world.get(each, Position) for each in world.every("imp"))
    first.cell, second.cell = second.cell, first.cell
    assert play.position_key() != before


@system(Phase.RULES)
def count(world):
    world.variables["score"] += 1


@system(Phase.RENDER)
def blink(world, canvas):
    pass


@pytest.mark.parametrize(
    ("part", "ignores", "is_same"),
    [
        (blink, {}, True),
        (count, {}, False),
        (count, {"tick": True}, False),
        (count, {"variables": ["score"]}, False),
        (count, {"tick": True, "variables": ["score"]}, True),
    ],
)
def test_with_python_that_plays_only_what_is_declared_is_left_out(puzzle, part, ignores, is_same):
    play = puzzle("@..", parts=[part], search_ignores=ignores)
    assert comes_back(play, "right left left") == is_same


@pytest.mark.parametrize(("ignores", "keys"), [({}, 3), ({"ids": True}, 2), ({"components": ["look"]}, 2)])
def test_looks_and_ids_count_unless_they_are_declared(puzzle, ignores, keys):
    play = puzzle("@..", parts=[count], search_ignores=ignores)
    found, world = {play.position_key()}, play.world
    world.despawn(world.place("key", 1, 0))
    found.add(play.position_key())
    world.add(world.every("hero")[0], Look("star"))
    assert len({*found, play.position_key()}) == keys


def test_a_system_that_a_program_adds_counts_as_python(puzzle):
    play = puzzle("@..")
    assert comes_back(play)
    play.world.schedule.add(count)
    assert not comes_back(play)


@pytest.mark.parametrize("name", ["pacman", "tetris", "snake", "breakout", "dungeon"])
@pytest.mark.slow_except("tetris", "snake")
def test_no_built_in_system_goes_by_the_tick(name):
    plays, dice = [Playthrough(name), Playthrough(name)], random.Random(1)
    plays[1].world.tick += 1001
    plays[1].world.schedule.frozen_until += 1001
    for action in dice.choices(plays[0].actions, k=100):
        for play in plays:
            play.step(action)
    early, late = (summary(play) | {"tick": 0, "digest": "", "dice": play.world.random} for play in plays)
    assert early == late


@component
class Diary:
    pages: list = None


@system(Phase.RULES, needs=Diary)
def keep_diary(world):
    for _, diary in world.query(Diary):
        diary.pages = [*(diary.pages or ()), "a day"]


def test_a_field_that_python_writes_is_noticed(puzzle):
    play = puzzle(
        "@..",
        kinds={"key": {}, "hero": {"diary": True}},
        parts=[Diary, keep_diary],
        search_ignores={"tick": True},
    )
    assert not comes_back(play)


@pytest.mark.parametrize("game", ["sokoban", "2048", "four", "dungeon", "bombs", "fifteen", "lights_out"])
@pytest.mark.slow_except("sokoban", "bombs", "2048")
def test_a_key_that_is_kept_up_to_date_equals_a_fresh_one_and_settles_what_follows(game):
    play, dice, moments, results = (
        Playthrough(EXAMPLES / game if (EXAMPLES / game).is_dir() else game),
        random.Random(1),
        [],
        {},
    )
    for _ in range(40):
        moments.append(play.snapshot())
        key, action = play.position_key(), dice.choice(options_in(play)[:5])
        play.step(action)
        assert results.setdefault((key, action), play.position_key()) == play.clone().position_key()
        if dice.random() < 0.2 or play.world.status != "playing":
            play.restore(dice.choice(moments))
