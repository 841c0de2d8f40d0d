"""The ghost house: who waits in it, and when each is let out."""

from ecs_games.board.heading import choose_again, choose_later, turn
from ecs_games.components import (
    STILL,
    Eaten,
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
from ecs_games.core.schedule.system import Phase, Restructured, Shifted, system
from ecs_games.core.world import World
from ecs_games.rules.effects.gifts import set_tag
from ecs_games.systems.maze.moods import player_respawned
from ecs_games.systems.maze.survey import zones


def wait_in_house(world: World, entity: int) -> None:
    """Make a resident that stands in the house wait there."""
    cell, found = world.get(entity, Position).cell, zones(world)
    set_tag(world, entity, Indoors, cell in found.indoors)
    set_tag(world, entity, InTunnel, cell in found.tunnels)
    if cell in found.indoors:
        velocity = world.get(entity, Velocity)
        turn(velocity, STILL)
        choose_later(velocity)
        world.add(entity, Waiting())
        if world.get(entity, Resident).rank == 0:
            _let_out(world, entity)


@system(Phase.START, needs=Resident)
def move_in(world: World) -> None:
    """Make the residents in the house wait there."""
    rules = world.resource(Release)
    rules.dots_left = world.count(rules.dot) if rules.dot else 0
    for entity, _, _ in world.query(Position, Resident):
        wait_in_house(world, entity)


@system(Phase.RULES, needs=Resident, on=Respawned, last=True)
def move_back_in(world: World) -> None:
    """After a respawn, make the residents wait in the house again, and start their shared dot count."""
    for event in world.events(Respawned):
        if world.has(event.entity, Resident):
            wait_in_house(world, event.entity)
    if player_respawned(world):
        rules = world.resource(Release)
        rules.idle, rules.eaten_since_death, rules.elroy_suspended = 0, 0, True


@system(Phase.MOVE, needs=Resident, on=(Shifted, Restructured), while_frozen=True)
def mark_zones(world: World) -> None:
    """Give and take `indoors` and `in_tunnel`."""
    found = zones(world)
    indoors, in_tunnel = world.entities.having(Indoors), world.entities.having(InTunnel)
    for entity, position, _ in world.query(Position, Resident):
        cell = position.cell
        if (cell in found.tunnels) is not (entity in in_tunnel):
            set_tag(world, entity, InTunnel, entity not in in_tunnel)
        if (cell in found.indoors) is not (entity in indoors):
            set_tag(world, entity, Indoors, entity not in indoors)
            _enter_or_leave_house(world, entity)


def _enter_or_leave_house(world: World, entity: int) -> None:
    """One that is spawned or leaps into the house waits its turn, and one that leaps out waits no more."""
    if not world.has(entity, Velocity):
        return
    if world.has(entity, Indoors):
        if not (world.has(entity, Eaten) or world.has(entity, Leaving) or _has_walked_in(world, entity)):
            wait_in_house(world, entity)
    elif world.has(entity, Waiting):
        _let_out(world, entity)


def _has_walked_in(world: World, entity: int) -> bool:
    indoors = zones(world).indoors
    steps = (step for step in world.events(Moved) if step.entity == entity)
    return any(step.start not in indoors and step.end in indoors for step in steps)


@system(Phase.THINK, needs=Resident, before="steering")
def release(world: World) -> None:
    """Let residents out, by the dots eaten or when none has been for a while."""
    rules = world.resource(Release)
    left = len(world.entities.named(rules.dot)) if rules.dot else 0
    eaten, rules.dots_left = rules.dots_left - left, left
    bored = eaten <= 0 and rules.idle + 1 >= rules.idle_seconds * world.rate
    rules.idle = 0 if bored or eaten > 0 else rules.idle + 1
    if eaten > 0 and rules.eaten_since_death is not None:
        rules.eaten_since_death += eaten
    waiting = world.query(Resident, Waiting)
    if not waiting:
        return
    if bored:
        _let_out(world, _first_in_line(waiting)[0])
    elif rules.eaten_since_death is not None:
        _by_shared_count(world, rules, waiting)
    else:
        first, resident, _ = _first_in_line(waiting)
        # Residents of one rank share a count, or a crowded house would never empty.
        count = rules.eaten_by_rank.get(resident.rank, 0)
        if eaten > 0:
            count = rules.eaten_by_rank[resident.rank] = count + eaten
        if count >= resident.dots:
            _let_out(world, first)


def _first_in_line(waiting: list[tuple[int, Resident, Waiting]]) -> tuple[int, Resident, Waiting]:
    return min(waiting, key=lambda row: row[1].rank)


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
    choose_again(world.get(entity, Velocity))
