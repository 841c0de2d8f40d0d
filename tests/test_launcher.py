"""run.py, with pip and venv replaced by stand-ins."""

import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from click.testing import CliRunner

from ecs_games.cli import commands


@pytest.fixture
def launch(request, write, monkeypatch):
    """Runs the copy of run.py in a folder. Returns the modules that it ran, and its last command."""
    shutil.copy(request.config.rootpath / "run.py", write("clone/pyproject.toml", "first").parent)
    calls = []

    def call(command, **_):
        calls.append(command)
        if "venv" in command:
            venv.create(command[-1], clear=True, symlinks=os.name != "nt")
            next(Path(command[-1]).glob("*/activate")).with_name(
                "pip.exe" if os.name == "nt" else "pip"
            ).touch()
        return 0

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def launch(*arguments, folder="clone"):
        calls.clear()
        runpy.run_path(f"{folder}/run.py")["main"](list(arguments))
        return {command[2] for command in calls[:-1]}, calls[-1]

    return launch


def test_it_installs_once_and_again_for_the_tests(launch):
    assert [launch(*each)[0] for each in ([], ["list"], ["test"])] == [{"venv", "pip"}, set(), {"pip"}]


def test_an_upgrade_keeps_the_users_own_packages(launch, write):
    launch()
    own = write("clone/.venv/numpy.txt", "")
    write("clone/pyproject.toml", "second")
    assert (launch()[0], own.exists()) == ({"pip"}, True)


def test_a_moved_clone_gets_a_new_venv(launch):
    launch()
    Path("clone").rename("moved")
    assert launch(folder="moved")[0] == {"venv", "pip"}


def test_another_version_of_python_gets_a_new_venv(launch):
    launch()
    config = Path("clone/.venv/pyvenv.cfg")
    config.write_text(config.read_text("utf-8").replace(f"= 3.{sys.version_info.minor}.", "= 3.1."), "utf-8")
    assert launch()[0] == {"venv", "pip"}


def test_named_tests_are_found_from_the_current_folder(launch, write, tmp_path):
    write("coins/test_coins.py", "")
    assert launch("test", "coins/test_coins.py::test_a")[1][-2:] == ["pytest", "coins/test_coins.py::test_a"]
    assert Path.cwd().samefile(tmp_path)
    assert "auto" in launch("test", "-q")[1]
    assert Path.cwd().samefile(tmp_path / "clone")


def test_new_gives_commands_that_work_through_the_launcher():
    result = CliRunner().invoke(commands, ["new", "mine"], prog_name="python run.py")
    assert result.output.endswith("  python run.py play mine\n  python run.py test mine\n")
