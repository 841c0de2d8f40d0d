from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_games import LoadError, load_game
from ecs_games.loading.generating import generate_level
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document, blank_level
from ecs_games.shell.screen import Pointer

PACMAN = load_game("pacman")
TEXT = '+++\r\ntitle = "Caf\u00e9"  # mine\r\n+++\r\n\r\n'
TEXT += "%%%%%%%  \r\n; note\r\n%p....%\r\n%.....%\r\n%..G..%\r\n%%%%%%%"
CELLAR = """
levels = "1.txt"
size = [7, 5]
clock = "turn"
kinds.wall = { look = "brick red", collider = "solid" }
kinds.hero = { look = "face", player = true }
rules = [
  { event = "start", match = "empty", pick = "one", repeat = 6, into = "wall" },
  { event = "start", do = "spawn hero at random" },
]
"""


@pytest.fixture
def editor(console, write):
    console.open(EditorPage(console, Document(PACMAN, write("m.txt", TEXT.encode("utf-16")))))
    return console.pages[0]


@pytest.fixture(params=["cellar", pytest.param("dungeon", marks=pytest.mark.slow)])
def dungeon(request, write):
    """A game whose levels have front matter and no picture, and are made by its rules."""
    if request.param == "dungeon":
        return load_game("dungeon")
    write("cellar/1.txt", '+++\ntitle = "The Cellars"\n+++\n')
    return load_game(write("cellar/game.toml", CELLAR))


def saved():
    return Path("m.txt").read_bytes().decode("utf-16")


def drag(console, *cells, erase=False):
    for at, cell in enumerate(cells):
        console.pointer(Pointer("drag" if at else "press", cell=cell, secondary=erase))
    console.pointer(Pointer("release"))
    console.wait(0.2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_unchanged_level_stays_the_same_byte_for_byte(write, encoding):
    Document(PACMAN, write("m.txt", TEXT.encode(encoding))).save()
    assert Path("m.txt").read_bytes() == TEXT.encode(encoding)


def test_painting_changes_only_those_cells_in_the_files_own_wall(console, editor):
    drag(console, (2, 2), (4, 2))
    console.type("s")
    assert saved() == TEXT.replace("%.....%", "%.%%%.%")


def test_a_mirrored_stroke_is_undone_and_redone_as_one(console, editor):
    console.type("m")
    drag(console, (1, 2), (1, 3), erase=True)
    console.type("z")
    assert not editor.document.unsaved
    console.type("y s")
    assert saved() == TEXT.replace("%.....%", "% ... %").replace("%..G..%", "% .G. %")


def test_problems_are_marked_as_you_draw(console, editor):
    drag(console, (4, 1), (4, 3))
    assert ((5, 1), "red", "box") in console.screen().marks
    console.type("enter")
    assert (len(console.pages), console.screen().hint.startswith("Mend this first")) == (1, True)


def test_one_key_plays_the_draft_and_one_comes_back(console, editor):
    drag(console, (3, 2))
    console.type("enter")
    assert console.pages[-1].play.world.count("pellet") == 12
    console.type("escape")
    assert (console.pages, saved()) == ([editor], TEXT)


def test_it_asks_before_dropping_work(console, editor):
    drag(console, (3, 2))
    console.quit()
    console.choose("Keep editing")
    console.type("escape")
    console.choose("Quit without saving")
    assert (console.pages, saved()) == ([], TEXT)


def test_it_asks_before_overwriting_a_change_made_outside(console, editor, write):
    drag(console, (3, 2))
    write("m.txt", "theirs".encode("utf-16"))
    console.type("s")
    console.choose("Save as a copy")
    assert (saved(), Path("m-2.txt").read_bytes().decode("utf-16")) == (
        "theirs",
        TEXT.replace("%.....%", "%..%..%"),
    )


def test_a_new_file_can_be_started_and_resized(console):
    console.open(EditorPage(console, Document(PACMAN, Path("new.txt"))))
    console.type("shift+left shift+up s")
    [level] = PACMAN.read_levels("new.txt")
    assert (level.width, level.height) == (18, 14)


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 3), st.sampled_from(" %.o12G-F")), max_size=20))
def test_what_is_painted_survives_a_round_trip(write, strokes):
    document = Document(PACMAN, write("m.txt", TEXT.encode()))
    for x, y, char in strokes:
        document.paint([(x, y)], char)
    document.save()
    assert Document(PACMAN, Path("m.txt")).level().rows == document.level().rows


