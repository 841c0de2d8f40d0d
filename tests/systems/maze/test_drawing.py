import pytest

from ecs_games import load_game
from ecs_games.systems import render

PACMAN = load_game("pacman")
SMALL = "#########/#...1...#/#.##-##.#/#.#234#.#/#.#####.#/#...P...#/#########"


@pytest.mark.parametrize(
    ("picture", "row"),
    [
        (SMALL, 4),
        (SMALL + "/#########", 7),
        ("#####/#P.G#/#####", 0),
        (SMALL.replace("#...P", "#......./#.#####./#...P").replace("./", ".#/"), 5),
    ],
)
def test_the_banner_hides_neither_the_player_nor_a_ghost(picture, row):
    [level], _ = PACMAN.parse_levels(picture.replace("/", "\n"), "m.txt")
    assert render(PACMAN.world(level)).banner_row == row


def test_in_a_shipped_maze_the_banner_is_where_fruit_appears():
    for level in PACMAN.levels:
        assert "F" in level.rows[render(PACMAN.world(level)).banner_row]
