import esper
import pytest

from ecs_games import Game, Player, Playthrough, bot
from ecs_games.components import Forager


def yielding(world):
    if esper.get_component(Player):
        yield "right"


@pytest.mark.parametrize("function", [lambda world: ["right"], lambda world: "right", yielding])
def test_a_games_own_bot_plays_by_commands(function):
    play = Playthrough(Game("g", extends="sokoban", levels="#@$ .#\n", parts=[bot(Player)(function)]))
    for _ in range(2):
        play.step(*play.bot_commands())
    assert (play.has_bot, play.world.status, play.inputs) == (True, "won", [(0, ("right",)), (1, ("right",))])


@pytest.mark.parametrize(("given", "commands"), [(None, []), (["+up", "@1,2"], ["+up", "@1,2"])])
def test_it_plays_in_place_of_a_built_in_one_for_the_same_component(given, commands):
    play = Playthrough(Game("g", extends="pacman", parts=[bot(Forager)(lambda world: given)]))
    assert play.bot_commands() == commands