def test_resizing_keeps_the_outer_wall_and_the_comments(console, editor):
    console.type("shift+right shift+down s")
    assert saved().endswith("%%%%%%%%\r\n; note\r\n%p.....%\r\n%......%\r\n%..G...%\r\n%.. ...%\r\n%%%%%%%%")
    console.type("shift+left " + "shift+up " * 4 + "s")
    assert saved().endswith("\r\n\r\n%%%%%%%\r\n; note\r\n%%%%%%%")


def test_one_key_invents_a_maze_of_the_same_size_under_the_same_front_matter(console, write):
    text = '+++\r\ntitle = "Mine"\r\n+++\r\n; note\r\n' + "\r\n".join(["#" * 21] * 23)
    console.open(editor := EditorPage(console, Document(PACMAN, write("m.txt", text.encode()))))
    console.type("n s")
    [level], problems = PACMAN.examine(Path("m.txt"))
    assert (level.title, level.width, level.height, problems) == ("Mine", 21, 23, [])
    assert Path("m.txt").read_bytes().count(b"\r\n") == text.count("\n")
    console.type("z")
    assert editor.document.draft.text == text


def test_a_maze_too_small_to_invent_says_so(console, editor):
    console.type("n")
    assert ("is too small" in console.screen().hint, editor.document.unsaved) == (True, False)


def test_an_invented_level_may_bring_its_own_legend(console, dungeon):
    console.open(editor := EditorPage(console, Document(dungeon, Path("d.txt"), start=generate_level(dungeon))))
    before = editor.document.draft, editor.document.brushes
    console.type("shift+tab shift+tab")
    editor.run_command("generate")
    editor.run_command("save")
    assert dungeon.read_levels("d.txt")[0].rows == editor.document.level().rows
    assert console.screen().popups == ()
    editor.run_command("undo")
    assert (editor.document.draft, editor.document.brushes) == before


def test_a_level_that_is_only_a_generator_says_how_to_get_a_picture():
    with pytest.raises(LoadError, match="ecs-games generate"):
        Document(PACMAN, PACMAN.endless)


@pytest.mark.parametrize("body", ["", "\n\n", "; to be drawn\n"])
def test_a_blank_board_under_front_matter_is_not_opened(write, body):
    with pytest.raises(LoadError, match="no picture to paint"):
        Document(load_game("dungeon"), write("floor.txt", f'+++\ntitle = "Mine"\n+++\n{body}'))


@pytest.mark.parametrize("name", ["game.toml", "other.TOML", "game.py"])
def test_a_game_file_is_not_taken_for_a_picture(write, name):
    with pytest.raises(LoadError, match="not a level file"):
        Document(PACMAN, write(name, 'extends = "pacman"\nlevels = """\n#P.G#\n"""\n'))


def test_a_gamepad_that_opened_the_editor_can_leave_it(console, editor):
    console.type("pad1.b")
    assert console.pages == []


def test_inventing_asks_before_it_replaces_front_matter(console, write, dungeon):
    text = generate_level(dungeon).replace("The Cellars", "Mine")
    console.open(editor := EditorPage(console, Document(dungeon, write("d.txt", text))))
    editor.run_command("generate")
    console.choose("Keep mine")
    assert not editor.document.unsaved
    editor.run_command("generate")
    console.choose("Replace it")
    editor.run_command("save")
    assert dungeon.read_levels("d.txt")[0].title == "The Cellars"


def test_inventing_leaves_the_front_matter_that_other_levels_share(console, write, dungeon):
    text = generate_level(dungeon).replace("The Cellars", "Mine")
    text += text.rpartition("+++")[2]
    console.open(editor := EditorPage(console, Document(dungeon, write("d.txt", text))))
    editor.run_command("generate")
    assert ("other levels" in console.screen().hint, editor.document.unsaved) == (True, False)


def test_inventing_one_maze_of_a_set_keeps_its_title_and_comments(console, write):
    maze = blank_level(PACMAN, (21, 23))
    text = "; One\n" + maze.replace("\n", "\n; note\n", 1) + f"\n; Two\n{maze}"
    console.open(EditorPage(console, Document(PACMAN, write("m.txt", text))))
    console.type("n s")
    one, two = PACMAN.read_levels("m.txt")
    assert (one.title, "." in one.rows[1], two.rows) == ("One", True, tuple(maze.splitlines()))
    assert Path("m.txt").read_text().splitlines()[2] == "; note"


def test_the_enter_that_answers_a_question_does_not_choose_the_floor(console, editor):
    drag(console, (3, 2))
    console.type("escape")
    console.choose("Keep editing")
    console.character("\r")
    assert editor.document.brushes[editor.tools.brush] == "%"
