"""Draw a tiling as a picture: corridors between its pieces, then pellets, the house and those who start."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from ecs_games.components import COMPASS, Cell
from ecs_games.core.dice import Dice
from ecs_games.systems.maze.generating.lattice import Lattice
from ecs_games.systems.maze.generating.tiling import Tiling

Picture = dict[Cell, str]
"""What is not wall."""


def carve(dice: Dice, lattice: Lattice, tiling: Tiling) -> list[str]:
    width, middle = lattice.width, lattice.middle
    centre = (width - 1) // 2
    # For each corner of a block, the x of the upright corridor through it, and the y of the level one.
    xs = _straightened(dice, lattice.xs, lattice.rows, lambda x, y: tiling[x - 1, y] != tiling[x, y])
    ys = _straightened(dice, lattice.ys, middle + 1, lambda y, x: tiling[x, y - 1] != tiling[x, y])

    def corner(x: int, y: int) -> Cell:
        return 0 if x < 0 else centre if x > middle else xs[x, y], ys[y, max(x, 0)]

    half: Picture = {}
    for (x, y), piece in tiling.items():
        for neighbour, end in (((x - 1, y), (x, y + 1)), ((x, y - 1), (x + 1, y))):
            if tiling.get(neighbour, piece) != piece:
                half |= dict.fromkeys(_box(corner(x, y), corner(*end)), ".")
    (left, top), (_, bottom) = corner(middle - 1, lattice.house_row), corner(middle, lattice.house_row + 2)
    start = corner(middle, lattice.start_line)[1]
    _clear_approaches(
        half,
        [cell for cell in _box((left, top), (centre, bottom)) if cell in half],
        longest=4 if lattice.middle > 2 else 0,
    )
    _add_power_pellets(dice, half, lattice.height)
    half |= dict.fromkeys(_box((left + 2, top + 2), (centre, bottom - 2)), " ")
    half |= {(centre, top + 1): "-", (centre, start): " "}
    picture = half | {(width - 1 - x, y): char for (x, y), char in half.items()}
    apart, seat = min(centre - left - 2, 2), (top + bottom) // 2
    picture |= {(centre, top): "1", (centre, seat): "2", (centre - apart, seat): "3"}
    picture |= {(width - 1 - centre + apart, seat): "4", (centre, bottom): "F", (centre, start): "P"}
    return ["".join(picture.get((x, y), "#") for x in range(width)) for y in range(lattice.height)]


def _clear_approaches(half: Picture, round_the_house: list[Cell], longest: int) -> None:
    """As in the arcade, the tunnels, the way round the house and the short ways into it have no pellets."""
    bare = {*round_the_house, *(cell for cell in half if cell[0] == 0)}
    for cell in bare.copy():
        for dx, dy in COMPASS.values():
            way, (x, y) = [], (cell[0] + dx, cell[1] + dy)
            while (x, y) in half and (x + dy, y + dx) not in half and (x - dy, y - dx) not in half:
                way.append((x, y))
                x, y = x + dx, y + dy
            bare.update(way if cell[0] == 0 or len(way) <= longest else ())
    # Nor is a pellet left alone where such ways meet.
    bare |= {(x, y) for x, y in half if all(near in bare for near in _beside(half, x, y))}
    half |= dict.fromkeys(bare, " ")


def _beside(half: Picture, x: int, y: int) -> list[Cell]:
    return [(x + dx, y + dy) for dx, dy in COMPASS.values() if (x + dx, y + dy) in half]


def _straightened(
    dice: Dice, lines: list[range], length: int, is_corridor: Callable[[int, int], bool]
) -> dict[tuple[int, int], int]:
    """Each unbroken corridor takes its own place within the play of its line."""
    places = {}
    for line, play in enumerate(lines):
        for is_open, run in groupby(range(length), partial(is_corridor, line)):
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
    along = [(x, y) for x, y in picture if x and (x - 1, y) not in picture and (x + 1, y) not in picture]
    for wanted in (2 + dice.below(2) + height // 40, height - 3 - dice.below(1 + height // 8)):
        picture[min(along, key=lambda cell: (3 * cell[0] + abs(cell[1] - wanted), cell))] = "o"
