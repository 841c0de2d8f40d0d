import json

import pytest

GAME = """\
from ecs_games import *
@component
class Door: ...
{}
game = Game("g", levels="@D\\n", keys={{"bomb": "space"}},
    legend={{"@": [Player()], "D": [Collider(), Door()]}})
"""
BUMP = "write world.bumps(Player, Door), unless the game removes its Collider"
SYSTEM = "@system()\ndef act(world):\n    "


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
        SYSTEM + 'print("bomb" in world.controls.pressed); 1 / 0',
        SYSTEM + "world.bumps(Player, Door); world.touches(Player)",
        SYSTEM + "world.touches(Player, Door); world.remove(2, Collider)",
    ],
)
def test_one_that_can_draws_none(warnings, python):
    assert warnings(python) == []
