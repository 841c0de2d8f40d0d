import json

import pytest

GAME = """\
from ecs_games import *; from ecs_games.components import Pushable
@component
class Door: needs: int = 1
{}
game = Game("g", levels="@D$\\n", keys={{"bomb": "space"}},
    legend={{"@": [Player()], "D": [Collider(), Door()], "$": [Pushable()]}})
"""
BUMP = "write world.bumps(Player, Door), unless the game removes its Collider"
SYSTEM = "@system()\ndef act(world):\n    "
AT_DOOR = SYSTEM + "for hero, door in world.bumps(Player, Door): "


@pytest.fixture
def warnings(write, cli):
    def warnings(python):
        [result] = json.loads(cli("check", write("g/game.py", GAME.format(python)), "--json").stdout)
        assert result["ok"]
        return [f"{each['line']}: {each['message']}" for each in result["problems"]]

    return warnings


@pytest.mark.parametrize(
    ("python", "start", "end"),
    [
        ("def burn(world: World): ...", "4: nothing runs burn", "write @system above it"),
        (SYSTEM + '"bmob" in world.controls.pressed', '6: no action "bmob"', 'did you mean "bomb"?'),
        (SYSTEM + '"jump" in world.controls.held', '6: no action "jump"', "give it a key in the game's keys"),
        (SYSTEM + "world.touches(Player, Door)", "6: Door is solid", BUMP),
        (SYSTEM + "world.touches(Door, Player)", "6: Door is solid", BUMP),
        (SYSTEM + "world.touches(Player, Door); world.count(Collider)", "6: Door is solid", BUMP),
        (SYSTEM + "1 / 0", "6: this fails as the game begins: ZeroDivisionError", "system act, at tick 0)"),
        (AT_DOOR + 'world.variables["keys"] += 1', "6: this fails if Player bumps Door", "at tick 1)"),
        (AT_DOOR + "world.score = 1", "4: this fails if Player bumps Door", "at tick 1)"),
        (
            SYSTEM + 'for _ in world.touches((Pushable, "edge"), Player): effects.sound(world, "coin")',
            "6: this fails if Pushable or edge touches Player as the game begins: ValueError: no sound",
            "at tick 1)",
        ),
    ],
)
def test_a_system_that_cannot_work_draws_a_warning(warnings, python, start, end):
    [said] = warnings(python)
    assert said.startswith(start) and said.endswith(end)


@pytest.mark.parametrize(
    "python",
    [
        "def burn(world): ...\n" + SYSTEM + "burn(world)",
        "def doors(world): return world.count(Door)",
        SYSTEM + 'print("bomb" in world.controls.pressed)',
        AT_DOOR + "world.get(hero, Player), world.get(door, Door)",
        AT_DOOR + "input()",
        AT_DOOR + "raise SystemExit",
        SYSTEM + "for _, other in world.touches(Player): world.get(other, Pushable)",
        SYSTEM + "for _ in world.bumps(Player, Player): 1 / 0",
        # Each contact is tried in a world of its own.
        AT_DOOR + "world.despawn(door)\n    for _ in world.touches(Player, Pushable): world.every(Door)[0]",
        SYSTEM + "world.bumps(Player, Door); world.touches(Player)",
        SYSTEM + "world.touches(Player, Door); world.remove(2, Collider)",
    ],
)
def test_one_that_can_draws_none(warnings, python):
    assert warnings(python) == []


def test_a_turn_may_count_on_its_input(write, cli):
    game = GAME.format(SYSTEM + "world.controls.pressed[0]").replace('"g",', '"g", clock="turn",')
    assert cli("check", write("g/game.py", game)).stderr == ""


@pytest.mark.parametrize("command", ["check", "run"])
def test_two_systems_with_one_name_draw_a_warning_with_both_lines(write, cli, command):
    said = cli(command, write("g/game.py", GAME.format(f"{SYSTEM}pass\n{SYSTEM}pass"))).stderr
    assert "game.py:8:1: warning: the system act is defined both here and at " in said
    assert "game.py:5:1, and this replaces that" in said


@pytest.mark.parametrize(("key", "value", "line"), [('"D"', "[]", 6), ('"bomb"', '"b"', 5)])
def test_a_key_that_is_in_a_dict_twice_draws_a_warning(write, cli, key, value, line):
    said = cli("check", write("g/game.py", GAME.format("").replace(key, f"{key}: {value},\n{key}"))).stderr
    assert f"game.py:{line + 1}:1: warning: {key} is also on line {line}," in said
