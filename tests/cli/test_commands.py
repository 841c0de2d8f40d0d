import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from ecs_games import Game
from ecs_games.cli import interactive, launch
from ecs_games.loading.finding import shipped_games

MAZE = "#####\n#P.G#\n#####\n"


def command(*arguments, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"} | variables
    program = [sys.executable, "-m", "ecs_games", *arguments]
    return subprocess.run(program, capture_output=True, stdin=subprocess.DEVNULL, env=environment, check=False)


def test_list(cli):
    assert [line.split()[0] for line in cli("list").output.splitlines()] == list(shipped_games())


def test_run_prints_the_state_as_json(cli, write):
    level = write("l.txt", "#######\n#oo> *#\n#######")
    state = json.loads(cli("run", "snake", "--level", level, "--ticks", 9, "--json").stdout)
    assert len(state.pop("digest")) == 16
    assert state == {
        **{"game": "snake", "tick": 9, "status": "playing", "score": 0, "lives": 1, "level": 1},
        "variables": {"score": 0, "lives": 1, "level": 1},
        "counts": {"wall": 16, "segment": 2, "head": 1, "food": 1},
        "actors": [{"kind": "head", "x": 4, "y": 1}],
        "entities": [],
        "words": "",
        "board": ["#######", "# oo>*#", "#######"],
    }


def test_a_lost_game_stops_early_and_is_a_success_and_is_not_ranked(cli):
    result = cli("run", "snake", "--ticks", 99999)
    assert (result.exit_code, "lost at tick" in result.output, Path("home").exists()) == (0, True, False)


def test_check_prints_json_even_when_it_fails(cli, write):
    result = cli(
        "check",
        write("good.txt", MAZE),
        write("bad.txt", MAZE.replace(".", "Q.")),
        "--game",
        "pacman",
        "--json",
    )
    good, bad = json.loads(result.stdout)
    assert (result.exit_code, good["ok"], good["levels"][0]["counts"]["wall"], bad["ok"]) == (
        1,
        True,
        12,
        False,
    )
    assert [bad["problems"][0][key] for key in ("line", "column", "severity")] == [2, 3, "error"]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("run pacmn", 1, 'did you mean "pacman"'),
        ("run pacman --level none.txt", 1, "no such file"),
        ("run sokoban --index 11", 1, "there are 10"),
        ("run snake --png no/where.png", 1, "cannot be written"),
        ("run snake --input 0:lefft", 2, 'did you mean "left"'),
        ("run snake --input left", 2, "TICK:ACTION"),
        ("run sokoban --moves 2(rx)", 2, "not a move"),
        ("run sokoban --moves 999999999r", 2, "use fewer"),
        ("run sokoban --index 0", 2, "1 or more"),
        ("run snake --ticks 99999999999999999999", 2, "too large"),
        ("run snake --agent a.py --time-limit 0", 2, "seconds above 0"),
        ("run snake --agent a.py --time-limit nan", 2, "seconds above 0"),
        ("run pacman my.txt", 2, "write --level my.txt"),
        ("play pacman my.txt", 2, "write --level my.txt"),
        ("test mine", 2, "run by pytest"),
        ("check pacman snake --level my.txt", 2, "name one game"),
        ("run sokoban --bot", 2, "has no bot"),
        ("run snake --bot --moves r", 2, "only one of"),
        ("edit x.rle --game life", 1, "draw a pattern in the game itself"),
        ("new x --from pacmn", 1, 'did you mean "pacman"'),
    ],
)
def test_exit_status_and_message(cli, line, status, words):
    result = cli(*line.split())
    assert (result.exit_code, words in result.stderr) == (status, True), result.stderr


@pytest.mark.parametrize(
    ("line", "expected"),
    [("--terminal play snake", True), ("play snake --terminal", True), ("play snake", False)],
)
def test_terminal_counts_on_either_side_of_the_command(cli, monkeypatch, line, expected):
    asked = []
    monkeypatch.setattr(interactive, "show", lambda first_page, title, in_terminal: asked.append(in_terminal))
    cli(*line.split())
    assert asked == [expected]


