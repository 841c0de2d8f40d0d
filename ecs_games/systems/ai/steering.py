"""Steering: in each cell that an AI enters, choose its way out."""

from collections.abc import Sequence

from ecs_games.board.fitting import probe_step
from ecs_games.board.heading import choose, facing
from ecs_games.board.paths.routes import one_way_route
from ecs_games.board.paths.ways import Exit, Ways, greedy_way, onward, shortest_way, ways_for
from ecs_games.board.proximity import distance_squared, nearest
from ecs_games.board.stepping import can_step
from ecs_games.components import AI, COMPASS, RIGHT, STILL, Cell, Direction, Portal, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.hooks import Hook
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World

_EVERY_WAY = tuple(COMPASS.values())


class Habit(Hook):
    """`(world, entity, cell, exits)` gives the exits that an AI will still consider there, or None for all."""

    sort = "habit"


@system(Phase.THINK, needs=AI, while_frozen=True, each_cell=True)
def steering(world: World) -> None:
    """Choose the heading of each `ai` that has entered a cell."""
    patrols = []
    for entity, position, velocity, ai in world.query(
        Position, Velocity, AI, without=world.entities.steering_types
    ):
        if not velocity.arrived:
            continue
        if ai.mode == "patrol":
            patrols.append((velocity, _patrol(world, entity, ai, velocity.heading)))
        else:
            _choose_heading(world, entity, position.cell, velocity, ai)
    # Patrols turn only after all of them have looked ahead, so that a line of them turns together.
    for velocity, heading in patrols:
        choose(velocity, heading)


def _is_restricted(ai: AI) -> bool:
    """Whether `ai.ways` rules out some of the four directions, as it does for a paddle."""
    return ai.ways != _EVERY_WAY and not set(ai.ways).issuperset(_EVERY_WAY)


def _patrol(world: World, entity: int, ai: AI, heading: Direction) -> Direction:
    """Go straight on, and turn back when blocked."""
    ahead = RIGHT if heading == STILL else heading
    if _is_restricted(ai) and ahead not in ai.ways:
        ahead = next(iter(ai.ways), STILL)
    if ahead == STILL or _is_clear_ahead(world, entity, ahead):
        return ahead
    return ahead if _is_restricted(ai) and opposite(ahead) not in ai.ways else opposite(ahead)


def _is_clear_ahead(world: World, entity: int, heading: Direction) -> bool:
    """A mover ahead that goes the same way, at least as fast, blocks only if it is blocked itself."""
    line, speed = [entity], world.get(entity, Velocity).speed
    for member in line:
        if can_step(world, member, heading):
            continue
        for other in probe_step(world, member, world.get(member, Position).cell, heading)[1] or [0]:
            velocity = world.find(other, Velocity)
            if velocity is None or velocity.heading != heading or velocity.speed < speed:
                return False
            line += [other] if other not in line else []
    return True


def _choose_heading(world: World, entity: int, cell: Cell, velocity: Velocity, ai: AI) -> None:
    """Reverse if it must, or else take the turn that it planned, or else pick an exit."""
    ways = ways_for(world, entity)
    exits, came_by = dict(_exits(ai, ways, cell)), facing(velocity)
    if ai.mode in ("chase", "flee"):
        prey = nearest(world, cell, ai.of, but=entity)
        ai.target = world.get(prey, Position).cell if prey else None
    if ai.reversing and opposite(came_by) in exits:
        heading = opposite(came_by)
    elif ai.plan in exits:
        heading = ai.plan
    else:
        heading = _pick_exit(world, entity, ai, ways, cell, came_by)
    choose(velocity, heading)
    ai.reversing = False
    # The arcade's ghosts decide each turn one cell before they reach it.
    planning = ai.plans_ahead and ai.route == "greedy" and heading != STILL
    ai.plan = _pick_exit(world, entity, ai, ways, exits[heading], heading) if planning else None


def _exits(ai: AI, ways: Ways, cell: Cell) -> Sequence[Exit]:
    return ways[cell] if ai.ways == _EVERY_WAY else [option for option in ways[cell] if option[0] in ai.ways]


def _pick_exit(world: World, entity: int, ai: AI, ways: Ways, cell: Cell, came_by: Direction) -> Direction:
    is_restricted, exits = _is_restricted(ai), _exits(ai, ways, cell)
    options = exits if is_restricted and ai.mode != "wander" else onward(exits, came_by)
    if not options:
        return STILL
    for habit in Habit.of(world, entity):
        narrowed = habit(world, entity, cell, options)
        if narrowed and len(narrowed) == 1:
            return narrowed[0][0]  # type: ignore[no-any-return]
        options = narrowed or options
    if ai.mode == "wander" or ai.target is None:
        return world.random.choice(options)[0]
    if ai.route == "shortest" and (way := _shortest_exit(world, entity, ai, ways, cell, ai.target)):
        return way[0]
    if len(options) == 1 and not is_restricted:
        return options[0][0]
    (dx, dy), _ = greedy_way(options, cell, ai.target, away=ai.mode == "flee")
    if not is_restricted:
        return dx, dy
    # A paddle that is level with the ball would otherwise jitter.
    is_nearer = distance_squared((cell[0] + dx, cell[1] + dy), ai.target) < distance_squared(cell, ai.target)
    return STILL if is_nearer == (ai.mode == "flee") else (dx, dy)


def _shortest_exit(world: World, entity: int, ai: AI, ways: Ways, cell: Cell, target: Cell) -> Exit | None:
    if world.entities.having(Portal) or _is_restricted(ai):
        return one_way_route(world, entity, ways, ai.ways, cell, target, away=ai.mode == "flee")
    return shortest_way(ways, cell, target, away=ai.mode == "flee")


def predict_path(world: World, entity: int, most: int = 40) -> list[Cell]:
    """The cells that an AI would go through if its target stayed put, up to its first random turn."""
    ai, ways, random_state = world.get(entity, AI), ways_for(world, entity), world.random.state
    cell, heading = world.get(entity, Position).cell, world.get(entity, Velocity).heading
    path: list[Cell] = []
    plan = ai.plan
    if world.get(entity, Velocity).arrived:
        # It has yet to turn in this cell.
        heading, plan = plan or _pick_exit(world, entity, ai, ways, cell, heading), None
    while (
        len(path) < most
        and cell != ai.target
        and heading in (exits := dict(ways[cell]))
        and world.random.state == random_state
    ):
        cell = exits[heading]
        path.append(cell)
        heading, plan = plan or _pick_exit(world, entity, ai, ways, cell, heading), None
    # Looking ahead must not use up random numbers.
    world.random.state = random_state
    return path
