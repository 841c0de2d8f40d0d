"""Turn the time between frames into whole ticks."""

_LONGEST_FRAME = 0.1
_JITTER = 0.002
_LONGEST_THOUGHT = 0.04


class Clock:
    def __init__(self) -> None:
        self._owed = 0.0

    @property
    def ticks_behind(self) -> float:
        """The part of a tick that is still to pass before the next."""
        return 1 - self._owed

    def ticks(self, seconds: float, per_second: float) -> int:
        """After a stall the game goes on from where it was, and does not rush to catch up."""
        if abs(seconds * per_second - 1) < _JITTER * per_second:
            # A display that runs at the game's own rate gets one tick to each frame, with no stutter.
            return 1
        self._owed += min(seconds, _LONGEST_FRAME) * per_second
        whole = int(self._owed)
        self._owed -= whole
        return whole


def time_to_think(frame_seconds: float) -> float:
    """Half of each frame, so that a display which is slow already does not slow the thinking too."""
    return min(max(frame_seconds, 1 / 60) / 2, _LONGEST_THOUGHT)
