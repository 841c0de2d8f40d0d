"""Falling: what has nothing under it drops, and may roll off what it lands on."""

from ecs_games.board.fitting import cells_of, probe_step
from ecs_games.board.heading import stride
from ecs_games.board.stepping import try_move
from ecs_games.board.support import supports
from ecs_games.components import CELL, DOWN, LEFT, RIGHT, Direction, Falling, Falls, Position, Restless
from ecs_games.core.events import Blocked
from ecs_games.core.schedule.system import Phase, Restructured, Shifted, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Falls, on=(Shifted, Restructured), while_frozen=True)
def lose_footing(world: World) -> None:
    """Give `falling` to what has nothing under it."""
    for entity in _lowest_first(world, [row[0] for row in world.query(Position, Falls, without=Falling)]):
        if all(_has_just_begun_to_fall(world, each) for each in supports(world, entity)) or _way_to_roll(
            world, entity
        ):
            world.add(entity, Falling())


@system(Phase.MOVE, needs=Falling, while_frozen=True)
def fall(world: World) -> None:
    """Move what is `falling`."""
    due = []
    for entity, _, falls, falling in world.query(Position, Falls, Falling):
        if world.schedule.frozen and not world.has(entity, Restless):
            continue
        if falling.landed:
            world.remove(entity, Falling)
            continue
        falling.progress += stride(falls.speed, world.rate)
        if falling.progress >= CELL:
            due.append(entity)
    if due:
        # Let portals run, so that an entity that has just walked into one goes through before it drops.
        world.schedule.between_cells(Phase.MOVE)
    while due := [entity for entity in _lowest_first(world, due) if _drop(world, entity)]:
        world.schedule.between_cells()


def _drop(world: World, entity: int) -> bool:
    """Take one step, and say whether another is due."""
    falling, roll = world.get(entity, Falling), _way_to_roll(world, entity)
    falling.progress -= CELL
    if not (falling.under_way or roll) and any(map(world.exists, supports(world, entity))):
        # Its support came back before it had moved, so it stops without hitting anything.
        world.remove(entity, Falling)
        return False
    falling.under_way = True
    if (
        not roll
        and (under := supports(world, entity))
        and not probe_step(world, entity, world.get(entity, Position).cell, DOWN)[1]
    ):
        # It lands on a ledge or a ladder. These are not solid, so `step` would go through.
        world.emit(Blocked(entity, under[0], DOWN))
        falling.landed = True
        return False
    falling.landed = not try_move(world, entity, roll or DOWN)
    return falling.progress >= CELL and not falling.landed


def _lowest_first(world: World, entities: list[int]) -> list[int]:
    """In this order each makes room for the one above, so a whole column falls together."""
    return sorted(entities, key=lambda entity: (-max([y for _, y in cells_of(world, entity)]), entity))


def _has_just_begun_to_fall(world: World, support: int) -> bool:
    falling = world.find(support, Falling)
    return falling is not None and not falling.landed and falling.progress == 0


def _way_to_roll(world: World, entity: int) -> Direction | None:
    """It rolls off what `rolls_off` names, to a side where the next cell and the one below that are free."""
    rolls_off = world.get(entity, Falls).rolls_off
    under = supports(world, entity) if rolls_off else []
    if not under or not all(
        world.matches(each, rolls_off or "") and not world.has(each, Falling) for each in under
    ):
        return None
    for side in (LEFT, RIGHT):
        beside, stops = probe_step(world, entity, world.get(entity, Position).cell, side)
        if not (stops or probe_step(world, entity, beside, DOWN)[1]):
            return side
    return None
