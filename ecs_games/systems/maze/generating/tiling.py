"""Fill the lattice's blocks with pieces."""

from collections.abc import Iterator

from ecs_games.components import Cell
from ecs_games.core.dice import Dice
from ecs_games.systems.maze.generating.lattice import Lattice

Shape = frozenset[Cell]
Tiling = dict[Cell, int]
"""The piece of each block, and of the blocks just beyond the edges. The outer wall's pieces are below 0."""
HOUSE = 0
_SHAPES = {"#": 1, "##": 10, "###": 6, "##/#.": 10, "###/#..": 10, "###/.#.": 24, ".#./###/.#.": 12}
_SHAPES |= {"###/.#./.#.": 2, "#####": 2}
_BLOCKS_TO_TRY = 1500


def _turned(picture: str) -> list[Shape]:
    """Each way that a shape can lie, counted from its first block."""
    cells = [(x, y) for y, row in enumerate(picture.split("/")) for x, char in enumerate(row) if char == "#"]
    found: list[Shape] = []
    for turn in range(8):
        cells = [(y, x) if turn % 2 else (-x, y) for x, y in cells]
        top, left = min((y, x) for x, y in cells)
        found.append(frozenset((x - left, y - top) for x, y in cells))
    return list(dict.fromkeys(found))


_LYING = [(shape, weight) for picture, weight in _SHAPES.items() for shape in _turned(picture)]


def tilings(dice: Dice, lattice: Lattice) -> list[Tiling]:
    """Some to choose from, all with one outer wall. Any of them is a sound maze."""
    frame, tries = _frame(dice, lattice), max(_BLOCKS_TO_TRY // (lattice.rows * len(lattice.xs)), 1)
    return [_tile(dice, lattice, frame.copy()) for _ in range(tries)]


def _frame(dice: Dice, lattice: Lattice) -> Tiling:
    """The house and the outer wall. A tunnel is where one piece of that wall meets the next."""
    middle, rows = lattice.middle, lattice.rows
    tunnels = _tunnel_lines(dice, lattice)
    outer = {y: -1 - sum(y >= line for line in tunnels) for y in range(-1, rows + 1)}
    tiling = {(-1, y): piece for y, piece in outer.items()}
    tiling |= {(x, y): outer[y] for x in range(middle + 1) for y in (-1, rows)}
    tiling |= {(x, lattice.house_row + y): HOUSE for x in (middle - 1, middle) for y in (0, 1)}
    # The outer wall juts in beside a tunnel, to make it long, and now and then elsewhere.
    if middle > 2:
        for line in tunnels:
            deep = dice.chance(0.2) and len(tunnels) == 1 and 3 < line < rows - 3
            beside = range(line - 1 - deep, line + 1 + deep)
            tiling |= {(0, y): outer[y] for y in beside}
        lone = [y for y in range(2, rows - 2) if all((0, y + dy) not in tiling for dy in range(-2, 3))]
        if lone and dice.chance(0.6):
            row = dice.choice(lone)
            tiling[0, row] = outer[row]
    if lattice.house_row > 1 and dice.chance(0.6):
        tiling[middle if middle < 3 or dice.chance(0.6) else middle - 1, 0] = outer[-1]
    if lattice.start_line < rows - 1 and dice.chance(0.2):
        tiling[middle, rows - 1] = outer[rows]
    return tiling


def _tunnel_lines(dice: Dice, lattice: Lattice) -> list[int]:
    rows = lattice.rows
    if rows >= 14 or (rows >= 9 and dice.chance(0.35)):
        return [rows // 3 - (dice.below(2) if rows > 9 else 1), rows - rows // 3 - dice.below(2) * (rows > 9)]
    return [min(max(lattice.house_row + dice.choice((0, 1, 1, 2)), 2), rows - 2)]


def _tile(dice: Dice, lattice: Lattice, tiling: Tiling) -> Tiling:
    for y in range(lattice.rows):
        for x in range(lattice.middle + 1):
            if (x, y) not in tiling:
                options = [each for each, weight in _fitting(lattice, tiling, x, y) for _ in range(weight)]
                tiling |= dict.fromkeys(dice.choice(options), len(tiling))
    return tiling


def _fitting(lattice: Lattice, tiling: Tiling, x: int, y: int) -> Iterator[tuple[list[Cell], int]]:
    """The pieces that could begin at a block, each as its blocks in the left half, with its weight."""
    middle, start = lattice.middle, lattice.start_line
    for shape, weight in _LYING:
        blocks = {(x + dx, y + dy) for dx, dy in shape}
        half = [block for block in blocks if block[0] <= middle]
        if any(block in tiling or block[0] < 0 or block[1] >= lattice.rows for block in half):
            continue
        if any(across >= middle for across, _ in blocks):
            is_own_mirror = blocks == {(2 * middle - across, down) for across, down in blocks}
            if not is_own_mirror or {(middle, start - 1), (middle, start)} <= blocks:
                continue
            # Few shapes are their own mirror, and those few are what the eye rests on.
            weight *= 4 if len(half) < len(blocks) else 1
        yield half, weight
