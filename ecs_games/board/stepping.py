"""A step to the next cell, which pushes what it can and reports what stops it. All on a grid move so."""

from collections.abc import Sequence

from ecs_games.board.fitting import EDGE, edge_rule, probe_step
from ecs_games.board.heading import forget_route, note_step
from ecs_games.board.pushing import StepPlan, plan_step
from ecs_games.board.support import has_nothing_to_climb
from ecs_games.components import STILL, Cell, Direction, Position, Pusher, Velocity
from ecs_games.core.checks.arguments import not_a_direction
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.world import World


def can_step(world: World, entity: int, direction: Direction) -> bool:
    """Whether nothing stops a step that way. A push off a board that removes things counts as free."""
    if isinstance(direction, str):
        raise not_a_direction(direction)
    cell = world.get(entity, Position).cell
    if entity in world.entities.having(Pusher):
        plan = plan_step(world, entity, cell, direction)
        return not plan.stops or _pushes_off_the_board(world, plan)
    return not probe_step(world, entity, cell, direction)[1]


def step(world: World, entity: int, direction: Direction) -> bool:
    """Move an entity by one cell and emit Moved, or leave it and emit Blocked. True if it moved.

    After a step along its own heading, its AI or its player chooses a heading again. In a turn-based game,
    the systems after yours hear in the same turn what it has touched.
    """
    if isinstance(direction, str):
        raise not_a_direction(direction)
    velocity = own_velocity(world, entity, direction)
    moved = may_step(world, entity, direction, velocity) and try_move(world, entity, direction)
    if velocity:
        note_step(velocity, direction, moved)
    return moved


def own_velocity(world: World, entity: int, direction: Direction) -> Velocity | None:
    """Its Velocity, if that is taking it in this direction."""
    velocity = world.find(entity, Velocity)
    return velocity if velocity and direction in (velocity.nudge, velocity.heading) else None


def may_step(world: World, entity: int, direction: Direction, velocity: Velocity | None) -> bool:
    """It takes no step, and bumps nothing, if it stands still or would climb thin air."""
    return direction != STILL and not (direction[1] < 0 and velocity and has_nothing_to_climb(world, entity))


def try_move(world: World, entity: int, direction: Direction) -> bool:
    """The step alone. Falling and being carried use this, as they are not the entity's own doing."""
    cell = world.get(entity, Position).cell
    if entity in world.entities.having(Pusher):
        return carry_out(world, entity, direction, plan_step(world, entity, cell, direction))
    end, stops = probe_step(world, entity, cell, direction)
    if stops:
        _bump(world, entity, direction, stops)
        return False
    shift(world, entity, direction, end)
    return True


def carry_out(world: World, entity: int, direction: Direction, plan: StepPlan) -> bool:
    if plan.stops:
        if plan.stuck is not None and _pushes_off_the_board(world, plan):
            world.emit(Blocked(plan.stuck, None, direction))
        _bump(world, entity, direction, list(plan.pushed) or plan.stops)
        return False
    for pushed in reversed(plan.pushed):
        shift(world, pushed, direction, plan.pushed[pushed])
        forget_route(world, pushed)
    shift(world, entity, direction, plan.end)
    return True


def shift(world: World, entity: int, direction: Direction, end: Cell) -> None:
    """This is where a step changes a Position."""
    position = world.get(entity, Position)
    start = position.cell
    position.cell = end
    world.emit(Moved(entity, start, end, direction))


def _pushes_off_the_board(world: World, plan: StepPlan) -> bool:
    return plan.stuck is not None and set(plan.stops) == {EDGE} and edge_rule(world, plan.stuck) == "remove"


def _bump(world: World, entity: int, direction: Direction, stops: Sequence[int]) -> None:
    """It bumps the first solid in its way, and the edge only if there is none."""
    for solid in stops:
        if solid != EDGE:
            world.emit(Blocked(entity, solid, direction))
            return
    world.emit(Blocked(entity, None, direction))
    velocity = world.find(entity, Velocity)
    if velocity and velocity.heading == direction and edge_rule(world, entity) == "bounce":
        cell, (dx, dy) = world.get(entity, Position).cell, direction
        velocity.heading = (
            -dx if EDGE in probe_step(world, entity, cell, (dx, 0))[1] else dx,
            -dy if EDGE in probe_step(world, entity, cell, (0, dy))[1] else dy,
        )
