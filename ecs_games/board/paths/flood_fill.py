"""Breadth-first search of a board, which goes only as far as it is asked about.

Cells are numbered, so that a step is an addition and what is known of them is one flat list.
"""

from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress, product

from ecs_games.components import COMPASS, Cell, Direction
from ecs_games.core import limits
from ecs_games.core.world import World

Exit = tuple[Direction, Cell]
ExitsOf = Callable[[Cell], Iterable[Exit]]
# What a flood has for a cell that it has not reached, in place of a number of steps.
_OPEN, _UNKNOWN = -1, -2
_MARK_OF = bytes.maketrans(b"\0\1", array("b", [_UNKNOWN, _OPEN]).tobytes())


class NavGrid:
    """The cells that can be stepped into, column by column, with a border of one cell all round."""

    def __init__(self, world: World) -> None:
        """It starts with none open, and a flood over such a grid asks about every cell."""
        self.board = world.board
        self.width = min(world.board.width, limits.BOARD_SIDE)
        self.height = min(world.board.height, limits.BOARD_SIDE)
        self.stride = self.height + 2
        self.plain = bytearray((self.width + 2) * self.stride)
        """1 for a cell from which the ways lead to its open neighbours, and nowhere else."""
        self.blank = [_UNKNOWN] * len(self.plain)

    def open_all_but(self, solids: Iterable[Cell], passable: Iterable[Cell], is_walled: bool) -> None:
        """Unless the board `is_walled`, there may be a way over its edge."""
        width, height, stride, plain = self.width, self.height, self.stride, self.plain
        columns = [bytearray(b"\1") * height for _ in range(width)]
        for cells, is_open in ((solids, 0), (passable, 1)):
            for x, y in cells:
                if 0 <= x < width and 0 <= y < height:
                    columns[x][y] = is_open
        plain[stride:-stride] = b"".join([b"\0" + column + b"\0" for column in columns])
        self.blank = array("b", plain.translate(_MARK_OF)).tolist()
        if not is_walled or (width, height) != (self.board.width, self.board.height):
            plain[stride : 2 * stride] = plain[-2 * stride : -stride] = bytes(stride)
            plain[1::stride] = plain[height::stride] = bytes(width + 2)


class Flood(Mapping[Cell, int]):
    """The number of steps to each cell that can be reached, nearest first."""

    def __init__(
        self,
        grid: NavGrid,
        starts: Iterable[Cell],
        exits_of: ExitsOf,
        directions: Collection[Direction] = tuple(COMPASS.values()),
        unusual: Iterable[Cell] = (),
    ) -> None:
        """`exits_of` is asked about `unusual` cells, and any that the grid does not have as plain."""
        self._chart, self._exits_of = grid, exits_of
        self._steps, self._plain = grid.blank.copy(), grid.plain.copy()
        self._offsets = [dx * grid.stride + dy if (dx, dy) in directions else 0 for dx, dy in COMPASS.values()]
        self._off_grid: dict[Cell, int] = {}
        self._off_grid_cells: list[Cell] = []
        self._reached, self._front, self._depth = array("i"), list[int](), 0
        for cell in unusual:
            self._plain[self._number(cell)] = 0
        self.add_starts(starts)

    def add_starts(self, starts: Iterable[Cell]) -> None:
        """Go on from these cells too, as if they had just been reached."""
        for number in map(self._number, starts):
            if self._steps[number] < 0:
                self._steps[number] = self._depth
                self._front.append(number)
                self._reached.append(number)

    def steps_to(self, cell: Cell) -> int | None:
        number, steps = self._number(cell), self._steps
        while steps[number] < 0 and self._front:
            self._advance()
        return steps[number] if steps[number] >= 0 else None

    def on_board(self) -> list[Cell]:
        """The cells of the board that it reaches, in the order that `sorted` gives."""
        self._finish()
        grid, is_reached = self._chart, bytearray(len(self._steps))
        for number in self._reached:
            is_reached[number] = 1
        columns = range(grid.stride, (grid.width + 1) * grid.stride, grid.stride)
        marks = b"".join(is_reached[top + 1 : top + 1 + grid.height] for top in columns)
        found = list(compress(product(range(grid.width), range(grid.height)), marks))
        beyond = [cell for cell in self._off_grid if cell in grid.board and cell in self]
        return sorted(found + beyond) if beyond else found

    @cached_property
    def whole(self) -> dict[Cell, int]:
        self._finish()
        return {self._cell(number): self._steps[number] for number in self._reached}

    def __getitem__(self, cell: Cell) -> int:
        if (steps := self.steps_to(cell)) is None:
            raise KeyError(cell)
        return steps

    def __contains__(self, cell: Cell) -> bool:  # type: ignore[override]
        return self.steps_to(cell) is not None

    def __iter__(self) -> Iterator[Cell]:
        done = 0
        while done < len(self._reached) or self._front:
            if done == len(self._reached):
                self._advance()
            fresh, done = self._reached[done:], len(self._reached)
            yield from map(self._cell, fresh)

    def __len__(self) -> int:
        self._finish()
        return len(self._reached)

    def _finish(self) -> None:
        while self._front:
            self._advance()

    def _advance(self) -> None:
        steps, plain, (up, left, down, right), front = self._steps, self._plain, self._offsets, []
        depth = self._depth = self._depth + 1
        for number in self._front:
            if plain[number]:
                # Most of the time goes here, and a loop over the four takes half as long again.
                if steps[end := number + up] == _OPEN:
                    steps[end] = depth
                    front.append(end)
                if steps[end := number + left] == _OPEN:
                    steps[end] = depth
                    front.append(end)
                if steps[end := number + down] == _OPEN:
                    steps[end] = depth
                    front.append(end)
                if steps[end := number + right] == _OPEN:
                    steps[end] = depth
                    front.append(end)
                continue
            for _, cell in self._exits_of(self._cell(number)):
                if steps[end := self._number(cell)] < 0:
                    steps[end] = depth
                    front.append(end)
        self._front = front
        self._reached.fromlist(front)

    def _number(self, cell: Cell) -> int:
        (x, y), grid = cell, self._chart
        if 0 <= x < grid.width and 0 <= y < grid.height:
            return (x + 1) * grid.stride + y + 1
        if cell not in self._off_grid:
            self._off_grid[cell] = len(self._steps)
            self._off_grid_cells.append(cell)
            self._steps.append(_UNKNOWN)
            self._plain.append(0)
        return self._off_grid[cell]

    def _cell(self, number: int) -> Cell:
        grid = self._chart
        if number >= len(grid.plain):
            return self._off_grid_cells[number - len(grid.plain)]
        return number // grid.stride - 1, number % grid.stride - 1


class Floods(dict[Cell, Flood]):
    """The floods from the latest targets, as many as fit a few megabytes."""

    _FEWEST, _MOST, _CELLS = 16, 256, 1_000_000

    def __init__(self, start_from: Callable[[Cell], Flood]) -> None:
        self._start_from = start_from

    def __missing__(self, target: Cell) -> Flood:
        flood = self._start_from(target)
        if len(self) >= max(self._FEWEST, min(self._MOST, self._CELLS // len(flood._steps))):
            del self[next(iter(self))]
        self[target] = flood
        return flood
