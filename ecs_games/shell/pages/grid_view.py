"""Which cells the workbench shows. Keys and the mouse move it by whole cells, and fingers move it smoothly."""

import math
from collections.abc import Callable

from ecs_games.components import Cell
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.scene.camera.view import Area, View
from ecs_games.shell.console import Console

_HEIGHTS = (8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)
"""The rows that show at each step of the zoom."""
_WIDEST = 2048
_TOUCHED_CELL = 24
"""In CSS pixels. A finger can draw on cells of this size."""


class GridView:
    def __init__(self, console: Console, first: Area, bounds: Callable[[], Area | None]) -> None:
        """It starts with `first` in view. `bounds` returns the grid's edges, or None if it has none."""
        self._console, self._bounds = console, bounds
        self.zoom_to_fit(first)
        edges = bounds()
        self.free_view = FreeView(View(*edges) if edges else None, self._centre, _TOUCHED_CELL, _TOUCHED_CELL)

    @property
    def area(self) -> Area:
        if self._console.by_touch:
            left, top, width, height = self.free_view.view
            return Area(math.floor(left), math.floor(top), width + (left % 1 > 0), height + (top % 1 > 0))
        height = _HEIGHTS[self._zoom]
        if self._console.in_terminal:
            # A terminal cannot make its cells smaller.
            height = min(height, self._console.room[1])
        width = self._width_for(height)
        left, top = self._centre[0] - width // 2, self._centre[1] - height // 2
        if edges := self._bounds():
            width, height = min(width, edges.width), min(height, edges.height)
            left = min(max(left, edges.left), edges.left + edges.width - width)
            top = min(max(top, edges.top), edges.top + edges.height - height)
        return Area(left, top, width, height)

    @property
    def visible_part(self) -> View | None:
        """Under fingers, the outermost cells of `area` may show only in part. It counts from that corner."""
        if not self._console.by_touch:
            return None
        view = self.free_view.view
        return view._replace(left=view.left % 1, top=view.top % 1)

    def to_board(self, cell: Cell) -> Cell:
        """From a cell that is counted from the corner of the view."""
        area = self.area
        return area.left + cell[0], area.top + cell[1]

    def pan(self, dx: int, dy: int) -> None:
        x, y = self.area.centre
        self._centre = x + dx, y + dy

    def zoom_to_fit(self, area: Area) -> None:
        fitting = (
            zoom
            for zoom, height in enumerate(_HEIGHTS)
            if height >= area.height and self._width_for(height) >= area.width
        )
        self._zoom, self._centre = next(fitting, len(_HEIGHTS) - 1), area.centre

    def zoom(self, step: int, about: Cell | None = None) -> None:
        """A step of 1 zooms out, and -1 in. What is at the cell `about` of the view stays there."""
        before, zoom = self.area, self._zoom
        # On a small grid or in a terminal, several steps may show the same cells.
        while self.area.size == before.size and 0 <= self._zoom + step < len(_HEIGHTS):
            self._zoom += step
        after = self.area
        if after.size == before.size:
            self._zoom = zoom
        elif about:
            left = before.left + about[0] - about[0] * after.width // before.width
            top = before.top + about[1] - about[1] * after.height // before.height
            self.pan(left - after.left, top - after.top)

    def _width_for(self, height: int) -> int:
        across, down = self._console.room
        return min(max(height * across // down, 4), _WIDEST)
