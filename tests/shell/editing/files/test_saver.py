from pathlib import Path

import pytest

from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files import library
from ecs_games.shell.editing.files.document import Document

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


def test_a_copy_never_replaces_an_earlier_one(console, locked, write):
    write("m-2.txt", "an earlier copy")
    console.choose("Save as a copy")
    assert (Path("m-2.txt").read_text(), Path("m-3.txt").read_text()) == ("an earlier copy", " " + ROOM[1:])


def test_a_copy_of_a_shipped_level_never_replaces_an_earlier_one(console, games):
    game = games("pacman")
    for keys in ("backspace s", "right backspace s"):
        console.open(EditorPage(console, Document(game, game.level_sources()[0])))
        console.type(keys)
        console.choose("Save as a copy")
    copies = [game.read_levels(path)[0].rows[0][:2] for path in library.saved_levels(game).values()]
    assert copies == [" #", "# "]


def test_a_change_made_outside_is_reloaded_when_nothing_is_unsaved(console, edit, write):
    editor = edit(ROOM)
    console.type("right right right right down down backspace s")
    write("m.txt", "; theirs\nP.G\n")
    console.wait(0.6)
    assert (editor.document.level().rows, editor.cursor) == (("P.G",), (2, 0))
    assert (console.screen().hint, editor.document.can_undo) == ("Reloaded m.txt", False)
    console.type("backspace s")
    assert Path("m.txt").read_text() == "; theirs\n; begin level (3 wide)\nP.\n; end level\n"


def test_a_reload_follows_its_level_when_another_is_put_above_it(console, edit, write):
    editor = edit(ROOM)
    write("m.txt", f"#P.#\n\n{ROOM}")
    console.wait(0.6)
    assert editor.document.index == 2


@pytest.mark.parametrize("broken", ["", "+++\n" + ROOM, b"\x89PNG\r\n"])
def test_a_broken_change_made_outside_leaves_the_level_as_it_was(console, edit, write, broken):
    editor = edit(ROOM)
    write("m.txt", broken)
    console.wait(0.6)
    assert (editor.document.draft.text, console.screen().hint[:19]) == (ROOM, "Not reloaded: m.txt")
    console.type("s")
    assert console.screen().panel.title == "Changed outside"


@pytest.fixture
def conflict(console, edit, write):
    editor = edit(ROOM)
    console.type("backspace")
    write("m.txt", "#P.G#\n")
    console.wait(0.6)
    assert (editor.document.draft.text, "changed outside" in console.screen().hint) == (" " + ROOM[1:], True)
    return editor


def test_the_conflict_question_offers_to_reload(console, conflict):
    console.type("s")
    console.choose("Reload")
    assert (conflict.document.draft.text, conflict.document.unsaved) == ("#P.G#\n", False)
    assert Path("m.txt").read_text() == "#P.G#\n"


def test_undoing_the_unsaved_work_lets_the_outside_change_in(console, conflict):
    console.type("z")
    console.wait(0.6)
    assert conflict.document.draft.text == "#P.G#\n"


LIST = '+++\nlegend = { 1 = "wall", 5 = "pacman" }\n+++\nmaze = [\n[1, 1, 1],\n[1, 5, 1],\n]\n'


def test_a_level_that_its_file_cannot_hold_can_go_in_one_of_its_own(console, edit, games):
    editor = edit(LIST)
    editor.document.paint([(0, 0)], "G")
    console.wait(0.2)
    assert "no number for G" in console.screen().toolbox.problems[0].text
    console.type("escape")
    console.choose("Save and quit")
    assert "no number for G" in console.screen().panel.lines[0].text
    console.choose("Save in a file of its own")
    [level] = games("pacman").parse_levels(Path("m-2.txt").read_text(), "m-2.txt")[0]
    assert (level.rows, Path("m.txt").read_text(), console.pages) == (("G11", "151"), LIST, [])


def test_such_a_level_is_rescued_when_there_is_nobody_to_ask(console, edit, games):
    edit(LIST).document.paint([(0, 0)], "G")
    console.abandon()
    [path] = library.saved_levels(games("pacman")).values()
    assert Document(games("pacman"), path).level().rows == ("G11", "151")
