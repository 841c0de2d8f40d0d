import pytest

from ecs_games import load_game
from ecs_games.shell.editing.checker import problems_of
from ecs_games.shell.editing.files.document import Document

PACMAN = load_game("pacman")
MAZE = """\
###########
#o...1...o#
#.##.#.##.#
#.........#
###.#-#.###
   .#2#.
###.###.###
#....P....#
###########
"""


def rows_of(document):
    return [row.cells.rstrip() for row in document.draft.rows]


def test_a_wider_maze_has_longer_walls_corridors_and_tunnels(write):
    document = Document(PACMAN, write("m.txt", MAZE))
    document.resize(1, 0)
    assert rows_of(document) == [
        "############",
        "#o...1....o#",
        "#.##.#.###.#",
        "#..........#",
        "###.#-#.####",
        "   .#2#.",
        "###.###.####",
        "#....P.....#",
        "############",
    ]


def test_a_taller_maze_repeats_a_row_of_walls(write):
    document = Document(PACMAN, write("m.txt", MAZE))
    document.resize(0, 1)
    assert rows_of(document)[5:] == ["   .#2#.", "###.###.###", "###.###.###", "#....P....#", "###########"]


@pytest.mark.parametrize("level", PACMAN.levels, ids=lambda level: level.stem)
@pytest.mark.parametrize(("across", "down"), [(1, 0), (0, 1)])
def test_a_shipped_maze_grows_with_no_problem_and_shrinks_back(write, level, across, down):
    document = Document(PACMAN, write("m.txt", level.text))
    before = rows_of(document)
    document.resize(across, down)
    assert (document.size, problems_of(document)) == ((level.width + across, level.height + down), [])
    document.resize(-across, -down)
    assert rows_of(document) == before


def test_a_puzzle_stays_closed_and_gains_no_crate_or_goal(write):
    document = Document(load_game("sokoban"), write("p.xsb", "#####\n#@ .#\n#  ###\n#   $#\n######\n"))
    document.resize(1, 0)
    assert rows_of(document) == ["######", "#@ .##", "#  ####", "#   $ #", "#######"]
