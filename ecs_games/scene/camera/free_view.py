"""A view that fingers pan and pinch. Nothing else moves it, so the board holds still under a press."""

import math

from ecs_games.scene.camera.view import Point, View, clamp

_LARGEST_CELL, _SMALLEST_CELL = 72, 1


class FreeView:
    """Lengths on the screen are in the front end's own units, such as CSS pixels."""

    def __init__(self, bounds: View | None, centre: Point, cell: float, whole_from: float) -> None:
        """It starts with cells of this size, unless the whole of `bounds` fits in cells of `whole_from`."""
        self.bounds = bounds
        """The cells that it may show. None is a plane without end."""
        self.whole_from = whole_from
        self._centre, self._cell = centre, cell
        self._is_pinched = False
        self._corner: Point = (0, 0)
        self._size: Point = (0, 0)
        self._ratio = 1.0

    def fit(self, corner: Point, size: Point, ratio: float) -> bool:
        """Give it its place on a screen that has `ratio` pixels to a unit. True if that is a change."""
        before = self._corner, self._size, self._ratio
        self._corner, self._size, self._ratio = corner, size, ratio
        return before != (corner, size, ratio)

    @property
    def cell(self) -> float:
        """The side of a cell. It is a whole number of pixels, so that cells tile without seams."""
        least = self._least_cell
        is_whole = least >= self.whole_from and not self._is_pinched
        return max(int((least if is_whole else max(self._cell, least)) * self._ratio + 1e-6), 1) / self._ratio

    @property
    def view(self) -> View:
        """Its last column and row may show only in part."""
        left, top = (self._middle(axis) - self._span(axis) / 2 for axis in (0, 1))
        return View(left, top, *(max(math.ceil(self._span(axis) - 1e-6), 1) for axis in (0, 1)))

    @property
    def hidden(self) -> tuple[float, float, float, float]:
        """How many cells are out of sight to the left, above, to the right and below."""
        if self.bounds is None:
            return math.inf, math.inf, math.inf, math.inf
        view, bounds = self.view, self.bounds
        left, top = view.left - bounds.left, view.top - bounds.top
        return left, top, bounds.width - self._span(0) - left, bounds.height - self._span(1) - top

    @property
    def is_whole(self) -> bool:
        return max(self.hidden) < 0.01

    def pan(self, dx: float, dy: float) -> None:
        """Move the board by this much on the screen."""
        self._centre = self._middle(0) - dx / self.cell, self._middle(1) - dy / self.cell

    def zoom(self, factor: float, about: Point) -> None:
        """What is under the point `about` of the screen stays there."""
        before, centre = self.cell, (self._middle(0), self._middle(1))
        start = max(self._cell, self._least_cell) if self._is_pinched else before
        self._cell = clamp(start * factor, self._least_cell, max(_LARGEST_CELL, self._least_cell))
        self._is_pinched = True
        dx, dy = (about[axis] - self._corner[axis] - self._size[axis] / 2 for axis in (0, 1))
        shrinking = 1 / before - 1 / self.cell
        self._centre = centre[0] + dx * shrinking, centre[1] + dy * shrinking

    @property
    def _least_cell(self) -> float:
        if self.bounds is None:
            return _SMALLEST_CELL
        return min(self._size[0] / self.bounds.width, self._size[1] / self.bounds.height)

    def _span(self, axis: int) -> float:
        """How many cells show."""
        return min(self._size[axis] / self.cell, self.bounds[2 + axis] if self.bounds else math.inf)

    def _middle(self, axis: int) -> float:
        if self.bounds is None:
            return self._centre[axis]
        start, half = self.bounds[axis], self._span(axis) / 2
        return clamp(self._centre[axis], start + half, start + self.bounds[2 + axis] - half)
