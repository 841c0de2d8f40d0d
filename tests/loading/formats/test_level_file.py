import codecs

import pytest

from ecs_games import load_game
from ecs_games.core import limits

MAZE = "#######\n#P . o#\n#.###.#\n#..G..#\n#######\n"
PACMAN, SOKOBAN = load_game("pacman"), load_game("sokoban")
SAVED = {
    "CRLF": MAZE.replace("\n", "\r\n").encode(),
    "CR": MAZE.replace("\n", "\r").encode(),
    "byte-order mark": codecs.BOM_UTF8 + MAZE.encode(),
    "Notepad's UTF-16": MAZE.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": codecs.BOM_UTF16_BE + MAZE.encode("utf-16-be"),
    "Windows-1252": ("; caf\u00e9\n" + MAZE.replace(" ", "\u00a0")).encode("cp1252"),
    "trailing spaces": MAZE.replace("\n", "   \n").encode(),
    "no-break spaces": MAZE.replace(" ", "\u00a0").encode(),
    "blank lines": f"\n  \n{MAZE}\n\n".encode(),
    "no last newline": MAZE.strip().encode(),
    "other case": MAZE.swapcase().encode(),
    "comments": MAZE.replace("#.###", "; between rows\n#.###").encode(),
}


@pytest.fixture
def problems(write):
    return lambda text, game=PACMAN: [str(each) for each in game.examine(write("m.txt", text.encode()))[1]]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_is_saved_it_is_the_same_maze(write, content):
    [level], found = PACMAN.examine(write("m.txt", content))
    assert (level.rows, found) == (tuple(MAZE.splitlines()), [])


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (MAZE.replace("P", " "), "1:1: error: there is no pacman; draw one with P"),
        (MAZE.replace("o", "P"), "2:6: error: pacman is drawn 2 times, first on line 2, column 2"),
        (MAZE.replace("#.###", "\n#.###"), "3:1: warning: this blank line counts as a row of floor"),
        (MAZE.replace(" o", "\u2026o"), '2:5: error: unknown character "\u2026", a horizontal ellipsis'),
        (MAZE.replace(".", "Q"), '2:4: error: unknown character "Q" (7 in all)'),
        (MAZE.replace("P ", "P\t"), "2:3: error: a tab"),
        ("My best maze\n" + MAZE, '1:1: error: "My best maze" looks like a title; start the line with ;'),
        (MAZE + "#.....#\n#######", "6:2: error: this pellet cannot be reached, nor can 4 more"),
        (MAZE.replace("#..G", " ..G"), "4:1: warning: this tunnel in the left edge is one-sided"),
        (MAZE.replace(".G.", "#G#"), "4:4: warning: this blinky is sealed in"),
        (MAZE.replace("G", "."), "1:1: warning: there is no ghost"),
        (MAZE.replace(".", " ").replace("o", " "), "1:1: warning: there is no pellet"),
        ('; one\n+++\ntitle = "T"\n+++\n\n; two\n' + MAZE.replace("o", "?"), "8:6: error: unknown character"),
        ("+++\n\ntitel = 1\n+++\n" + MAZE, '3:1: error: no setting "titel"'),
        ("+++\ntuning.ghost_sped = 1\n+++\n" + MAZE, '2:8: error: no tuning value "ghost_sped"'),
        ('+++\ntitle = "T"\n' + MAZE, "1:1: error: this front matter never ends"),
        ("; nothing\n", "1:1: error: there is no picture"),
        pytest.param("\n" * 250_001, "1:1: error: this file is over the limit of 250,000 lines", id="lines"),
        pytest.param("P\n\n" * 10_001, "1:1: error: this file is over the limit of 10,000 levels", id="levels"),
        ("#" * 1001, "1:1: error: this board is 1,001 by 1"),
        ("\0\1\2\0binary\0", "1:1: error:"),
    ],
)
def test_one_mistake_is_one_message_at_its_cell(problems, text, start):
    [message] = problems(text)
    assert message.startswith(f"m.txt:{start}")


def test_a_pellet_reached_only_by_a_tunnel_is_fine(problems):
    assert problems("#####\nPG#..\n#####") == []


def test_front_matter_can_change_the_legend(write):
    [level] = PACMAN.read_levels(write("m.txt", '+++\n[legend]\n"o" = "pacman"\n+++\n#o.G#'))
    assert PACMAN.world(level).count("power_pellet") == 0


def test_a_huge_file_is_refused_unread(problems):
    assert "over the limit" in problems("#" * (limits.FILE_BYTES + 1))[0]


@pytest.mark.parametrize("gap", ["\n", "\n\n\n", "\n; Second\n\n", "\nSecond\n", "Author: me\n\n"])
def test_blank_lines_and_notes_around_levels_change_nothing(write, gap):
    first, second = "#####\n#@$.#\n#####\n", "  ####\n###+$#\n#-*  #\n######\n"
    levels = SOKOBAN.read_levels(write("c.xsb", (gap + first + gap + second + gap).encode()))
    assert [level.rows for level in levels] == [tuple(first.splitlines()), tuple(second.splitlines())]


def test_sokoban_needs_as_many_crates_as_goals(problems):
    assert "2 of crate and 1 of goal" in problems("######\n#@$$.#\n######", SOKOBAN)[0]
