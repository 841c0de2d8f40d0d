"""A piece is held, turned, shifted and dropped in that order within a tick.

Quick presses may come in another.
"""

from ecs_games.components import Piece
from ecs_games.core.schedule.system import Phase, SeveralPresses, system
from ecs_games.core.world import World

_STAGES = {"hold": 0, "rotate": 1, "rotate_back": 1, "up": 1, "left": 2, "right": 2, "down": 3, "drop": 4}
_MOST_WAITING = 8


@system(Phase.INPUT, needs=Piece, on=SeveralPresses, before=("act_before_moving", "player_input"))
def order_presses(world: World) -> None:
    """Delay a press to the next tick if it would otherwise act before an earlier press."""
    controls = world.controls
    presses, reached = controls.waiting + controls.pressed, -1
    controls.pressed, controls.waiting = presses, ()
    for at, action in enumerate(presses):
        if action in _STAGES and _STAGES[action] <= reached:
            controls.pressed, controls.waiting = presses[:at], presses[at : at + _MOST_WAITING]
            return
        reached = _STAGES.get(action, reached)
