from pathlib import Path

import pytest

from ecs_games.shell.editing import library
from ecs_games.shell.editing.document import Document
from ecs_games.shell.editing.editor import EditorPage

ROOM = "#####\n#P.G#\n#####\n"


@pytest.fixture
def locked(console, edit):
    edit(ROOM)
    Path("m.txt").chmod(0o444)
    console.type("backspace s")
    assert (console.screen().panel.title, Path("m.txt").read_text()) == ("Read-only", ROOM)


def test_a_read_only_file_can_be_left_alone(console, locked):
    console.choose("Save as a copy")
    assert (Path("m.txt").read_text(), Path("m-2.txt").read_text()) == (ROOM, " " + ROOM[1:])


def test_a_read_only_file_is_overwritten_if_that_is_asked_for_and_stays_read_only(console, locked):
    console.choose("Overwrite it")
    console.type("right backspace s")
    assert (Path("m.txt").read_text(), Path("m.txt").stat().st_mode & 0o222) == ("  " + ROOM[2:], 0)


def test_a_shipped_file_that_is_named_is_not_overwritten_unasked(console, games):
    game = games("pacman")
    path = game.level_sources()[0]
    console.open(EditorPage(console, Document(game, path)))
    console.type("backspace s")
    console.choose("Save as a copy")
    assert console.pages[0].document.path == library.saved_levels(game)["Courtyard"]


def test_work_that_cannot_be_written_can_go_elsewhere(console, games):
    console.open(EditorPage(console, Document(games("pacman"), Path("gone/m.txt"))))
    console.type("backspace escape")
    console.choose("Save and quit")
    console.choose("Save among my levels")
    assert (console.pages, list(library.saved_levels(games("pacman")))) == ([], ["M"])
