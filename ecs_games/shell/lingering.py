"""Most terminals never say that a key is up, so for a body a keystroke counts as held for a moment."""

from ecs_games.components import Body, Jumper, Player
from ecs_games.core.world import World

_TAP, _REPEAT, _JUMP = 4, 7, 24
"""Ticks. A tap is short enough to aim by, a repeat lasts until the next, and a jump reaches its top."""


class Lingering:
    def __init__(self) -> None:
        self._ticks_left: dict[str, int] = {}

    def stroke(self, world: World, action: str) -> None:
        if not world.query(Body, Player):
            return
        left = self._ticks_left
        if any(jumper.action == action.removeprefix("p2.") for _, jumper in world.query(Jumper)):
            # The jump's key has stopped the repeats of the one that was held, so the run-up goes on with it.
            self._ticks_left = dict.fromkeys([*left, action], _JUMP)
        else:
            left[action] = _REPEAT if left.pop(action, 0) else _TAP

    def next_tick(self) -> list[str]:
        """The actions that count as held in it."""
        held = list(self._ticks_left)
        self._ticks_left = {action: left - 1 for action, left in self._ticks_left.items() if left > 1}
        return held
