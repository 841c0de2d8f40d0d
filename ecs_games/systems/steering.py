"""Steering: in each cell that an AI enters, choose its way out."""

from collections.abc import Sequence

from ecs_games.board.heading import facing, turn
from ecs_games.board.terrain import Exit, Ways, is_open, ways_for
from ecs_games.components import (
    AI,
    DOWN,
    LEFT,
    RIGHT,
    STILL,
    UP,
    Cell,
    Direction,
    Eaten,
    Frightened,
    Hunter,
    Maze,
    Position,
    Velocity,
    Waiting,
)
from ecs_games.components.values import opposite
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World

_CLOCKWISE = (UP, RIGHT, DOWN, LEFT)


@system(Phase.THINK, needs=AI, while_frozen=True)
def steering(world: World) -> None:
    """Choose the heading of each `ai` that has entered a cell."""
    for entity, position, velocity, ai in world.query(Position, Velocity, AI):
        if velocity.arrived and not (world.has(entity, Waiting) or world.has(entity, Eaten)):
            if ai.mode == "patrol":
                _patrol(world, entity, position.cell, velocity)
            else:
                _steer(world, entity, position.cell, velocity, ai)
            # One with no way out tries again on the next tick.
            velocity.arrived = velocity.heading == STILL


def _patrol(world: World, entity: int, cell: Cell, velocity: Velocity) -> None:
    ahead = RIGHT if velocity.heading == STILL else velocity.heading
    turn(velocity, ahead if is_open(world, entity, cell, ahead) else opposite(ahead))


def _steer(world: World, entity: int, cell: Cell, velocity: Velocity, ai: AI) -> None:
    ways = ways_for(world, entity)
    exits = dict(ways[cell])
    came = facing(velocity)
    if ai.mode in ("chase", "flee"):
        ai.target = nearest(world, cell, ai.of, but=entity)
    if ai.reversing and opposite(came) in exits:
        heading = opposite(came)
    elif ai.plan in exits:
        heading = ai.plan
    else:
        heading = _choose(world, entity, ai, ways, cell, came)
    turn(velocity, heading)
    ai.reversing = False
    planning = ai.plans_ahead and ai.route == "greedy" and heading != STILL
    ai.plan = _choose(world, entity, ai, ways, exits[heading], heading) if planning else None


def _choose(world: World, entity: int, ai: AI, ways: Ways, cell: Cell, came: Direction) -> Direction:
    options = onward(ways[cell], came)
    if not options:
        return STILL
    if world.has(entity, Frightened):
        return _in_panic(world, options)
    if ai.mode == "wander" or ai.target is None:
        return world.random.choice(options)[0]
    if ai.route == "shortest" and (way := shortest_way(ways, cell, ai.target, away=ai.mode == "flee")):
        return way[0]
    if len(options) == 1:
        return options[0][0]
    maze = world.find_resource(Maze)
    if maze and cell in maze.no_up and world.has(entity, Hunter):
        options = [option for option in options if option[0] != UP]
    return greedy_way(options, cell, ai.target, away=ai.mode == "flee")[0]


def _in_panic(world: World, options: Sequence[Exit]) -> Direction:
    """A random way, or if that is shut, the next one clockwise."""
    first = world.random.below(4)
    open_ways = [direction for direction, _ in options]
    return next(way for way in _CLOCKWISE[first:] + _CLOCKWISE[:first] if way in open_ways)


def onward(exits: Sequence[Exit], came: Direction) -> Sequence[Exit]:
    """The exits but the way back, unless that is the only one."""
    back = (-came[0], -came[1])
    return [option for option in exits if option[0] != back] or exits


def greedy_way(options: Sequence[Exit], cell: Cell, target: Cell, away: bool = False) -> Exit:
    """The exit that ends nearest to the target in a straight line. Ties go up, left, down, right."""
    x, y = cell[0] - target[0], cell[1] - target[1]
    gaps = [(x + dx) ** 2 + (y + dy) ** 2 for (dx, dy), _ in options]
    return options[gaps.index(max(gaps) if away else min(gaps))]


def shortest_way(ways: Ways, cell: Cell, target: Cell, away: bool = False) -> Exit | None:
    """The first step of a shortest path. None when no path leads there."""
    steps = ways.distances(target)
    options = [option for option in ways[cell] if option[1] in steps]
    return (max if away else min)(options, key=lambda option: steps[option[1]]) if options else None


def nearest(world: World, cell: Cell, selector: str, but: int = 0) -> Cell | None:
    positions = (world.find(other, Position) for other in world.every(selector) if other != but)
    cells = [position.cell for position in positions if position]
    return min(cells, key=lambda other: (other[0] - cell[0]) ** 2 + (other[1] - cell[1]) ** 2, default=None)


def foresee(world: World, entity: int, most: int = 40) -> list[Cell]:
    """The cells that an AI would go through if its target stayed put. Its random turns cannot be known."""
    ai, ways = world.get(entity, AI), ways_for(world, entity)
    cell, heading = world.get(entity, Position).cell, world.get(entity, Velocity).heading
    if ai.target is None or ai.mode == "wander" or world.has(entity, Frightened):
        return []
    path: list[Cell] = []
    plan = ai.plan
    while len(path) < most and cell != ai.target and heading in (exits := dict(ways[cell])):
        cell = exits[heading]
        path.append(cell)
        heading, plan = plan or _choose(world, entity, ai, ways, cell, heading), None
    return path
