"""An automaton's cells as the bits of large integers, so that one operation works on thousands.

The plane is cut into tiles, and only those with life in them are kept. A bounded grid is a single tile.
A tile's rows lie end to end, lowest bit first, inside a border of one cell that is empty between steps.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ecs_games.components import Automaton, Cell
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.scene.scene import cells_in

_TILE = (62, 62)
_BAND_BITS = 70_000
Span = tuple[int, int, int]
"""A run of live cells: its first x, its y and its length."""


class Layout(NamedTuple):
    width: int
    height: int
    stride: int
    """Bits from one row to the next: whole bytes, so that a tile is an image as it stands."""
    inside: int
    first_column: int
    last_column: int
    first_row: int


@lru_cache(maxsize=8)
def _layout(width: int, height: int) -> Layout:
    stride = (width + 2 + 7) // 8 * 8

    def each_row(bits: int) -> int:
        return int.from_bytes(bits.to_bytes(stride // 8, "little") * height, "little") << stride

    inside, first_row = each_row((1 << width) - 1 << 1), (1 << stride) - 1 << stride
    return Layout(width, height, stride, inside, each_row(2), each_row(1 << width), first_row)


def layout_of(automaton: Automaton) -> Layout:
    return _layout(*(automaton.size or _TILE))


def population(automaton: Automaton) -> int:
    return sum(bits.bit_count() for bits in automaton.tiles.values())


def is_alive(automaton: Automaton, x: int, y: int) -> bool:
    layout = layout_of(automaton)
    (across, column), (down, row) = divmod(x, layout.width), divmod(y, layout.height)
    return bool(automaton.tiles.get((across, down), 0) >> (row + 1) * layout.stride + column + 1 & 1)


def live_cells(automaton: Automaton) -> Iterator[Cell]:
    width, height, stride = layout_of(automaton)[:3]
    for (across, down), bits in automaton.tiles.items():
        yield from ((across * width + x, down * height + y) for x, y in cells_in(bits, stride))


def paint(automaton: Automaton, spans: Iterable[Span], alive: bool = True) -> None:
    """Whatever lies outside a bounded grid is left out."""
    width, height, stride = layout_of(automaton)[:3]
    rows: dict[Cell, dict[int, int]] = defaultdict(dict)
    for x, y, length in spans:
        down, row = divmod(y, height)
        while length > 0:
            across, column = divmod(x, width)
            part = min(length, width - column)
            if automaton.size is None or (across, down) == (0, 0):
                tile = rows[across, down]
                tile[row] = tile.get(row, 0) | (1 << part) - 1 << column + 1
            x, length = x + part, length - part
        _check_size(len(rows))
    for key, tile in rows.items():
        packed = b"".join(tile.get(row, 0).to_bytes(stride // 8, "little") for row in range(max(tile) + 1))
        bits, before = int.from_bytes(packed, "little") << stride, automaton.tiles.pop(key, 0)
        if after := before | bits if alive else before & ~bits:
            automaton.tiles[key] = after


def step(automaton: Automaton) -> None:
    layout = layout_of(automaton)
    born, survives, tiles = automaton.born, automaton.survives, automaton.tiles
    if automaton.size is None or automaton.wraps:
        tiles = _with_borders(tiles, layout, 0 if automaton.wraps else 1)
    automaton.tiles = {}
    for key, bits in tiles.items():
        if alive := _next_in_bands(bits, layout.stride, born, survives) & layout.inside:
            automaton.tiles[key] = alive
    _check_size(len(automaton.tiles))


def _check_size(tiles: int) -> None:
    if tiles > limits.LIFE_TILES:
        area = f"{limits.LIFE_TILES:,} squares of {_TILE[0]} by {_TILE[1]}"
        raise GameError(
            f"the pattern has spread over more than {area}; put it on a torus, as in B3/S23:T500,500"
        )


def _with_borders(tiles: dict[Cell, int], layout: Layout, reach: int) -> dict[Cell, int]:
    """Copy each tile's edges into its neighbours' borders. With a reach of 0, it is its own neighbour."""
    width, height, stride, _, first_column, last_column, first_row = layout
    wide = tiles.copy()
    for (x, y), bits in tiles.items():
        if edge := bits & first_column:
            wide[x - reach, y] = wide.get((x - reach, y), 0) | edge << width
        if edge := bits & last_column:
            wide[x + reach, y] = wide.get((x + reach, y), 0) | edge >> width
    # Rows are copied second, with their borders, which takes care of the corners.
    tall = wide.copy()
    for (x, y), bits in wide.items():
        if edge := bits & first_row:
            tall[x, y - reach] = tall.get((x, y - reach), 0) | edge << height * stride
        if edge := bits >> height * stride:
            tall[x, y + reach] = tall.get((x, y + reach), 0) | edge
    return tall


def _next_in_bands(alive: int, stride: int, born: tuple[int, ...], survives: tuple[int, ...]) -> int:
    """`_next` makes some twenty numbers as large as `alive`, which is slow unless they are small."""
    rows = alive.bit_length() // stride
    if rows <= max(_BAND_BITS // stride, 4):
        return _next(alive, stride, born, survives)
    middle = rows // 2 * stride
    upper_half = (1 << middle) - 1
    # Each half takes one row of the other with it, as its border.
    upper = _next_in_bands(alive & (upper_half | upper_half << stride), stride, born, survives)
    lower = _next_in_bands(alive >> middle - stride, stride, born, survives)
    return upper & upper_half | lower >> stride << middle


def _next(alive: int, stride: int, born: tuple[int, ...], survives: tuple[int, ...]) -> int:
    """Add up every cell's neighbours at once, a binary digit at a time, as a circuit would."""
    west, east = alive << 1, alive >> 1
    side_ones, side_twos = west ^ east, west & east
    row_ones, row_twos = side_ones ^ alive, side_twos | side_ones & alive
    above, below = row_ones << stride, row_ones >> stride
    either = above ^ below
    ones, carry = either ^ side_ones, above & below | either & side_ones
    above, below = row_twos << stride, row_twos >> stride
    outer, inner = above ^ below, side_twos ^ carry
    twos, outer_fours, inner_fours = outer ^ inner, above & below, side_twos & carry
    if born == (3,) and survives == (2, 3):
        # Conway's rule needs only to know that the count is 2 or 3, which saves a third of the work.
        two_or_three = twos ^ twos & (outer_fours | inner_fours)
        return two_or_three & (ones | alive)
    digits = (ones, twos, outer_fours ^ inner_fours ^ outer & inner, outer_fours & inner_fours)
    result = 0
    for count in {*born, *survives}:
        cells = -1 if count in born and count in survives else ~alive if count in born else alive
        for place, digit in enumerate(digits):
            cells &= digit if count >> place & 1 else ~digit
        result |= cells
    return result
