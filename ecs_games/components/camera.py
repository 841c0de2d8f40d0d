"""Which part of a large board is shown."""

from ecs_games.components.declare import resource
from ecs_games.components.values import Selector


@resource(frozen=True, cosmetic=True)
class Camera:
    """Shows part of the board, and scrolls to follow an entity."""

    follows: Selector | None = None
    """Which entities it keeps in view. Without this it follows the players, or else the cursor."""
    size: tuple[int, int] | None = None
    """The columns and rows in view. Without this, as many as are legible."""
    rooms: bool = False
    """Cut the board into rooms of that size, and flip from one to the next."""

    def __post_init__(self) -> None:
        if self.size is not None and min(self.size) < 1:
            raise ValueError("a camera must show at least one cell; write, say, size = [20, 12]")
        if self.rooms and self.size is None:
            raise ValueError("a camera with rooms must know how large one is; add size = [16, 10], say")
