"""What makes a sound maze look like a street plan, and not like one that somebody drew."""

from collections import Counter
from itertools import groupby

from ecs_games.components import Cell
from ecs_games.systems.maze.generating.lattice import Lattice
from ecs_games.systems.maze.generating.tiling import HOUSE, Tiling


def ugliness(tiling: Tiling, lattice: Lattice) -> int:
    pieces: dict[int, list[Cell]] = {}
    for block, piece in tiling.items():
        if piece > HOUSE:
            pieces.setdefault(piece, []).append(block)
    crossroads = sum(
        _ways_at(tiling, x, y) == 4 for x in range(lattice.middle + 1) for y in range(lattice.rows)
    )
    return (
        6 * _crumbs(pieces, lattice)
        + 3 * _fences(tiling, pieces, lattice)
        + 2 * _avenues(tiling, lattice)
        + 3 * _traps(tiling, lattice)
        + 2 * crossroads
    )


def _crumbs(pieces: dict[int, list[Cell]], lattice: Lattice) -> int:
    """Pieces of one block. The arcade has plain boxes too, but only in its top corners."""
    return sum(len(blocks) == 1 and blocks != [(0, 0)] for blocks in pieces.values()) + sum(
        blocks == [(lattice.middle, blocks[0][1])] for blocks in pieces.values()
    )


def _fences(tiling: Tiling, pieces: dict[int, list[Cell]], lattice: Lattice) -> int:
    """Bars that lie side by side, and posts down the middle."""
    posts = {piece for piece, blocks in pieces.items() if len({x for x, _ in blocks}) == 1}
    rails = {piece for piece, blocks in pieces.items() if len({y for _, y in blocks}) == 1}
    along: Counter[tuple[int, int]] = Counter()
    for (x, y), piece in tiling.items():
        for bars, beside in ((posts, (x + 1, y)), (rails, (x, y + 1))):
            along[piece, tiling.get(beside, HOUSE)] += piece in bars and tiling.get(beside) in bars
    in_the_middle = sum(pieces[post][0][0] == lattice.middle for post in posts)
    return in_the_middle + sum(length > 1 for length in along.values())


def _avenues(tiling: Tiling, lattice: Lattice) -> int:
    """Corridors that run straight for too long. Worst is one from a tunnel's mouth to the other."""
    columns, rows = range(lattice.middle + 1), range(lattice.rows)
    down = sum(_excess([tiling[x - 1, y] != tiling[x, y] for y in rows], 4) for x in columns[1:])
    across = [y for y in rows[1:] if all(tiling[x, y - 1] != tiling[x, y] for x in columns)]
    return down + sum(6 if tiling[-1, y - 1] != tiling[-1, y] else 1 for y in across)


def _traps(tiling: Tiling, lattice: Lattice) -> int:
    """On a long way round the rim with no turning off, there is no escape from two ghosts."""
    columns, rows = range(lattice.middle + 1), lattice.rows
    half = [(x, 0) for x in reversed(columns)] + [(0, y) for y in range(1, rows)] + [(x, rows) for x in columns]
    return _excess([_ways_at(tiling, *corner) == 2 for corner in (*half[1::-1], *half, *half[:-3:-1])], 3)


def _ways_at(tiling: Tiling, x: int, y: int) -> int:
    """How many corridors meet at the top left corner of a block."""
    around = [tiling[x - 1, y - 1], tiling[x, y - 1], tiling[x, y], tiling[x - 1, y]]
    return sum(around[at] != around[at - 1] for at in range(4))


def _excess(flags: list[bool], most: int) -> int:
    return sum(max(len(list(run)) - most, 0) for flag, run in groupby(flags) if flag)
