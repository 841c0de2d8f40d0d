import errno
import os
from pathlib import Path


def test_a_failed_new_leaves_nothing(cli, monkeypatch):
    calls = []

    def fill_the_disk(_):
        calls.append(1)
        if len(calls) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    assert "No space left" in cli("new", "games/mine").stderr
    assert list(Path().iterdir()) == []


def test_a_killed_new_can_be_run_again_and_a_whole_one_cannot(cli):
    cli("new", "mine")
    assert "nothing was written" in cli("new", "mine").stderr
    Path("mine/game.toml").unlink()
    assert cli("new", "mine").exit_code == cli("check", "mine").exit_code == 0


def test_a_game_in_python_is_played_by_its_folder_and_is_what_the_tutorial_shows(cli):
    cli("new", "My Game", "--python")
    assert "score 10" in cli("run", "My Game", "--moves", "2rd").output
    assert "for my_game" in cli("check", "My Game/levels/1-yard.txt").output
    tutorial = (Path(__file__).parents[2] / "docs/tutorial-python.md").read_text("utf-8")
    excerpts = [block.partition("```")[0] for block in tutorial.split("```py\n")[1:]]
    assert excerpts
    assert [each for each in excerpts if each not in Path("My Game/game.py").read_text("utf-8")] == []


def test_a_game_in_python_is_not_written_under_a_game_file(cli):
    cli("new", "mine")
    assert "nothing was written" in cli("new", "mine", "--python", "--force").stderr
