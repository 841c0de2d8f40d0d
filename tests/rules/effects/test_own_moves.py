import pytest

from ecs_games import RIGHT, Game, Playthrough, Position, board, effect


@effect
def dash(firing):
    firing.world.get(firing.entity, Position).x += 1


@effect
def stride(firing):
    board.step(firing.world, firing.entity, RIGHT)


@pytest.mark.parametrize("verb", ["dash", "stride"])
def test_what_a_games_own_effect_moves_touches_things_in_that_turn(verb):
    game = Game(
        "dash",
        levels="@$ \n",
        clock="turn",
        legend={"@": "hero", "$": "coin"},
        kinds={"hero": {"player": True}, "coin": {}},
        keys={"fire": "space"},
        parts=[dash, stride],
        rules=[
            {"who": "hero", "action": "fire", "do": verb},
            {"who": "hero", "touches": "coin", "do": "score +1"},
        ],
    )
    play = Playthrough(game)
    play.step("fire")
    assert play.score == 1
    play.step("right")
    assert play.score == 1
