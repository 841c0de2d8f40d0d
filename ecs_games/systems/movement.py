"""Movement: carry entities from cell to cell, and report what blocks them."""

from ecs_games.board.heading import middle
from ecs_games.board.terrain import blocker, edge_rule, fits, next_cell
from ecs_games.components import (
    CELL,
    STILL,
    Cell,
    Collider,
    Direction,
    Position,
    Pushable,
    Pusher,
    Restless,
    Velocity,
)
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Velocity, while_frozen=True)
def movement(world: World) -> None:
    """Move what has a heading or has been told to step. Emit Moved or Blocked."""
    movers = world.query(Position, Velocity)
    if world.tick < world.frozen_until:
        movers = [row for row in movers if world.has(row[0], Restless)] if world.query(Restless) else []
    per_speed = CELL / world.rate
    by_turns = world.rate == 1
    for entity, position, velocity in movers:
        if velocity.wait:
            velocity.wait -= 1
            continue
        if velocity.nudge is not None:
            velocity.last, velocity.nudge = velocity.nudge, None
            take_step(world, entity, position, velocity.last)
        if velocity.heading != STILL:
            # This is `stride`, written out because it runs for every mover on every tick.
            gain = int(velocity.speed * per_speed + 0.999)
            velocity.progress = progress = velocity.progress + (CELL if by_turns and gain > CELL else gain)
            if progress >= CELL:
                _advance(world, entity, position, velocity)


def stride(world: World, speed: float) -> int:
    """The progress that a speed makes in one tick. Rounding up keeps a step of 17 ticks from taking 18."""
    gain = int(speed * (CELL / world.rate) + 0.999)
    return min(gain, CELL) if world.rate == 1 else gain


def _advance(world: World, entity: int, position: Position, velocity: Velocity) -> None:
    velocity.arrived = True
    velocity.drift = (0, 0)
    while velocity.progress >= CELL:
        velocity.progress -= CELL
        heading = velocity.heading
        velocity.sliding = take_step(world, entity, position, heading)
        if not velocity.sliding:
            velocity.progress = middle(velocity.heading) if velocity.motion == "glide" else 0
            return
        velocity.last = heading


def take_step(world: World, entity: int, position: Position, direction: Direction) -> bool:
    """Move an entity by one cell and emit Moved, or leave it and emit Blocked."""
    start = position.cell
    end = next_cell(world, start, direction, entity)
    collider = world.find(entity, Collider)
    if collider is not None and collider.cells != ((0, 0),):
        end = end or (start[0] + direction[0], start[1] + direction[1])
        for dx, dy in () if fits(world, entity, collider.cells, *end) else collider.cells:
            cell = next_cell(world, (start[0] + dx, start[1] + dy), direction, entity)
            if not _make_way(world, entity, position, cell, direction):
                return False
    elif (end is None or end in world.space.solids or world.has(entity, Pusher)) and not _make_way(
        world, entity, position, end, direction
    ):
        return False
    assert end is not None
    position.cell = end
    world.emit(Moved(entity, start, end, direction))
    return True


def _make_way(world: World, entity: int, position: Position, cell: Cell | None, direction: Direction) -> bool:
    if cell is None:
        _meet_edge(world, entity, position, direction)
        return False
    pusher = world.find(entity, Pusher)
    if pusher and (pushed := world.at(*cell, Pushable)):
        if not _push(world, entity, cell, direction, pusher.strength):
            world.emit(Blocked(entity, pushed[0], direction))
            return False
        return True
    other = blocker(world, entity, cell)
    if other is not None:
        world.emit(Blocked(entity, other, direction))
    return other is None


def _push(world: World, pusher: int, cell: Cell | None, direction: Direction, strength: int) -> bool:
    """Shift the row of pushables that begins at the cell, if all of it can go."""
    row: list[tuple[int, Cell]] = []
    movers: tuple[int, ...] = (pusher,)
    for _ in range(strength + 1):
        if cell is None:
            return False
        pushed = world.at(*cell, Pushable)
        if any(blocker(world, mover, cell) not in (None, *pushed) for mover in movers):
            return False
        if any((ways := world.get(each, Pushable).ways) and direction not in ways for each in pushed):
            return False
        if not pushed:
            for entity, end in reversed(row):
                position = world.get(entity, Position)
                start, position.cell = position.cell, end
                world.emit(Moved(entity, start, end, direction))
            return True
        movers, cell = pushed, next_cell(world, cell, direction, pushed[0])
        row += [(entity, cell) for entity in pushed if cell is not None]
    return False


def _meet_edge(world: World, entity: int, position: Position, direction: Direction) -> None:
    world.emit(Blocked(entity, None, direction))
    velocity = world.find(entity, Velocity)
    if velocity and velocity.heading == direction and edge_rule(world, entity) == "bounce":
        dx, dy = direction
        velocity.heading = (
            dx if 0 <= position.x + dx < world.board.width else -dx,
            dy if 0 <= position.y + dy < world.board.height else -dy,
        )
