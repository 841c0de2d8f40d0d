"""Who is nearest, as the crow flies."""

from bisect import bisect_left, insort
from collections.abc import Collection

from ecs_games.board.fitting import NOBODY
from ecs_games.components import Cell
from ecs_games.components.values import Selector
from ecs_games.core.changes import ChangeReader
from ecs_games.core.world import World

# Among this many, it is quickest to look at each.
_FEW = 8
_Row = tuple[int, int, int]


def distance_squared(cell: Cell, other: Cell) -> int:
    return (other[0] - cell[0]) ** 2 + (other[1] - cell[1]) ** 2


def nearest(world: World, cell: Cell, selector: Selector, but: int = NOBODY) -> int | None:
    """The nearest such entity in a straight line, other than the entity `but`. A tie goes to the oldest."""
    members = world.entities.named(selector)
    if len(members) > _FEW:
        indexes = world.cache.get(_no_indexes_yet)
        if selector not in indexes:
            indexes[selector] = _SortedByX(world.entities.watch())
        indexes[selector].catch_up(world, members)
        return indexes[selector].nearest(cell, but)
    best: tuple[int, int] | None = None
    for other in members:
        if other != but and (there := world.cell_of(other)):
            found = (distance_squared(cell, there), other)
            best = found if best is None or found < best else best
    return best[1] if best else None


class _SortedByX:
    """The members of one kind from left to right, so that a search can stop at those too far to the side."""

    def __init__(self, changes: ChangeReader) -> None:
        self._changes = changes
        self._rows: list[_Row] = []
        self._row_of: dict[int, _Row] = {}

    def catch_up(self, world: World, members: Collection[int]) -> None:
        fresh = []
        for entity in self._changes.take():
            if entity in self._row_of:
                del self._rows[bisect_left(self._rows, self._row_of.pop(entity))]
            if entity in members and (cell := world.cell_of(entity)):
                self._row_of[entity] = row = (*cell, entity)
                fresh.append(row)
        if len(fresh) > _FEW:
            self._rows = sorted(self._rows + fresh)
        else:
            for row in fresh:
                insort(self._rows, row)

    def nearest(self, cell: Cell, but: int) -> int | None:
        (x, y), rows = cell, self._rows
        least, found, middle = float("inf"), None, bisect_left(rows, cell)
        for outwards in (range(middle, len(rows)), range(middle - 1, -1, -1)):
            for at in outwards:
                across, down, other = rows[at]
                gap = (across - x) * (across - x)
                if gap > least:
                    break
                gap += (down - y) * (down - y)
                if other != but and (gap < least or (gap == least and other < (found or 0))):
                    least, found = gap, other
        return found


def _no_indexes_yet(_: World) -> dict[Selector, _SortedByX]:
    return {}
