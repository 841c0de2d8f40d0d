"""Dialogue: the text box that `tell` opens is closed in the next tick."""

from ecs_games.components import Dialogue
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.INPUT, needs=Dialogue, while_frozen=True)
def close_dialogue(world: World) -> None:
    """Close the box that `tell` opened. The key that closes it does nothing else."""
    dialogue, controls = world.resource(Dialogue), world.controls
    if not dialogue.texts:
        return
    world.set_resource(Dialogue())
    # The key or click that closed the box must not also act on the game.
    controls.pressed = controls.clicks = controls.right_clicks = controls.drags = ()
    if dialogue.tick == world.tick and world.schedule.frozen_until == world.tick + 2:
        # Words at the start of a level come before its first tick, so their freeze is a tick too long.
        world.schedule.frozen_until -= 1
