"""What a rule that changes `level` does."""

import pytest

from ecs_games import Game, Playthrough


def after(effect, levels=3, **settings):
    rules = [{"action": "up", "do": ["score +5", effect]}]
    pictures = ["@" + " " * number + "#\n" for number in range(levels)]
    kinds = {"hero": {"player": True}, "wall": {}}
    game = Game(
        "climb", levels=pictures, legend={"@": "hero", "#": "wall"}, kinds=kinds, rules=rules, **settings
    )
    play = Playthrough(game)
    play.step("up")
    play.step()
    return play.world.board.width - 1, play.world.variables["level"], play.score, play.status


@pytest.mark.parametrize(("effect", "number"), [("level +1", 2), ("level = 3", 3), ("level -1", 1)])
def test_it_goes_to_that_level(effect, number):
    assert after(effect) == (number, number, 5, "playing")


def test_past_the_last_the_game_is_won_or_loops():
    assert after("level +3")[-1] == "won"
    assert after("level +4", after_win="loop") == (2, 5, 5, "playing")


@pytest.mark.parametrize("settings", [{"levels": 1}, {"after_win": "stop"}])
def test_where_levels_are_not_played_in_turn_it_is_a_plain_variable(settings):
    assert after("level +1", **settings) == (1, 2, 5, "playing")
