"""Turn the time between frames into whole ticks."""

from ecs_games.core.world import TICKS_PER_SECOND
from ecs_games.play.playthrough import Playthrough

_LONGEST_FRAME = 0.1
_JITTER = 0.002
_LONGEST_SLICE = 0.04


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


def tick_rate(play: Playthrough, turns_per_second: float) -> float:
    """The game's ticks in a second. A game of turns has no rate of its own, and gets the one that is given."""
    clock = play.game.settings.clock
    return TICKS_PER_SECOND if clock == "real" else turns_per_second if clock == "turn" else clock


def time_to_think(frame_seconds: float) -> float:
    """The seconds for background work, such as a search: half a frame, so it keeps pace on a slow display."""
    return min(max(frame_seconds, 1 / 60) / 2, _LONGEST_SLICE)
