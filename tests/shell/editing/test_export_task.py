import subprocess
from pathlib import Path

import pytest

from ecs_games.shell.editing import export_task

ROOM = "#####\n#@$.#\n#####\n"


@pytest.fixture
def export(console, monkeypatch):
    """Presses Export. It gives the command that would have run, and its level's text."""

    def export(status=0, stderr=""):
        runs = []

        def run(command, **options):
            runs.append((command, Path(command[-2].removeprefix("--level=")).read_text("utf-8")))
            return subprocess.CompletedProcess(command, status, "", stderr)

        monkeypatch.setattr(export_task.subprocess, "run", run)
        console.tap("f2")
        while console.pages[-1]._export_task:
            console.advance(0)
        return runs

    return export


def test_the_level_in_hand_is_exported_unsaved_and_replaces_nothing(console, edit, export, write):
    editor = edit(f"{ROOM}\n{ROOM}", "sokoban")
    write("m.html", "mine")
    editor.run_command("wider")
    [(command, text)] = export()
    assert (command[-3], command[-1]) == ("--index=1", f"--output={Path('m-2.html').absolute()}")
    assert (text.split("\n")[1], editor.document.unsaved) == ("#@$. #", True)
    assert console.screen().hint == f"Exported as {Path('m-2.html').absolute()}"


def test_a_level_that_cannot_be_played_is_not_exported(console, edit, export):
    edit(ROOM.replace("@", " "), "sokoban")
    assert (export(), console.screen().hint.startswith("Mend this first")) == ([], True)


def test_a_failure_is_shown(console, edit, export):
    edit(ROOM, "sokoban")
    export(1, "Getting Pyodide\nerror: go online\n")
    assert console.screen().hint == "Not exported: error: go online"
