from functools import cache

import pytest

from ecs_games import Game, LoadError, load_game
from ecs_games.loading import game_detection
from ecs_games.loading.game_detection import game_for_level

ROOM, MAZE = "#######\n#@$  .#\n#######\n", "#######\n#P..o.#\n#.#G#.#\n#######\n"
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
    ],
)
def test_the_content_decides(write, text, game):
    assert game_for_level(write("a.txt", text)).name == game


def test_a_long_collection_is_known_by_its_first_levels(write, monkeypatch):
    read, parse = [], Game.parse_levels
    monkeypatch.setattr(Game, "parse_levels", lambda game, *given: read.append(given[0]) or parse(game, *given))
    assert game_for_level(write("a.txt", f"; A level\n{ROOM}\n" * 3000)).name == "sokoban"
    assert max(text.count("@") for text in read) < 100


@pytest.mark.parametrize(("text", "words"), [("[M2]\n$$*", "macrocell"), ("QQQQ\nQYYQ\nQQQQ", "legend")])
def test_a_file_that_no_game_reads_is_told_why(write, text, words):
    with pytest.raises(LoadError, match=words):
        game_for_level(write("a.txt", text))
