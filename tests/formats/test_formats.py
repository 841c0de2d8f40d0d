"""Files as each release wrote them, in a folder for each version. Never change one: add a migration instead."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import pytest

from ecs_games import load_game
from ecs_games.frontends.web.studio.projects.links import read_link
from ecs_games.play.savegame import load_save
from ecs_games.shell.saves.preferences import Preferences
from ecs_games.shell.saves.scores import Scores

SAMPLES = Path(__file__).parent
FIRST, SECOND = SAMPLES / "0.1.0", SAMPLES / "0.2.0"
SAVES = SECOND / "home/progress"


@pytest.mark.slow_except("game", "sokoban", "snake", "tetris", "2048")
@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*/replays/*.json")), ids=lambda path: path.stem)
def test_a_replay_still_plays_the_same(cli, path):
    """CI has one Python. Run under another, this also shows that digests are equal across versions."""
    result = cli("replay", path, "--verify", *["--game", FIRST / "game"] * (path.stem == "game"))
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("name", ["bombs", "cellar", "haunt", "pond"])
def test_a_game_with_its_own_python_still_plays_the_same(cli, name):
    folder = FIRST / "python" / name
    result = cli("replay", folder / "replay.json", "--verify", "--game", folder)
    assert result.exit_code == 0, result.output


@pytest.mark.slow_except("sokoban")
@pytest.mark.parametrize("name", ["caverns", "dungeon", "gems", "sokoban"])
def test_a_save_opens_from_its_state_alone_though_the_game_file_is_laid_out_anew(name):
    """Its commands are taken out, so it cannot be played again. Sokoban's is on its second level."""
    stored = json.loads((SAVES / f"{name}.json").read_text("utf-8"))["place"]
    save = json.loads(zlib.decompress(base64.b64decode(stored["state"]))) | {"inputs": []}
    packed, game = base64.b64encode(zlib.compress(json.dumps(save).encode())).decode(), load_game(name)
    assert load_save(packed, game, list(game.levels), stored["edition"]).world.digest() == save["digest"]


def test_a_game_and_its_level_still_open(cli):
    result = cli("check", FIRST / "game")
    assert (result.exit_code, result.stderr) == (0, "")


def test_scores_and_preferences_still_open():
    shutil.copytree(FIRST / "home", "home")
    preferences = Preferences(pytest.fail)
    assert (preferences["theme"], preferences["volume"], preferences["repeat"]) == (
        "light",
        3,
        {"tetris": [8, 1]},
    )
    assert preferences.bindings("tetris", {"drop": ("space",)}) == {"drop": ("enter",)}
    assert [entry[:2] for entry in Scores(pytest.fail).table("pacman/Courtyard")] == [(9000, "B"), (4200, "A")]


def test_a_studio_link_still_opens(cli, write):
    link = (SECOND / "link.txt").read_text(encoding="utf-8").strip()
    opened = read_link(link)
    assert (opened.name, opened.file) == ("Łódź", "yard.txt")
    for name, text in opened.texts.items():
        write(f"linked/{name}", text.encode())
    assert "won" in cli("run", "linked", "--moves", "rr").output


@pytest.mark.parametrize("version", ["0.2.0", "0.3.0"])
def test_a_replay_of_a_tiled_map_still_holds_its_tileset(cli, version):
    shutil.copytree(SAMPLES / "0.3.0/tower", "tower")
    Path("tower/levels/set.tsx").unlink()
    result = cli("replay", SAMPLES / version / "tower-replay.json", "--verify", "--game", "tower")
    assert (result.exit_code, "score 20" in result.stdout) == (0, True), result.output
