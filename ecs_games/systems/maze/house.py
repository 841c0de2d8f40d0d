"""The ghost house: who waits in it, and when each is let out."""

from ecs_games.board.heading import turn
from ecs_games.components import (
    STILL,
    Indoors,
    InTunnel,
    Leaving,
    Position,
    Release,
    Resident,
    Velocity,
    Waiting,
)
from ecs_games.core.events import Moved, Respawned
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.gifts import set_tag
from ecs_games.systems.maze.moods import player_respawned
from ecs_games.systems.maze.survey import zones


def settle(world: World, entity: int) -> None:
    """Make a resident that stands in the house wait there."""
    cell, found = world.get(entity, Position).cell, world.derived(zones)
    set_tag(world, entity, Indoors, cell in found.indoors)
    set_tag(world, entity, InTunnel, cell in found.tunnels)
    if cell in found.indoors:
        velocity = world.get(entity, Velocity)
        turn(velocity, STILL)
        velocity.arrived = False
        world.add(entity, Waiting())
        if world.get(entity, Resident).rank == 0:
            _let_out(world, entity)


@system(Phase.START, needs=Resident)
def move_in(world: World) -> None:
    """Make the residents in the house wait there."""
    rules = world.resource(Release)
    rules.dots_left = world.count(rules.dot) if rules.dot else 0
    for entity, _, _ in world.query(Position, Resident):
        settle(world, entity)


@system(Phase.RULES, needs=Resident, on=Respawned, last=True)
def move_back_in(world: World) -> None:
    """After a respawn they wait again, and the shared dot count begins."""
    for event in world.events(Respawned):
        if world.has(event.entity, Resident):
            settle(world, event.entity)
    if player_respawned(world):
        rules = world.resource(Release)
        rules.idle, rules.eaten_since_death, rules.elroy_suspended = 0, 0, True


@system(Phase.MOVE, needs=Resident, on=Moved)
def mark_zones(world: World) -> None:
    """Give and take `indoors` and `in_tunnel`."""
    found = world.derived(zones)
    for step in world.events(Moved):
        start, end = step.start, step.end
        if (start in found.tunnels) != (end in found.tunnels) and world.has(step.entity, Resident):
            set_tag(world, step.entity, InTunnel, end in found.tunnels)
        if (start in found.indoors) != (end in found.indoors) and world.has(step.entity, Resident):
            set_tag(world, step.entity, Indoors, end in found.indoors)


@system(Phase.THINK, needs=Resident)
def release(world: World) -> None:
    """Let residents out, by the dots eaten or when none has been for a while."""
    rules = world.resource(Release)
    left = len(world.members(rules.dot)) if rules.dot else 0
    eaten, rules.dots_left = rules.dots_left - left, left
    bored = eaten <= 0 and rules.idle + 1 >= rules.idle_seconds * world.rate
    rules.idle = 0 if bored or eaten > 0 else rules.idle + 1
    if eaten > 0 and rules.eaten_since_death is not None:
        rules.eaten_since_death += eaten
    waiting = world.query(Resident, Waiting)
    if not waiting:
        return
    first, resident, _ = waiting[0]
    for entity, other, _ in waiting:
        if other.rank < resident.rank:
            first, resident = entity, other
    if bored:
        _let_out(world, first)
    elif rules.eaten_since_death is not None:
        _by_shared_count(world, rules, waiting)
    else:
        # Residents of one rank share a count, or a crowded house would never empty.
        count = rules.eaten_by_rank.get(resident.rank, 0)
        if eaten > 0:
            count = rules.eaten_by_rank[resident.rank] = count + eaten
        if count >= resident.dots:
            _let_out(world, first)


def _by_shared_count(world: World, rules: Release, waiting: list[tuple[int, Resident, Waiting]]) -> None:
    for entity, resident, _ in waiting:
        if rules.eaten_since_death != resident.dots_after_death:
            continue
        if resident.rank == last_rank(world):
            # The last is not freed by this count. It hands back to the personal ones.
            rules.eaten_since_death = None
        else:
            _let_out(world, entity)


def last_rank(world: World) -> int:
    return max((resident.rank for _, resident in world.query(Resident)), default=0)


def _let_out(world: World, entity: int) -> None:
    world.remove(entity, Waiting)
    world.add(entity, Leaving())
    world.get(entity, Velocity).arrived = True
