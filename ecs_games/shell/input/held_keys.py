"""Most terminals never report a key's release. For a player with a body, a press counts as a short hold."""

from ecs_games.board.hitboxes import player_moves_freely
from ecs_games.components import Player
from ecs_games.core.world import World
from ecs_games.systems.grid.presses import LongPress

_TAP, _REPEAT, _JUMP = 4, 7, 60
"""Ticks. A tap is short enough to aim by, a repeat lasts until the next, and a jump until it lands."""
_OPPOSITE = {"left": "right", "right": "left", "p2.left": "p2.right", "p2.right": "p2.left"}


class HeldKeys:
    def __init__(self) -> None:
        self._ticks_left: dict[str, int] = {}
        self._jumper: tuple[World, int, str] | None = None
        """The world, the player and the action of a long press, such as a jump."""
        self._jump_ticks = 0

    def stroke(self, world: World, action: str) -> None:
        if not player_moves_freely(world):
            return
        left = self._ticks_left
        for entity, _ in world.query(Player):
            if action in _long_presses(world, entity):
                # The jump's key has stopped the repeats of the held one, so the run-up goes on with it.
                self._ticks_left = dict.fromkeys([*left, action], _JUMP)
                self._jumper, self._jump_ticks = (world, entity, action), 0
                return
        if self._jumper is None:
            left[action] = _REPEAT if left.pop(action, 0) else _TAP
        # A jump is over before a key starts to repeat, so one stroke steers it, and the opposite one stops it.
        elif not left.pop(_OPPOSITE.get(action, ""), 0):
            left[action] = _JUMP

    def next_tick(self) -> list[str]:
        """The actions that count as held in it."""
        if self._jumper:
            world, entity, action = self._jumper
            self._jump_ticks += 1
            if self._jump_ticks > (_JUMP if _long_presses(world, entity).get(action) else _TAP):
                self._jumper, self._ticks_left = None, {}
        held = list(self._ticks_left)
        self._ticks_left = {action: left - 1 for action, left in self._ticks_left.items() if left > 1}
        return held


def _long_presses(world: World, entity: int) -> dict[str, bool]:
    answers = (answer(world, entity) for answer in LongPress.of(world, entity))
    return {action: goes_on for answer in answers for action, goes_on in answer.items()}
