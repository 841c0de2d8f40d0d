import pytest

from ecs_games import load_game

PACMAN, LIFE = load_game("pacman"), load_game("life")
MAZE, FRONT = "#######\n#P..o.#\n#.#G#.#\n#######\n", '+++\ntitle = "T"\n+++\n'


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"```\n{MAZE}```\n", "M"),
        (f"Here is a maze:\n\n```text\n{MAZE}```\n\nEnjoy!", "M"),
        (f"~~~\n{MAZE}~~~", "M"),
        (f"{MAZE}```", "M"),
        (f"Try this:\n```\n{FRONT}{MAZE}```\nEnjoy!", "T"),
        (f"{FRONT}```\n{MAZE}```", "T"),
    ],
)
def test_a_maze_in_a_code_fence_is_the_same_maze(text, title):
    [level], problems = PACMAN.examine_text(text, "m.txt")
    assert (level.rows, level.title, problems) == (tuple(MAZE.splitlines()), title, [])
    assert text.split("\n")[level.lines[1] - 1] == level.rows[1]


def test_a_life_pattern_in_a_code_fence():
    fenced, plain = (LIFE.parse_levels(text, "a.rle")[0][0] for text in ("```rle\n3o!\n```", "3o!"))
    assert fenced.placed == plain.placed


def test_a_row_of_water_is_not_a_fence():
    [level], _ = PACMAN.parse_levels('+++\nlegend."~" = "wall"\n+++\n~~~\nP.G\n~~~', "m.txt")
    assert level.height == 3


@pytest.mark.parametrize(
    ("game", "content", "name"),
    [
        (LIFE, b"[M2] (golly)\n#R B3/S23\n***$\n", "macrocell"),
        (LIFE, b"#MCell 4.20\n#L 3A", "MCell"),
        (PACMAN, b"{\\rtf1\\ansi #####}", "RTF"),
        (PACMAN, b"PK\3\4\0\0xl/workbook.xml", "spreadsheet; save it as CSV"),
        (PACMAN, b"%PDF-1.7\n", "PDF"),
        (PACMAN, b"\n<!DOCTYPE html>\n<html>", "web page"),
        (PACMAN, b'{"maze": ["###"]}', "JSON"),
    ],
)
def test_a_format_that_is_not_read_is_named(write, game, content, name):
    [problem] = game.examine(write("m.txt", content))[1]
    assert name in problem.message
