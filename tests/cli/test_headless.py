import pytest

GAME = """\
from ecs_games import *
@system({})
def own(world):
    {}
game = Game("g", levels="@ \\n", legend={{"@": [Look("face"){}]}})
"""
NO_PLAYER = GAME.format("", "pass", "")


@pytest.mark.parametrize(
    ("game", "options", "is_warned"),
    [
        (NO_PLAYER, ["--moves", "r"], True),
        (NO_PLAYER, ["--input", "0:+right"], True),
        (NO_PLAYER, ["--input", "0:@0,0"], False),
        (NO_PLAYER, [], False),
        (GAME.format("", "pass", ", Player()"), ["--moves", "r"], False),
        (GAME.format("", '"right" in world.controls.pressed', ""), ["--moves", "r"], False),
        (GAME.format("Phase.START", "world.spawn(Position(1, 0), Player())", ""), ["--moves", "r"], False),
    ],
    ids=["moves", "script", "click", "no input", "player", "own input", "spawned player"],
)
def test_moves_with_nobody_to_make_them_draw_a_warning(write, cli, game, options, is_warned):
    done = cli("run", write("g/game.py", game), "--ticks", 2, *options)
    assert (done.exit_code, "nobody to move" in done.stderr) == (0, is_warned)
