import importlib
import sys
from pathlib import Path

import esper
import pytest

from ecs_games import Playthrough, load_game

HEAD = "import esper\nfrom ecs_games import *\n"
PAY = '@system()\ndef pay(world):\n    world.variables["score"] += 1\n'
GAME = 'game = Game("g", size=[2, 2])\n'
COUNT = """
@component
class Tally:
    n: int = 0
class Count(esper.Processor):
    def __init__(self, by{default}):
        self.by = by
    def process(self, dt):
        for _, tally in esper.get_component(Tally):
            tally.n += self.by
@system(Phase.START)
def begin(world):
    esper.create_entity(Tally())
"""


@pytest.fixture(autouse=True)
def default_context():
    """Calls at the top level of a file act on whichever context is current."""
    esper.switch_world("discovery")
    yield
    esper.switch_world("default")
    esper.delete_world("discovery")


@pytest.fixture(params=["folder", "file"])
def game_of(request, write):
    def game_of(python):
        if request.param == "file":
            return load_game(write("g/game.py", HEAD + python + GAME).parent)
        write("g/parts.py", HEAD + python)
        return load_game(write("g/game.toml", "size = [2, 2]"))

    return game_of


def after_three_ticks(game):
    play = Playthrough(game)
    for _ in range(3):
        play.step()
    return play


def warnings_of(game):
    return [each.message for each in game.examine_all()[1]]


def test_a_system_is_found_in_a_folder_and_in_a_file_alike(game_of):
    game = game_of(PAY)
    assert (after_three_ticks(game).score, warnings_of(game)) == (3, [])


@pytest.mark.parametrize("default", ["", "=100"])
@pytest.mark.parametrize(
    "adding",
    [
        "    esper.add_processor(Count(2))\n",
        "esper.add_processor(Count(2), 1)\n",
        "count = Count(2)\n",
    ],
)
def test_a_processor_runs_once_a_tick_however_it_is_added(game_of, default, adding):
    game = game_of(COUNT.format(default=default) + adding)
    world = after_three_ticks(game).world
    assert [tally.n for _, tally in world.query(world.component_types["tally"])] == [6]
    assert warnings_of(game) == []


def test_a_processor_that_is_never_made_is_named(game_of):
    [warning] = warnings_of(game_of(COUNT.format(default="")))
    assert "Count needs arguments" in warning


def test_entities_made_at_import_are_named(game_of):
    [warning] = warnings_of(game_of("class Seed: ...\nesper.create_entity(Seed())\n"))
    assert "Phase.START" in warning


def test_a_system_that_is_also_listed_runs_once(write):
    game = load_game(write("g.py", HEAD + PAY + GAME.replace("size", "parts=[pay], size")))
    assert after_three_ticks(game).score == 3


def test_a_file_that_is_imported_whole_counts_and_another_beside_it_does_not(write):
    write("wanted.py", HEAD + PAY)
    write("other.py", HEAD + PAY.replace("1", "100"))
    assert after_three_ticks(load_game(write("g.py", HEAD + "import wanted\n" + GAME))).score == 3


@pytest.mark.parametrize("source", [GAME + PAY, PAY + f"def make():\n    return {GAME[7:]}game = make()\n"])
def test_a_system_that_is_not_in_the_game_is_named(write, source):
    [warning] = warnings_of(load_game(write("g.py", HEAD + source)))
    assert "pay is not in the game" in warning


@pytest.mark.parametrize("imported_first", [True, False])
def test_a_game_by_path_has_the_classes_of_its_module(write, monkeypatch, imported_first):
    path = write("purses.py", HEAD + "@component\nclass Purse: ...\n" + GAME)
    monkeypatch.syspath_prepend(Path.cwd())
    importlib.import_module("purses") if imported_first else load_game(path)
    purse = importlib.import_module("purses").Purse
    found = [load_game(path).blueprint().component_types["purse"] for _ in range(2)]
    del sys.modules["purses"]
    assert found == [purse, purse]


def test_loading_again_reads_the_levels_and_any_changed_python(write):
    source = HEAD + 'game = Game("g", levels="1.txt", legend={"#": [Collider()]}, lives=2)\n'
    seen = []
    for level, lives in (("#", "2"), ("##", "2"), ("##", "3")):
        write("1.txt", level)
        world = load_game(write("g.py", source.replace("2", lives))).world()
        seen.append((world.board.width, world.variables["lives"]))
    assert seen == [(1, 2), (2, 2), (2, 3)]


def test_a_stray_file_with_a_shipped_games_name_is_not_run(write):
    write("snake/snake.py", "raise SystemExit")
    assert load_game("snake").shipped
