"""The recent past of a playthrough. Rewind and undo both go back through it."""

import math
from collections import deque

from ecs_games.play.playthrough import Moment, Playthrough

MOMENTS_PER_SECOND = 20
_SECONDS_KEPT = 32
_TURNS_KEPT = 10_000


class History:
    def __init__(self, play: Playthrough) -> None:
        self._play = play
        self.by_turns = play.game.settings.clock == "turn"
        most = _TURNS_KEPT if self.by_turns else _SECONDS_KEPT * MOMENTS_PER_SECOND
        self._moments: deque[Moment] = deque(maxlen=most)

    def note(self, ticks_per_second: float = 60) -> None:
        """Take a snapshot if one is due. Call this before each tick."""
        gap = 1 if self.by_turns else math.ceil(ticks_per_second / MOMENTS_PER_SECOND)
        if not self._moments or self._play.world.tick - self._moments[-1].tick >= gap:
            self.mark()

    def mark(self) -> None:
        """Take a snapshot to go back to."""
        self._moments.append(self._play.snapshot())

    def forget_last(self) -> None:
        self._moments.pop()

    def clear(self) -> None:
        self._moments.clear()

    def back(self) -> bool:
        """Go back by one moment, if there is one."""
        if not self._moments:
            return False
        self._play.restore(self._moments.pop())
        return True
