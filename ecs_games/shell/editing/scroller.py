"""The editor's view of a large level. It moves by whole cells, and only when it is asked to."""

from ecs_games.components import Board, Cell
from ecs_games.scene.camera.view import Display, Point, View, clamp, size_of_view

# A mouse on its way to the brushes crosses the edge too, so it must rest there a moment.
_REST_SECONDS, _SECONDS_PER_CELL = 0.3, 0.04
_CURSOR_MARGIN = 2


class Scroller:
    def __init__(self) -> None:
        self.view: View | None = None
        """None while the whole level shows."""
        self.held = False
        """A stroke is being drawn, and nothing may move under it."""
        self.mouse: Point | None = None
        """Where it rests, in cells from the view's corner."""
        self.hovering = False
        """The mouse was moved to where it rests. Only then does resting at an edge scroll the view."""
        self._board, self._rested = Board(1, 1), 0.0

    def fit(self, board: Board, display: Display | None, cursor: Cell) -> None:
        size, before = size_of_view(board, display), self.view
        if board == self._board and (self.held or (before and before[2:] == size)):
            return
        self.held = False
        left, top = before[:2] if before else (0, 0)
        self._board, self.view = board, None if size == (board.width, board.height) else View(left, top, *size)
        self.reveal(cursor, margin=0)

    def let_go(self) -> None:
        self.mouse, self.held = None, False

    def scroll(self, dx: float, dy: float) -> None:
        if (view := self.view) and not self.held:
            self.view = view._replace(
                left=clamp(view.left + dx, 0, self._board.width - view.width),
                top=clamp(view.top + dy, 0, self._board.height - view.height),
            )

    def wheel(self, cells: int, sideways: bool) -> None:
        """A level that is only too wide has only one way to go."""
        if self.view and (sideways or self.view.height == self._board.height):
            self.scroll(cells, 0)
        else:
            self.scroll(0, cells)

    def reveal(self, cell: Cell, margin: int = _CURSOR_MARGIN) -> None:
        if view := self.view:
            self.scroll(
                _push(cell[0] - view.left, view.width, margin), _push(cell[1] - view.top, view.height, margin)
            )

    def advance(self, seconds: float) -> None:
        """A mouse that rests in the outermost cells pushes the view along."""
        view, mouse = self.view, self.mouse
        dx, dy = (
            (_push(int(mouse[0]), view.width, 1), _push(int(mouse[1]), view.height, 1))
            if view and mouse
            else (0, 0)
        )
        self._rested = self._rested + seconds if (dx or dy) and self.hovering else 0.0
        while self._rested >= _REST_SECONDS:
            self._rested -= _SECONDS_PER_CELL
            self.scroll(dx, dy)

    def under_mouse(self) -> Cell | None:
        return self.view.cell_at(self.mouse) if self.view and self.mouse else None


def _push(at: float, size: int, margin: int) -> float:
    """How far a view must move to have this place in it `margin` from its edges."""
    margin = min(margin, (size - 1) // 2)
    return at - clamp(at, margin, size - 1 - margin)
