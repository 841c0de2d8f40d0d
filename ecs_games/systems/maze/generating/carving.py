"""Draw a tiling as a picture: corridors between its pieces, then pellets, the house and those who start."""

from collections.abc import Callable
from itertools import groupby

from ecs_games.components import Cell
from ecs_games.core.dice import Dice
from ecs_games.systems.maze.generating.lattice import Lattice
from ecs_games.systems.maze.generating.tiling import HOUSE, Tiling

Picture = dict[Cell, str]
"""What is not wall."""


def carve(dice: Dice, lattice: Lattice, tiling: Tiling) -> list[str]:
    width, middle = lattice.width, lattice.middle
    # For each corner of a block, the x of the upright corridor through it, and the y of the level one.
    xs = _straightened(dice, lattice.xs, lattice.rows, lambda x, y: tiling[x - 1, y] != tiling[x, y])
    ys = _straightened(dice, lattice.ys, middle + 1, lambda y, x: tiling[x, y - 1] != tiling[x, y])
    picture: Picture = {}

    def corner(x: int, y: int) -> Cell:
        if x < 0 or x > middle:
            return 0 if x < 0 else width // 2, corner(min(max(x, 0), middle), y)[1]
        return xs[x, y], ys[y, x]

    for (x, y), piece in tiling.items():
        for neighbour, end in (((x - 1, y), (x, y + 1)), ((x, y - 1), (x + 1, y))):
            if (other := tiling.get(neighbour, piece)) != piece:
                is_bare = HOUSE in (piece, other) or max(piece, other) < HOUSE
                for cell in _box(corner(x, y), corner(*end)):
                    picture[cell] = _floor(picture.get(cell), is_bare, cell in (corner(x, y), corner(*end)))
    left, top = corner(middle - 1, lattice.house_row)
    bottom = corner(middle - 1, lattice.house_row + 2)[1]
    centre, start = (width - 1) // 2, corner(middle, lattice.start_line)[1]
    picture |= dict.fromkeys(_box((left, top), (centre, top)) + _box((left, bottom), (centre, bottom)), " ")
    picture |= dict.fromkeys(_box((left, top), (left, bottom)), " ")
    picture |= dict.fromkeys(_box((left + 2, top + 2), (centre, bottom - 2)), " ")
    picture |= {(centre, top + 1): "-", (centre, start): " "}
    _add_power_pellets(dice, picture, lattice.height)
    picture = {(x, y): char for (x, y), char in picture.items() if x <= centre}
    picture |= {(width - 1 - x, y): char for (x, y), char in picture.items()}
    apart, seat = min(centre - left - 2, 2), (top + bottom) // 2
    picture |= {(centre, top): "1", (centre, seat): "2", (centre - apart, seat): "3"}
    picture |= {(width - 1 - centre + apart, seat): "4", (centre, bottom): "F", (centre, start): "P"}
    return ["".join(picture.get((x, y), "#") for x in range(width)) for y in range(lattice.height)]


def _floor(before: str | None, is_bare: bool, is_end: bool) -> str:
    """Tunnels and the way round the house have no pellets, but the corridors that they meet keep theirs."""
    return "." if not is_bare or (is_end and before == ".") else " "


def _straightened(
    dice: Dice, lines: list[range], length: int, is_corridor: Callable[[int, int], bool]
) -> dict[tuple[int, int], int]:
    """Each unbroken corridor takes its own place within the play of its line."""
    places = {}
    for line, play in enumerate(lines):
        for is_open, run in groupby(range(length), lambda step: is_corridor(line, step)):  # noqa: B023
            steps, place = list(run), dice.choice(play)
            for step in (*steps, steps[-1] + 1):
                if is_open or (line, step) not in places:
                    places[line, step] = place
    return places


def _box(one: Cell, other: Cell) -> list[Cell]:
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]


def _add_power_pellets(dice: Dice, picture: Picture, height: int) -> None:
    """One near each corner, part of the way along a corridor, so that going for it is a choice."""
    along = [
        (x, y)
        for (x, y), char in picture.items()
        if char == "." and (x - 1, y) not in picture and (x + 1, y) not in picture
    ]
    for wanted in (2 + dice.below(2) + height // 40, height - 3 - dice.below(1 + height // 8)):
        picture[min(along, key=lambda cell: (3 * cell[0] + abs(cell[1] - wanted), cell))] = "o"
