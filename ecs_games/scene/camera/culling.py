"""Find what is in and around a view, so that the rest of a large board costs a frame nothing."""

import math
from itertools import chain, product

from ecs_games.core.world import World
from ecs_games.scene.camera.view import View
from ecs_games.scene.scene import Row
from ecs_games.scene.scenery import Scenery, scenery_of

MARGIN = 4
"""How far from its cell a thing can show, by being large or by gliding."""
# The columns that are kept change by this many at once, so that a row is seldom cut afresh.
_STRIDE = 2


def in_view(world: World, view: View | None) -> tuple[tuple[Row, ...], list[int]]:
    """The rows of static sprites, and the dynamic entities, oldest first."""
    if view is None:
        scenery = scenery_of(world)
        return scenery.rows, sorted(scenery.dynamic)
    return world.cache.get(_Culler).look(world, view)


class _Culler:
    def __init__(self, world: World) -> None:
        self._scenery = world.cache.get(Scenery)
        self._columns = range(0)
        self._cuts: dict[int, tuple[Row, Row]] = {}
        """For each row in view, the whole of it and the part."""

    def look(self, world: World, view: View) -> tuple[tuple[Row, ...], list[int]]:
        board, left, top = world.board, int(view.left) // _STRIDE * _STRIDE, math.floor(view.top)
        columns = range(left - MARGIN, left + view.width + _STRIDE + MARGIN)
        rows = range(top - MARGIN, top + view.height + 1 + MARGIN)
        if columns != self._columns:
            self._columns, self._cuts = columns, {}
        cells = product(_and_opposite(columns, board.width), _and_opposite(rows, board.height))
        near = set(chain.from_iterable(filter(None, map(world.space.occupants.get, cells))))
        rows = range(max(rows.start, 0), min(rows.stop, board.height))
        # What was last drawn here may since have moved away or been removed.
        self._scenery.catch_up(world, near.union([sprite.entity for row in self._cut(rows) for sprite in row]))
        still = ((),) * rows.start + self._cut(rows) + ((),) * (board.height - rows.stop)
        return still, sorted(near & self._scenery.dynamic)

    def _cut(self, rows: range) -> tuple[Row, ...]:
        cuts = {}
        for y in rows:
            whole, cut = self._scenery.rows[y], self._cuts.get(y)
            if cut is None or cut[0] is not whole:
                cut = whole, tuple([sprite for sprite in whole if sprite.x in self._columns])
            cuts[y] = cut
        self._cuts = cuts
        return tuple([part for _, part in cuts.values()])


def _and_opposite(span: range, size: int) -> set[int]:
    """What hangs over a wrapping edge shows at the other side too."""
    return {*span, *(edge % size for edge in (-1, size) if edge in span)}
