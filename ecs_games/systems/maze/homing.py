"""Homing: eaten ghosts find their way to the house, and freed ones find their way out."""

from ecs_games.board.heading import choose, choose_again, facing, turn
from ecs_games.board.paths.ways import Exit, Ways, greedy_way, onward, shortest_way, ways_for
from ecs_games.components import (
    AI,
    LEFT,
    RIGHT,
    STILL,
    Cell,
    Direction,
    Eaten,
    Flashing,
    Frightened,
    Leaving,
    Maze,
    Position,
    Release,
    Resident,
    Restless,
    Start,
    Velocity,
    Waiting,
)
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.effects.arguments import Targets, entities_of
from ecs_games.systems.maze.house import wait_in_house
from ecs_games.systems.maze.survey import zones


def send_home(world: World, who: Targets) -> None:
    """Mark entities with an AI as `Eaten`, until they have got back to the house or to their start."""
    for entity in entities_of(world, who):
        if world.has(entity, AI) and world.has(entity, Velocity):
            make_eaten(world, entity)


def make_eaten(world: World, entity: int) -> None:
    for tag in (Frightened, Flashing, Waiting, Leaving):
        world.remove(entity, tag)
    world.add(entity, Eaten())
    world.add(entity, Restless())
    ai, velocity = world.get(entity, AI), world.get(entity, Velocity)
    ai.plan, ai.reversing = None, False
    if velocity.heading == STILL:
        choose_again(velocity)


@system(Phase.THINK, needs=Eaten, while_frozen=True, each_cell=True, before="steering")
def go_home(world: World) -> None:
    """Steer eaten ghosts home, and revive them there."""
    for entity, position, velocity, ai, _ in world.query(Position, Velocity, AI, Eaten):
        if not velocity.arrived or velocity.wait:
            continue
        ways, cell = ways_for(world, entity), position.cell
        ai.target = home = _home(world, entity, ways, cell)
        indoors = zones(world).indoors
        if cell == home:
            _revive(world, entity, velocity, housed=home in indoors)
            continue
        way = None
        if home in indoors and cell not in indoors and cell != (doorstep := _doorstep(world, ways, home)):
            ai.target = doorstep
            way = _usual_way(ways, cell, facing(velocity), doorstep)
        way = way or shortest_way(ways, cell, home)
        choose(velocity, way[0] if way else STILL)


def _revive(world: World, entity: int, velocity: Velocity, housed: bool) -> None:
    if not housed and velocity.heading != STILL:
        # With no house to hide in, it could come back to life on top of the player who just ate it.
        turn(velocity, STILL)
        velocity.wait = world.ticks(world.resource(Release).revive_seconds)
        if velocity.wait:
            return
    world.remove(entity, Eaten)
    world.remove(entity, Restless)
    if world.has(entity, Resident):
        wait_in_house(world, entity)


def _home(world: World, entity: int, ways: Ways, cell: Cell) -> Cell:
    """Its own start if that is in the house, else the first resident's, else its start outside."""
    start = world.find(entity, Start)
    house = (world.resources.find(Maze) or Maze()).house or ()
    homes = [start.cell] if start else []
    if world.has(entity, Resident) and house and not (start and start.cell in house):
        residents = sorted((resident.rank, spot.cell) for _, resident, spot in world.query(Resident, Start))
        homes = [*(spot for _, spot in residents if spot in house), house[len(house) // 2], *homes]
    return next((home for home in homes if cell in ways.towards[home]), cell)


def _doorstep(world: World, ways: Ways, inside: Cell) -> Cell:
    """The cell just outside the door that serves this part of the house."""
    indoors, door = zones(world).indoors, world.resource(Maze).door
    steps = ways.towards[inside]
    if door is not None and door in steps:
        steps = ways.towards[door]
    return next((cell for cell in steps if cell not in indoors), inside)


def _usual_way(ways: Ways, cell: Cell, came: Direction, target: Cell) -> Exit | None:
    """The greedy choice, as in the arcade. None where this maze would send it round in circles."""
    first = None
    seen = set()
    while cell != target:
        if (cell, came) in seen or not ways[cell]:
            return None
        seen.add((cell, came))
        came, cell = greedy_way(onward(ways[cell], came), cell, target)
        first = first or (came, cell)
    return first


@system(Phase.THINK, needs=Leaving, each_cell=True, before="steering")
def leave_house(world: World) -> None:
    """Steer released ghosts to the door of the house."""
    for entity, position, velocity, ai, _ in world.query(Position, Velocity, AI, Leaving):
        if not velocity.arrived:
            continue
        ways, cell = ways_for(world, entity), position.cell
        if cell in zones(world).indoors:
            start = world.find(entity, Start)
            home = start.cell if start and start.cell in zones(world).indoors else cell
            ai.target = _doorstep(world, ways, home)
            way = shortest_way(ways, cell, ai.target)
            choose(velocity, way[0] if way else STILL)
        else:
            world.remove(entity, Leaving)
            # A change of mood while it was inside sends it right.
            ai.plan, ai.reversing = RIGHT if ai.reversing else LEFT, False
