from functools import cache

import pytest

from ecs_games import Game, LoadError, load_game
from ecs_games.loading import game_detection
from ecs_games.loading.game_detection import game_for_level

ROOM, MAZE = "#######\n#@$  .#\n#######\n", "#######\n#P..o.#\n#.#G#.#\n#######\n"
HOUSED = "#########\n#o..1..o#\n#.##-##.#\n .#234#. \n#.#####.#\n#...P...#\n#########\n"
load_once = cache(load_game)


@pytest.fixture(autouse=True)
def share_games(monkeypatch):
    """Each test tries every shipped game."""
    monkeypatch.setattr(game_detection, "load_game", load_once)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("7#|#pb2-.#|7#", "sokoban"),
        ("".join(",".join(row) + "\n" for row in MAZE.splitlines()), "pacman"),
        ("x = 3, y = 1\n3o!", "life"),
        ("bo$2bo$3o!\nA glider", "life"),
        ("Maze 2 by Sam\n" + MAZE, "pacman"),
        ("Good luck!\n" + MAZE, "pacman"),
    ],
)
def test_the_content_decides(write, text, game):
    assert game_for_level(write("a.txt", text)).name == game


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("o..1", f"{typo}..1") for typo in "0*$_|b"),
        ("o", "*"),
        ("P", "@"),
        ("#", "X"),
        ("#########\n#o", "Level 1\n\n#########\n#o"),
    ],
)
def test_a_slip_does_not_make_a_maze_another_game(write, old, new):
    assert game_for_level(write("a.txt", HOUSED.replace(old, new))).name == "pacman"


@pytest.mark.parametrize("typo", "oG1")
def test_a_slip_does_not_make_a_puzzle_a_maze(write, typo):
    text = f"1\nA good start for people\n{ROOM.replace('  ', f' {typo}')}"
    assert game_for_level(write("a.txt", text)).name == "sokoban"


def test_the_first_error_names_a_game_that_was_guessed(cli, write):
    path = write("a.txt", HOUSED.replace("o..1..o", "0..1..*"))
    first, second = cli("check", path).stderr.splitlines()
    assert first.startswith('a.txt:2:2: error: unknown character "0"')
    assert ("(read as pacman;" in first, "read as" in second) == (True, False)
    assert "read as" not in cli("check", path, "--game", "pacman").stderr
    assert "read as" not in cli("check", write("a.xsb", ROOM.replace("$", " "))).stderr
    assert "(read as pacman;" in cli("edit", path, "--index", "2").stderr


def test_a_long_collection_is_known_by_its_first_levels(write, monkeypatch):
    read, parse = [], Game.parse_levels
    monkeypatch.setattr(Game, "parse_levels", lambda game, *given: read.append(given[0]) or parse(game, *given))
    assert game_for_level(write("a.txt", f"; A level\n{ROOM}\n" * 3000)).name == "sokoban"
    assert max(text.count("@") for text in read) < 100


@pytest.mark.parametrize(("text", "words"), [("[M2]\n$$*", "macrocell"), ("QQQQ\nQYYQ\nQQQQ", "legend")])
def test_a_file_that_no_game_reads_is_told_why(write, text, words):
    with pytest.raises(LoadError, match=words):
        game_for_level(write("a.txt", text))