def test_check_takes_a_level_as_play_does(cli, write):
    assert cli("check", "pacman", "--level", write("my.txt", MAZE)).stdout == "my.txt: ok, 1 level for pacman\n"


def test_check_goes_on_after_a_games_python_raises(cli, write):
    write("bad/game.toml", 'extends = "snake"')
    write("bad/parts.py", "from ecs_games import Phase, system\n@system(Phase.START)\ndef boom(world): 1 / 0\n")
    bad, good = json.loads(cli("check", "bad", "snake", "--json").stdout)
    [problem] = bad["problems"]
    assert (Path(problem["file"]).name, problem["line"], problem["code"]) == ("parts.py", 3, "python-error")
    assert (bad["ok"], good["ok"], "ZeroDivisionError" in problem["message"]) == (False, True, True)


@pytest.mark.slow
def test_pictures_need_no_display():
    assert command("run", "snake", "--ticks", "30", "--png", "a.png", "--gif", "a.gif").returncode == 0
    with Image.open("a.png") as still, Image.open("a.gif") as film:
        assert (len(still.getcolors(10**6)) > 50, film.n_frames > 5, film.info["loop"]) == (True, True, 0)


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="there is always a display here")
def test_with_no_display_and_no_terminal_play_says_what_is_missing():
    done = command("play", "snake")
    assert (done.returncode, b"there is no display" in done.stderr, b"Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


@pytest.mark.slow
def test_accents_and_spaces_work_in_a_locale_without_them(write):
    write(
        "mes jeux/\u00e9t\u00e9/game.toml",
        'title = "\u00c9t\u00e9"\r\nextends = "pacman"\r\nlevels = "*.txt"'.encode("utf-8-sig"),
    )
    write("mes jeux/\u00e9t\u00e9/ch\u00e2teau.txt", MAZE.encode("utf-16"))
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    folder = "mes jeux/\u00e9t\u00e9"
    for line in (
        ("check", folder),
        ("run", folder, "--record", "\u00e9.json"),
        ("replay", "\u00e9.json", "--verify", "--game", folder),
    ):
        done = command(*line, **plain)
        assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
def test_new_games_pass_their_tests_under_plain_pytest(cli):
    assert cli("new", "my game").exit_code == 0
    for name in shipped_games():
        cli("new", name, "--from", name)
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True, check=False)
    assert (done.returncode, len(list(Path().glob("*/test_*.py")))) == (0, len(shipped_games()) + 1), (
        done.stdout
    )


def test_new_never_overwrites(cli, write):
    mine = write("mine/levels/2-halls.txt", "my work")
    assert cli("new", "mine").exit_code == 1
    assert (mine.read_text(), Path("mine/game.toml").exists()) == ("my work", False)


def test_a_program_can_launch_its_own_game(shown):
    launch(Game("mine", extends="snake"))
    assert (shown[0].panel.title, shown[0].panel.items[1].label) == ("Mine", "Walled")


def test_run_prints_a_games_last_words(cli):
    script = " ".join(f"{turn}:@{turn % 2},1" for turn in range(7))
    assert cli("run", "four", "--input", script).output.endswith("\nRED WINS\n")


@pytest.mark.parametrize(
    ("script", "status", "words"),
    [
        ("0:@4,4,left", 2, "write one as @3,4 or @3,4,right"),
        ("0:@1,1>2", 2, "a drag as @3,4>4,4"),
        ("0:@1,1 3:@8,8>9,8", 0, "3:@8,8>9,8 is off the first level's board, whose cells are 0,0 to 8,8"),
    ],
)
def test_a_bad_click_in_a_script_is_explained(cli, script, status, words):
    result = cli("run", "mines", "--input", script, "--ticks", 5)
    assert (result.exit_code, words in result.stderr) == (status, True)
