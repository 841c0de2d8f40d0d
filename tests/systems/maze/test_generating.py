import pytest

from ecs_games import Dice, load_game
from ecs_games.systems.maze.generating import arcade_maze

SIZES = [(28, 31), (27, 31), (13, 13), (14, 14), (19, 21), (20, 15), (24, 22), (41, 26), (15, 44), (60, 47)]


def assert_arcade_like(rows, width, height):
    assert [len(row) for row in rows] == [width] * height
    walls = [[char == "#" for char in row] for row in rows]
    assert walls == [row[::-1] for row in walls]
    chars = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row) if char not in "#-"}
    assert ["".join(rows).count(char) for char in "oP1234F"] == [4, 1, 1, 1, 1, 1, 1]
    assert len({(2 * x < width, 2 * y < height) for (x, y), char in chars.items() if char == "o"}) == 4

    def beside(x, y):
        cells = ((x + 1) % width, y), ((x - 1) % width, y), (x, y + 1), (x, y - 1)
        return [cell for cell in cells if cell in chars]

    # Turning each corridor one way, as a search first takes it, leaves all joined only if all lie on loops.
    start = next(cell for cell, char in chars.items() if char == "P")
    parents, stack, leads_to = {}, [(start, None)], {cell: [] for cell in chars}
    while stack:
        cell, parent = stack.pop()
        if cell not in parents:
            parents[cell] = parent
            for other in beside(*cell):
                if other not in parents:
                    stack.append((other, cell))
                else:
                    leads_to[cell].append(other) if other == parent else leads_to[other].append(cell)
    returning = [start]
    for cell in returning:
        returning += leads_to.pop(cell, ())
    assert set(returning) == set(parents)
    assert {chars[cell] for cell in chars.keys() - parents.keys()} <= set("234 ")
    assert not {"2", "3", "4"} & {chars[cell] for cell in parents}
    assert any(x == 0 for x, _ in parents)
    assert not any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= parents.keys() for x, y in parents)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_maze_is_symmetric_with_loops_everywhere_and_passes_check(size):
    for seed in range(3):
        rows = arcade_maze(Dice(seed), *size)
        assert_arcade_like(rows, *size)
    assert load_game("pacman").examine_text("\n".join(rows), "new.txt")[1] == []


def test_each_seed_has_its_own_maze():
    mazes = [tuple(arcade_maze(Dice(seed), 28, 31)) for seed in (0, 1, 2, 3, 4, 5, 0)]
    assert len(set(mazes)) == 6 and mazes[0] == mazes[-1]
