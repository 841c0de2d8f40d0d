import subprocess
import sys

import pytest

from ecs_games import LoadError
from ecs_games.shell.watched_game import WatchedGame

CAVE = """
levels = "*.txt"
size = [3, 1]
check.at_least_one = "coin"
tuning.prize = "coin"
legend = { "." = "rock" }
kinds = { coin = {}, rock = {} }
rules = [{ event = "start", match = "empty", pick = "one", into = "$prize" }]
"""
SOUND, FLAWED = "+++\ntitle = 'Sound'\n+++\n", "+++\ntuning.prize = 'rock'\n+++\n"


def cave(write, first, second):
    write("cave/1.txt", first), write("cave/2.txt", second), write("cave/game.toml", CAVE)
    return "cave"


def test_a_later_board_is_not_built_to_open_a_game_but_is_by_check_and_after_a_save(write, cli):
    watched = WatchedGame(cave(write, SOUND, FLAWED))
    assert (len(watched.levels), watched.problems) == (2, [])
    assert cli("check", "cave").exit_code == 1
    write("cave/2.txt", FLAWED + "\n")
    assert [watched.reload_if_saved(1) for _ in range(2)] == [False, False]
    assert "coin" in watched.problems[0].message


@pytest.mark.parametrize(("first", "second"), [(FLAWED, SOUND), (SOUND, FLAWED + ".\n")])
def test_the_first_board_and_any_with_a_picture_are_checked_at_once(write, first, second):
    with pytest.raises(LoadError, match="coin"):
        WatchedGame(cave(write, first, second))


def test_the_board_that_is_asked_for_is_checked_at_once(write):
    with pytest.raises(LoadError, match="coin"):
        WatchedGame(cave(write, SOUND, FLAWED), index=2)


def test_opening_a_game_imports_no_slow_library_that_it_does_not_need():
    program = "import sys, ecs_games.cli.interactive as it; it.WatchedGame('pacman'); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"charset_normalizer", "importlib.metadata", "rich", "numpy", "PIL"}.isdisjoint(imported)
