"""Find things that are alike and in line."""

from collections.abc import Mapping

from ecs_games.components import Cell


def in_runs(grid: Mapping[Cell, str], length: int) -> set[Cell]:
    """The cells that lie in a row or column of at least `length` alike."""
    found: set[Cell] = set()
    for (x, y), name in grid.items():
        for dx, dy in ((1, 0), (0, 1)):
            count = 1
            while count < length and grid.get((x + dx * count, y + dy * count)) == name:
                count += 1
            if count == length:
                found.update((x + dx * step, y + dy * step) for step in range(length))
    return found
