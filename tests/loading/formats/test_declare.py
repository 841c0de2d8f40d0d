from pathlib import Path

import pytest

from ecs_games import LoadError, Look, Position, load_game
from ecs_games.play.replay import open_replay
from ecs_games.testing import make_world, picture

GAME = (
    'legend = { "@" = "hero", "#" = "wall" }\nkinds = { hero = { player = true }, wall = { look = "wall" } }\n'
)
CSV = """
@level_format(suffixes="CSV")
def csv(text):
    return text.replace(",", "").split("\\n\\n")
"""
ROOMS = """
@level_format
def rooms(text, file):
    for number, line in filter(lambda each: each[1], file.lines):
        if line == "?":
            raise file.fault("name a kind", number, 4)
        yield LevelPlan(title="Hall", size=(7, 5), placed=[Placed(line, (2, 3), [Look("star", "red")])])
"""


@pytest.fixture
def game(write):
    def game(python, settings=""):
        write("g/formats.py", "from ecs_games import *" + python)
        return load_game(write("g/game.toml", GAME + settings))

    return game


def problems(game, text, file):
    return [str(each) for each in game.examine_text(text, file)[1]]


def test_a_format_is_chosen_by_its_suffix(game, write):
    levels = game(CSV).read_levels(write("two.csv", "#,@\n#,#\n\n@,#\n"))
    assert [(level.title, level.rows) for level in levels] == [("Two 1", ("#@", "##")), ("Two 2", ("@#",))]
    assert "unknown character" in problems(game(CSV), "#,@", "one.txt")[0]


def test_a_format_is_chosen_by_name_and_a_test_still_draws_its_picture(game, write):
    named = game(CSV.replace('",", ""', '"x", "#"'), 'level_format = "csv"')
    assert named.read_levels(write("one.txt", "x@"))[0].rows == ("#@",)
    assert picture(make_world("#@\n\n#@", named)) == "#@\n\n#@"


def test_an_unknown_format_is_located(game):
    with pytest.raises(LoadError, match=r'toml:3:16: error: no level format "cvs"; did you mean "csv"'):
        game(CSV, 'level_format = "cvs"')


def test_a_format_gives_a_title_a_size_and_entities(game, write):
    rooms = game(ROOMS, 'level_format = "rooms"')
    [level] = rooms.read_levels(write("a.txt", "hero"))
    [(_, position, look)] = rooms.world(level).query(Position, Look)
    assert (level.title, level.width, level.height, position.cell, look.shape) == ("Hall", 7, 5, (2, 3), "star")


def test_a_formats_fault_is_located_below_front_matter(game):
    rooms = game(ROOMS, 'level_format = "rooms"')
    assert problems(rooms, "+++\nlives = 2\n+++\nhero\n?", "a") == ["a:5:4: error: name a kind"]
    assert problems(rooms, "heor", "a") == ['a:1:1: error: no kind "heor"; did you mean "hero"?']


def test_a_cell_that_is_not_in_the_file_is_named(game):
    [problem] = problems(game(CSV), "@\n\n@,#\n#,?\n", "a.csv")
    assert problem.startswith('a.csv:1:1: error: in level 2, row 2, column 2: unknown character "?"')


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return int(text)", "formats.py:4:1: error: ValueError"),
        ("pass", "formats.py:3:1: error: TypeError: it gave None"),
        ("return LevelPlan([[1]])", "formats.py:4:1: error: TypeError: each row"),
        ("return LevelPlan(size=(5000, 1))", "a.x:1:1: error: this board is 5,000 by 1"),
    ],
)
def test_a_mistake_in_a_format_is_located(game, body, words):
    [problem] = problems(game(f"\n@level_format(suffixes='.x')\ndef x(text):\n    {body}"), "@", "a.x")
    assert words in problem


@pytest.mark.parametrize(("file", "text"), [("a.csv", "#,@"), ("a.xsb", "A note\n#@\nAuthor: me")])
def test_a_replay_reads_its_level_by_the_same_format(game, write, cli, file, text):
    loaded = game(CSV)
    cli("run", "g", "--level", write(file, text), "--ticks", 1, "--record", "r.json")
    assert open_replay(Path("r.json"), loaded).levels[0].rows == ("#@",)


def test_life_mixes_with_no_other_format():
    assert load_game("pacman").format_of("a.rle").name == "picture"
    assert load_game("pacman").format_of("a.SOK").name == "xsb"
    assert load_game("life").format_of("a.xsb").name == "life"


def test_the_editor_refuses_what_it_cannot_paint(game, write, cli):
    game(CSV)
    assert "cannot paint the csv format" in cli("edit", write("g/a.csv", "#,@")).stderr


def test_life_without_its_automaton_is_a_fault_or_a_picture_game(faults, write):
    dropped = 'extends = "life"\nkinds.grid.automaton = false\n'
    assert "no kind to hold a pattern" in faults(dropped)[0]
    game = load_game(write("game.toml", dropped + 'level_format = "picture"\nlevels = "O O\\n"'))
    assert picture(game.world()) == "O O"
