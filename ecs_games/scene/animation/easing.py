"""Easing: what moves by whole cells is drawn gliding from one to the next."""

import math

_CELLS_PER_SECOND = 11.0
# A longer move is a leap, such as through a portal, and is shown at once.
_LONGEST_GLIDE = 2.5


class Easing:
    """Remembers where each entity was drawn in the last frame."""

    def __init__(self) -> None:
        self._last_frame: dict[int, tuple[float, float]] = {}
        self._this_frame: dict[int, tuple[float, float]] = {}
        self._since_frame = self._frame_seconds = 0.0
        self.ticks_behind = 0.0
        """Frames fall between ticks, so bodies are drawn this far back along their last stride."""

    def advance(self, seconds: float) -> None:
        self._since_frame += seconds

    def forget(self) -> None:
        """For a new world, in which the same numbers mean other entities."""
        self._last_frame, self._this_frame = {}, {}

    def begin_frame(self) -> None:
        self._last_frame, self._this_frame = self._this_frame, {}
        self._frame_seconds, self._since_frame = self._since_frame, 0.0

    def at(self, entity: int, x: float, y: float) -> tuple[float, float]:
        """Where to draw an entity that belongs at (x, y). Asked twice in a frame, it answers the same."""
        old_x, old_y = self._last_frame.get(entity, (x, y))
        gap = math.hypot(x - old_x, y - old_y)
        # What has fallen behind hurries.
        stride = _CELLS_PER_SECOND * self._frame_seconds * max(gap, 1) ** 2
        if stride < gap < _LONGEST_GLIDE:
            x, y = old_x + (x - old_x) * stride / gap, old_y + (y - old_y) * stride / gap
        self._this_frame[entity] = (x, y)
        return x, y
