import copy
import pickle
import subprocess
import sys

import pytest

from ecs_games import Game, Look, Playthrough, load_game

PARTS = """
import esper
from ecs_games import *

@component
class Purse:
    coins: int = 1

class Pay(esper.Processor):
    def process(self):
        for _, purse in esper.get_component(Purse):
            purse.coins += 1
"""
SCRIPT = """
kinds = {"hero": [Purse(4)], "gem": {"shiny": True}}
levels = "+++\\nlives = 7\\n+++\\n@*\\n"
game = Game("g", levels=levels, legend={"@": "hero", "*": "gem"}, kinds=kinds, tags=["shiny"], parts=[Pay()])
"""
GAME = """
levels = "+++\\nlives = 7\\n+++\\n@*\\n"
tags = ["shiny"]
legend = { "@" = "hero", "*" = "gem" }
kinds = { hero.purse = 4, gem.shiny = true }
"""
ELSEWHERE = """
import pickle, sys
from ecs_games import Playthrough
level, game = pickle.load(sys.stdin.buffer)
play = Playthrough(game, [level])
play.step()
print(play.world.digest(), play.world.variables["lives"])
"""


def digest(game, levels=None):
    play = Playthrough(game, levels)
    play.step()
    return play.world.digest()


@pytest.mark.slow_except("folder")
@pytest.mark.parametrize("name", ["folder", "script/dash.py"])
def test_a_game_and_its_level_can_be_sent_to_a_new_process(write, name):
    write("folder/parts.py", PARTS)
    write("folder/game.toml", GAME)
    write("script/dash.py", PARTS + SCRIPT)
    game = pickle.loads(pickle.dumps(load_game(name)))
    sent = pickle.dumps((game.levels[0], game))
    done = subprocess.run([sys.executable, "-c", ELSEWHERE], input=sent, capture_output=True, check=False)
    assert done.stdout.decode().split() == [digest(game), "7"], done.stderr


@pytest.mark.slow_except("sokoban")
@pytest.mark.parametrize("name", ["pacman", "life", "sokoban"])
def test_a_shipped_game_plays_the_same_after_pickling(name):
    game = load_game(name)
    twin, levels = pickle.loads(pickle.dumps((game, game.levels[-1:])))
    assert (twin.fingerprint, digest(twin, levels)) == (game.fingerprint, digest(game, game.levels[-1:]))


def test_a_deep_copy_is_the_game_or_level_itself():
    game = load_game("snake")
    assert copy.deepcopy(game) is game
    assert copy.deepcopy(game.levels[0]) is game.levels[0]


def test_a_tag_is_pickled_by_its_name():
    tag = Game("g", tags=["shiny"], kinds={"a": [Look()]}).blueprint().component_types["shiny"]
    assert type(pickle.loads(pickle.dumps(tag()))) is tag
