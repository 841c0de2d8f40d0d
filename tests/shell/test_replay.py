import json
import random
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from ecs_games import Playthrough
from ecs_games.cli import commands
from ecs_games.loading.finding import shipped_games
from ecs_games.play.replay import open_replay, save_replay
from ecs_games.shell.pages.playback import PlaybackPage


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    file = tmp_path_factory.mktemp("replay") / "r.json"
    CliRunner().invoke(commands, ["run", "snake", "--bot", "--ticks", "700", "--record", str(file)])
    return file.read_bytes()


@pytest.fixture
def recorded(recording, write):
    write("r.json", recording)
    return json.loads(recording)


@pytest.mark.parametrize("name", shipped_games())
@pytest.mark.slow_except("snake", "sokoban", "tetris")
def test_a_run_survives_a_round_trip(name):
    play, dice = Playthrough(name, seed=4), random.Random(4)
    play.digests = {}
    for _ in range(250):
        play.step(*dice.choices([*play.actions, "+left", "-left", "@1,1"], k=dice.choice((0, 0, 1, 2))))
    save_replay(play, Path("r.json"))
    replay = open_replay(Path("r.json"))
    again = replay.start()
    assert (replay.difference(again), again.world.digest(), again.inputs) == (
        None,
        play.world.digest(),
        play.inputs,
    )


def test_live_play_with_a_rewind_and_a_pause_verifies(console, start, cli):
    start("tetris", record=Path("r.json"))
    console.key_down("left")
    console.wait(3)
    console.type("space x p escape")
    console.key_down("backspace")
    console.wait(0.5)
    console.key_up("backspace")
    console.type("space")
    console.wait(2)
    console.quit()
    assert cli("replay", "r.json", "--verify").exit_code == 0


def test_verify_names_the_first_range_that_differs(recorded, write, cli):
    recorded["digests"]["360"] = recorded["digests"]["480"] = "0"
    result = cli("replay", write("r.json", json.dumps(recorded)), "--verify")
    assert (result.exit_code, "between ticks 240 and 360" in result.stderr) == (1, True)


def test_a_replay_records_the_engines_version(recorded, request):
    project = tomllib.loads((request.config.rootpath / "pyproject.toml").read_text())["project"]
    assert (recorded["engine"], recorded["version"]) == (project["version"], 1)


@pytest.mark.parametrize("engine", ["this", "0.0.1", None, [1]])
def test_verify_suspects_the_engine_only_for_another_version(recorded, write, cli, engine):
    if engine != "this":
        del recorded["engine"]
        recorded |= {"engine": engine} if engine else {}
    assert cli("replay", write("r.json", json.dumps(recorded)), "--verify").exit_code == 0
    result = cli("replay", write("r.json", json.dumps(recorded | {"digest": "0"})), "--verify")
    assert (result.exit_code, "fault in the engine may be the cause" in result.stderr) == (1, engine != "this")


def test_verify_says_that_the_game_file_has_changed(write, cli):
    cli("run", write("mine/game.toml", 'extends = "snake"').parent, "--record", "r.json")
    write("mine/game.toml", 'extends = "snake"\ntuning.step_seconds = 0.3')
    assert "the game file has changed" in cli("replay", "r.json", "--verify", "--game", "mine").stderr


def test_a_replay_never_runs_a_folder_that_it_names(recorded, write, cli):
    write("mine/game.toml", 'extends = "snake"')
    write("mine/trap.py", "open('ran', 'w')")
    result = cli("replay", write("r.json", json.dumps(recorded | {"game": "mine"})), "--verify")
    assert (result.exit_code, "add --game" in result.stderr, Path("ran").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("change", "words"),
    [({"version": 2}, "newer"), ({"ticks": 10**9}, "over the limit"), ({"seed": "1"}, '"seed"')],
)
def test_a_replay_that_cannot_be_used_says_why(recorded, write, cli, change, words):
    assert words in cli("replay", write("r.json", json.dumps(recorded | change)), "--verify").stderr


def test_playback_pauses_seeks_and_changes_speed(recorded, console):
    page = PlaybackPage(console, open_replay(Path("r.json")))
    console.open(page)
    console.tap("up")
    console.wait(1)
    assert page.play.world.tick == pytest.approx(120, abs=1)
    console.type("space end left comma")
    assert page.play.world.tick == 399
    console.type("end")
    assert (page.play.world.digest(), Path("home/scores.json").exists()) == (recorded["digest"], False)


def test_seeking_forward_again_plays_only_from_the_nearest_bookmark(recorded, console, monkeypatch):
    page = PlaybackPage(console, open_replay(Path("r.json")))
    console.open(page)
    console.type("space end home")
    played, step = [], page.play.step
    monkeypatch.setattr(page.play, "step", lambda *keys: (played.append(page.play.world.tick), step(*keys)))
    console.type("end")
    assert (played, page.play.world.digest()) == (list(range(600, 700)), recorded["digest"])
