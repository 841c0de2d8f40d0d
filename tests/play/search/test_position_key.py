import random
from pathlib import Path

import pytest

from ecs_games import Phase, Playthrough, Position, component, system
from ecs_games.play.decisions import options_in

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


@pytest.mark.parametrize(("lose", "is_same"), [("no hero", True), ("hero.steps > 9", False)])
def test_so_it_is_with_a_field(puzzle, lose, is_same):
    rule, kinds = {"who": "hero", "moves": True, "do": "self.steps +1"}, {"hero": {"legs": True}}
    assert comes_back(puzzle("@..", rule, kinds=kinds, components={"legs": {"steps": 0}}, lose=lose)) == is_same


def test_facing_counts_only_where_a_rule_asks_about_it(puzzle):
    assert comes_back(puzzle("@../..."), "down up")
    assert not comes_back(
        puzzle("@../...", {"who": "hero", "bumps": "wall", "do": "remove key at behind"}), "down up"
    )


def test_a_timer_counts_by_its_phase(puzzle):
    play = puzzle("@..", {"every": 3, "do": "remove key"})
    assert (comes_back(play), comes_back(play, "right left left")) == (False, True)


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


PYTHON = """
from ecs_games import Phase, system

@system(Phase.RULES)
def count(world):
    world.variables["score"] += 1
    {}

@system(Phase.RENDER)
def blink(world, canvas):
    print(world.tick, world.variables["score"])
"""


@pytest.mark.parametrize(
    ("line", "is_same"),
    [
        ("pass", True),
        ("world.variables['lives'] = 1 + world.variables['score'] // 99", False),
        ("assert world.variables.get('sco' + 're')", False),
        ("assert world.tick < 99", False),
    ],
)
def test_a_games_python_is_read_too(write, line, is_same):
    write("game/systems.py", PYTHON.format(line))
    game = 'clock = "turn"\nlevels = "@ \\n  "\nlegend."@" = "hero"\nkinds.hero.player = true\nsize = [3, 1]'
    assert comes_back(Playthrough(write("game/game.toml", game.replace("\\n  ", "\\n")).parent)) == is_same


@component
class Diary:
    pages: list = None


@system(Phase.RULES, needs=Diary)
def keep_diary(world):
    for _, diary in world.query(Diary):
        diary.pages = [*(diary.pages or ()), "a day"]


def test_a_field_that_python_writes_is_noticed(puzzle):
    play = puzzle("@..", kinds={"key": {}, "hero": {"diary": True}}, parts=[Diary, keep_diary])
    assert not comes_back(play)


@pytest.mark.parametrize("game", ["sokoban", "2048", "four", "dungeon", "bombs", "fifteen", "lights_out"])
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
