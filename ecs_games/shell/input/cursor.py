"""The one pointer that the mouse, the keys and the pads all move, and the commands that it gives."""

from ecs_games.components import Cell, Direction
from ecs_games.play.inputs import Inputs, click, drag
from ecs_games.shell.screen import Mark


class Cursor:
    def __init__(self, middle: Cell) -> None:
        self.cell: Cell | None = None
        """None while it is hidden."""
        self.lifted: Cell | None = None
        """The cell that has been picked up, where a drag will start."""
        self.last = middle
        """Where it is, or would show again."""

    def point(self, cell: Cell | None) -> None:
        self.cell, self.last = cell, cell or self.last

    def reveal(self, width: int, height: int) -> Cell:
        """Show it where it last was, or as near as a board of this size allows."""
        cell = min(max(self.last[0], 0), width - 1), min(max(self.last[1], 0), height - 1)
        self.point(cell)
        return cell

    def move(self, way: Direction, inputs: Inputs) -> str | None:
        """Move by one cell. In a game of swaps, whatever has been picked up is swapped that way."""
        board = inputs.world.board
        x, y = self.reveal(board.width, board.height)
        self.point((x + way[0], y + way[1]))
        end = self.reveal(board.width, board.height)
        return self.drop(end, inputs) if self.lifted and inputs.swaps(self.lifted) else None

    def click(self, cell: Cell, inputs: Inputs) -> str | None:
        """On a thing that can be dragged but not clicked, one click picks it up and the next drops it."""
        if self.lifted or (inputs.drags and not inputs.can_click(cell)):
            return self.grab(cell, inputs)
        return click(cell)

    def right_click(self, cell: Cell, inputs: Inputs) -> str | None:
        """Put back what has been picked up. In a game with no use for the right button, it is a plain click."""
        if self.lifted:
            self.lifted = None
            return None
        return click(cell, right=True) if inputs.right_clicks else self.click(cell, inputs)

    def grab(self, cell: Cell, inputs: Inputs) -> str | None:
        """Pick up, put back, or drop here. Where a drag cannot end, another begins."""
        if command := self.drop(cell, inputs):
            return command
        self.lifted = cell if cell != self.lifted and inputs.can_lift(cell) else None
        return None

    def drop(self, end: Cell, inputs: Inputs) -> str | None:
        if self.lifted is None or not inputs.can_drop(self.lifted, end):
            return None
        start, self.lifted = self.lifted, None
        return drag(start, end)

    def marks(self) -> tuple[Mark, ...]:
        colors = {self.cell: "white", self.lifted: "gold"}
        return tuple(Mark(cell, color) for cell, color in colors.items() if cell)
