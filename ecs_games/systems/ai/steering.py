"""Steering: in each cell that an AI enters, choose its way out."""

from collections.abc import Sequence

from ecs_games.board.fitting import way_on
from ecs_games.board.heading import choose, facing
from ecs_games.board.paths.routes import one_way_route
from ecs_games.board.paths.ways import Exit, Ways, greedy_way, onward, shortest_way, ways_for
from ecs_games.board.proximity import gap_squared, nearest
from ecs_games.board.stepping import can_step
from ecs_games.components import AI, COMPASS, RIGHT, STILL, Cell, Direction, Portal, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.hooks import Hook
from ecs_games.core.system import Arrived, Phase, Restructured, system
from ecs_games.core.world import World

_EVERY_WAY = tuple(COMPASS.values())


class Habit(Hook):
    """`(world, entity, cell, exits)` gives the exits that an AI will still consider there, or None for all."""

    sort = "habit"


@system(Phase.THINK, needs=AI, on=(Arrived, Restructured), while_frozen=True, each_cell=True)
def steering(world: World) -> None:
    """Choose the heading of each `ai` that has entered a cell."""
    patrols = []
    for entity, position, velocity, ai in world.query(Position, Velocity, AI, without=world.steering_types):
        if not velocity.arrived:
            continue
        if ai.mode == "patrol":
            patrols.append((velocity, _patrol(world, entity, ai, velocity.heading)))
        else:
            _steer(world, entity, position.cell, velocity, ai)
        if velocity.heading == STILL:
            # One with no way out tries again on the next tick.
            world.stay_awake()
    # All have looked before any turns, so that those in a line turn together.
    for velocity, heading in patrols:
        choose(velocity, heading)


def _is_held(ai: AI) -> bool:
    """Whether it may take only some of the directions."""
    return ai.ways != _EVERY_WAY and not set(ai.ways).issuperset(_EVERY_WAY)


def _patrol(world: World, entity: int, ai: AI, heading: Direction) -> Direction:
    ahead = RIGHT if heading == STILL else heading
    if _is_held(ai) and ahead not in ai.ways:
        ahead = next(iter(ai.ways), STILL)
    if ahead == STILL or _can_go_on(world, entity, ahead):
        return ahead
    return ahead if _is_held(ai) and opposite(ahead) not in ai.ways else opposite(ahead)


def _can_go_on(world: World, entity: int, heading: Direction) -> bool:
    """One that is going the same way, and no slower, is not in the way unless something is in its own."""
    line, speed = [entity], world.get(entity, Velocity).speed
    for member in line:
        if can_step(world, member, heading):
            continue
        for other in way_on(world, member, world.get(member, Position).cell, heading)[1] or [0]:
            velocity = world.find(other, Velocity)
            if velocity is None or velocity.heading != heading or velocity.speed < speed:
                return False
            line += [other] if other not in line else []
    return True


def _steer(world: World, entity: int, cell: Cell, velocity: Velocity, ai: AI) -> None:
    ways = ways_for(world, entity)
    exits, came = dict(_exits(ai, ways, cell)), facing(velocity)
    if ai.mode in ("chase", "flee"):
        quarry = nearest(world, cell, ai.of, but=entity)
        ai.target = world.get(quarry, Position).cell if quarry else None
    if ai.reversing and opposite(came) in exits:
        heading = opposite(came)
    elif ai.plan in exits:
        heading = ai.plan
    else:
        heading = _pick(world, entity, ai, ways, cell, came)
    choose(velocity, heading)
    ai.reversing = False
    planning = ai.plans_ahead and ai.route == "greedy" and heading != STILL
    ai.plan = _pick(world, entity, ai, ways, exits[heading], heading) if planning else None


def _exits(ai: AI, ways: Ways, cell: Cell) -> Sequence[Exit]:
    return ways[cell] if ai.ways == _EVERY_WAY else [option for option in ways[cell] if option[0] in ai.ways]


def _pick(world: World, entity: int, ai: AI, ways: Ways, cell: Cell, came: Direction) -> Direction:
    is_held, exits = _is_held(ai), _exits(ai, ways, cell)
    options = exits if is_held and ai.mode != "wander" else onward(exits, came)
    if not options:
        return STILL
    for habit in Habit.of(world, entity):
        fewer = habit(world, entity, cell, options)
        if fewer and len(fewer) == 1:
            return fewer[0][0]  # type: ignore[no-any-return]
        options = fewer or options
    if ai.mode == "wander" or ai.target is None:
        return world.random.choice(options)[0]
    if ai.route == "shortest" and (way := _shortest(world, entity, ai, ways, cell, ai.target)):
        return way[0]
    if len(options) == 1 and not is_held:
        return options[0][0]
    (dx, dy), _ = greedy_way(options, cell, ai.target, away=ai.mode == "flee")
    # A paddle that is level with the ball would otherwise tremble.
    is_nearer = gap_squared((cell[0] + dx, cell[1] + dy), ai.target) < gap_squared(cell, ai.target)
    return STILL if is_held and is_nearer == (ai.mode == "flee") else (dx, dy)


def _shortest(world: World, entity: int, ai: AI, ways: Ways, cell: Cell, target: Cell) -> Exit | None:
    if world.holders(Portal) or _is_held(ai):
        return one_way_route(world, entity, ways, ai.ways, cell, target, away=ai.mode == "flee")
    return shortest_way(ways, cell, target, away=ai.mode == "flee")


def foresee(world: World, entity: int, most: int = 40) -> list[Cell]:
    """The cells that an AI would go through if its target stayed put, up to its first turn by chance."""
    ai, ways, dice = world.get(entity, AI), ways_for(world, entity), world.random.state
    cell, heading = world.get(entity, Position).cell, world.get(entity, Velocity).heading
    path: list[Cell] = []
    plan = ai.plan
    if world.get(entity, Velocity).arrived:
        # It has yet to turn in this cell.
        heading, plan = plan or _pick(world, entity, ai, ways, cell, heading), None
    while (
        len(path) < most
        and cell != ai.target
        and heading in (exits := dict(ways[cell]))
        and world.random.state == dice
    ):
        cell = exits[heading]
        path.append(cell)
        heading, plan = plan or _pick(world, entity, ai, ways, cell, heading), None
    world.random.state = dice
    return path
