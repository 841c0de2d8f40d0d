"""Point-blank range: a shot that spawns in its target's cell hits it, even if it leaves in the same tick."""

from ecs_games.board.contacts import in_order, sharing_a_cell
from ecs_games.board.heading import stride
from ecs_games.components import CELL, STILL, Position, Velocity
from ecs_games.core.events import Launched, Touched
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Velocity, on=Launched)
def point_blank(world: World) -> None:
    """Emit Touched for a new mover that will have left its first cell before `collision` looks."""
    met = []
    for shot in (event.entity for event in world.events(Launched)):
        if not world.schedule.frozen and world.has(shot, Position) and _is_about_to_step(world, shot):
            met += [(shot, other) for other in sharing_a_cell(world, shot)]
    for first, second in in_order(world, met):
        world.emit(Touched(first, second))


def _is_about_to_step(world: World, entity: int) -> bool:
    velocity = world.find(entity, Velocity)
    if velocity is None or velocity.wait or velocity.heading == STILL:
        return False
    return velocity.progress + stride(velocity.speed, world.rate) >= CELL
