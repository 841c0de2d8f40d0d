"""Movement: carry entities from cell to cell. `board.step` reports each step as Moved or Blocked."""

from ecs_games.board.heading import finish_step, stride
from ecs_games.board.simultaneous_moves import step_together
from ecs_games.board.support import has_nothing_to_climb
from ecs_games.components import CELL, STILL, Position, Restless, Velocity
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Velocity, while_frozen=True)
def movement(world: World) -> None:
    """Move what has a heading or has been told to step. Emit Moved or Blocked."""
    due = advance(world)
    # All take one step before any takes a second, so that every cell on the way counts.
    while due and (due := walk(world, due)):
        world.schedule.between_cells()


def advance(world: World) -> list[int]:
    """Give each mover one tick's progress across its cell. Those with a step due are returned."""
    due = []
    for entity, _, velocity in (
        _restless(world)
        if world.schedule.frozen
        else world.query(Position, Velocity, without=world.entities.moving_types)
    ):
        if velocity.wait:
            velocity.wait -= 1
        elif velocity.heading != STILL:
            velocity.progress += stride(velocity.speed, world.rate)
            if velocity.progress >= CELL or velocity.nudge:
                due.append(entity)
        elif velocity.nudge:
            due.append(entity)
    return due


def walk(world: World, entities: list[int]) -> list[int]:
    """Have each take the step that is due: a nudge first, and then its heading.

    Those with another are returned.
    """
    steps, movers = {}, []
    for entity in entities:
        if velocity := world.find(entity, Velocity):
            way = velocity.nudge or velocity.heading
            movers.append((entity, velocity, way))
            if way != STILL and not (way[1] < 0 and has_nothing_to_climb(world, entity)):
                steps[entity] = way
    went, again = step_together(world, steps), []
    for entity, velocity, way in movers:
        finish_step(velocity, way, entity in went)
        if velocity.progress >= CELL and velocity.heading != STILL:
            again.append(entity)
    return again


def _restless(world: World) -> list[tuple[int, Position, Velocity]]:
    rows = world.query(Position, Velocity, Restless, without=world.entities.moving_types)
    return [row[:3] for row in rows] if rows else []
