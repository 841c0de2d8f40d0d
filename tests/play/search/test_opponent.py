import json
from pathlib import Path

import pytest

from ecs_games import GameError, Playthrough, solve
from ecs_games.play.search.opponent import Thinker, is_opponents_turn, opponent_commands

NIM = {
    "keys": {"one": "1", "two": "2"},
    "opponent": {"when": "turn", "value": "0 if sticks else 1 - 2 * turn", "depth": 8},
}
TAKING = [
    *(
        {"action": name, "do": [f"sticks = max(sticks - {n}, 0)", "turn = 1 - turn"]}
        for name, n in (("one", 1), ("two", 2))
    ),
    {"when": "sticks == 0 and turn == 0", "do": "lose"},
    {"when": "sticks == 0 and turn == 1", "do": "win"},
]


@pytest.fixture
def nim(puzzle):
    """Take one stick or two. Whoever takes the last wins."""
    return lambda sticks, turn, **more: puzzle(
        "#", *TAKING, **NIM | {"variables": {"sticks": sticks, "turn": turn}} | more
    )


def four(columns, mode=3):
    play = Playthrough("four", first=mode)
    for x in columns:
        play.step(f"@{x},0")
    return play


@pytest.mark.parametrize("sticks", [1, 2, 4, 5, 7, 8])
def test_it_plays_any_game_perfectly_as_far_as_it_sees(nim, sticks):
    play = nim(sticks, turn=1)
    play.step(*opponent_commands(play))
    assert play.world.variables["sticks"] % 3 == 0


@pytest.mark.parametrize(("sticks", "result"), [(6, "unsolvable"), (7, "solved")])
def test_the_solver_plays_against_it(nim, sticks, result):
    assert solve(nim(sticks, turn=0)).result == result


def test_one_with_no_move_says_so(nim):
    with pytest.raises(GameError, match="none of its moves changes anything"):
        opponent_commands(nim(3, turn=1, opponent=NIM["opponent"] | {"clicks": "wall"}))


@pytest.mark.parametrize(("columns", "move"), [("03030", "@0,0"), ("0606160", "@6,0")])
def test_in_four_it_blocks_a_line_and_prefers_to_win(columns, move):
    assert opponent_commands(four(columns)) == (move,)


def test_the_first_mode_of_four_is_for_two_people():
    assert (is_opponents_turn(four("3", mode=1)), is_opponents_turn(four("3", mode=2))) == (False, True)


def test_thinking_in_slices_comes_to_the_same_move():
    play, thinker, slices = four("3"), Thinker(), 0
    while (move := thinker.move(play, 0)) is None:
        slices += 1
    assert ((move,), slices > 7) == (opponent_commands(play), True)


@pytest.mark.parametrize("mode", ["2", "3"])
@pytest.mark.slow_except("2")
def test_it_answers_a_script_and_its_moves_are_in_the_replay(cli, tmp_path, mode):
    script, file = " ".join(f"{2 * turn}:@{x},0" for turn, x in enumerate("06060615151")), tmp_path / "run.json"
    state = json.loads(
        cli("run", "four", "--index", mode, "--input", script, "--json", "--record", file).stdout
    )
    assert (state["status"], state["words"]) == ("lost", "THE COMPUTER WINS")
    assert json.loads(cli("replay", file, "--json").stdout)["digest"] == state["digest"]


def test_a_slip_in_its_value_is_told_with_its_line(cli, write):
    game = write("game.toml", 'clock = "turn"\nsize = [2, 2]\nopponent = { when = "1", value = "scor" }')
    assert f"{Path(game).name}:3:" in (output := cli("check", game).output)
    assert 'did you mean "score"' in output
