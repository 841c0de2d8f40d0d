"""Movement: carry entities from cell to cell. `board.step` reports each step as Moved or Blocked."""

from ecs_games.board.footing import supports
from ecs_games.board.heading import choose_again, middle, stride
from ecs_games.board.together import step_together
from ecs_games.components import AI, CELL, STILL, Direction, Falls, Player, Position, Restless, Velocity
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Velocity, while_frozen=True)
def movement(world: World) -> None:
    """Move what has a heading or has been told to step. Emit Moved or Blocked."""
    movers = world.query(Position, Velocity)
    if world.frozen:
        movers = [row for row in movers if world.has(row[0], Restless)]
    due = [entity for entity, _, velocity in movers if advance(world, velocity)]
    # All take one step before any takes a second, so that every cell on the way counts.
    while due and (due := walk(world, due)):
        world.between_cells()


def advance(world: World, velocity: Velocity) -> bool:
    """Add one tick's progress across the cell. True when a step is due."""
    if velocity.wait:
        velocity.wait -= 1
        return False
    if velocity.heading != STILL:
        velocity.progress += stride(world, velocity.speed)
        if velocity.progress >= CELL:
            return True
    return velocity.nudge is not None


def walk(world: World, entities: list[int]) -> list[int]:
    """Have each take the step that is due: a nudge first, and then its heading. Give those with another due."""
    movers = {entity: velocity for entity in entities if (velocity := world.find(entity, Velocity))}
    steps = {entity: velocity.nudge or velocity.heading for entity, velocity in movers.items()}
    went = set(
        step_together(world, {entity: way for entity, way in steps.items() if _is_able(world, entity, way)})
    )
    return [
        entity for entity, velocity in movers.items() if _finish_step(velocity, steps[entity], entity in went)
    ]


def _is_able(world: World, entity: int, way: Direction) -> bool:
    """One who `falls` can climb only off something."""
    if way[1] < 0 and world.has(entity, Falls) and (world.has(entity, Player) or world.has(entity, AI)):
        return bool(supports(world, entity))
    return way != STILL


def _finish_step(velocity: Velocity, way: Direction, went: bool) -> bool:
    if velocity.nudge is not None:
        velocity.last, velocity.nudge = way, None
    else:
        choose_again(velocity)
        velocity.drift, velocity.sliding = (0, 0), went
        if went:
            velocity.last, velocity.progress = way, velocity.progress - CELL
        else:
            velocity.progress = middle(velocity.heading) if velocity.motion == "glide" else 0
    return velocity.progress >= CELL and velocity.heading != STILL
