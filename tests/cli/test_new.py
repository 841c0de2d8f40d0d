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
