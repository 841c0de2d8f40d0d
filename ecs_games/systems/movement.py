"""Movement: carry entities from cell to cell.

It reads and writes each Velocity. When a step is due, `board.step` writes the Position and emits Moved,
or else emits Blocked.
"""

from ecs_games.board.heading import middle, stride
from ecs_games.board.simultaneous_moves import step_together
from ecs_games.components import CELL, STILL, Position, Restless, Velocity
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Velocity, while_frozen=True)
def movement(world: World) -> None:
    """Move each entity that has a heading or has been told to step. Emit Moved or Blocked."""
    # In a freeze, only the Restless move on.
    only = world.entities.having(Restless) if world.schedule.frozen else None
    due = []
    for entity, _, velocity in world.query(Position, Velocity, without=world.entities.moving_types, among=only):
        if velocity.wait:
            velocity.wait -= 1
        elif velocity.heading != STILL:
            # Progress across a cell is a whole number from 0 to CELL, so that it is the same everywhere.
            velocity.progress += stride(velocity.speed, world.rate)
            if velocity.progress >= CELL or velocity.nudge:
                due.append(entity)
        elif velocity.nudge:
            due.append(entity)

    while due:
        due = _take_steps(world, due)
        if due:
            # These cross a second cell in this tick. What they met in the first one counts before they go on.
            world.schedule.between_cells()


def _take_steps(world: World, entities: list[int]) -> list[int]:
    """Step each by one cell, and give those that have a further step due."""
    directions, movers = {}, []
    for entity in entities:
        if velocity := world.find(entity, Velocity):
            # A nudge is one step that was asked for, as by a key. It comes first, and uses up no progress.
            directions[entity] = velocity.nudge or velocity.heading
            movers.append((entity, velocity, velocity.nudge is None))

    moved, still_due = step_together(world, directions), []

    for entity, velocity, used_progress in movers:
        if used_progress and entity in moved:
            velocity.progress -= CELL
        elif used_progress:
            # It is blocked, and rests in its cell.
            velocity.progress = middle(velocity.heading) if velocity.motion == "glide" else 0
        if velocity.progress >= CELL and velocity.heading != STILL:
            still_due.append(entity)
    return still_due
