"""Falling: what has nothing under it drops, and may roll off what it lands on."""

from ecs_games.board.fitting import cells_of, way_on
from ecs_games.board.stepping import step
from ecs_games.board.support import supports
from ecs_games.components import CELL, DOWN, LEFT, RIGHT, Direction, Falling, Falls, Position, Restless
from ecs_games.core.events import Blocked
from ecs_games.core.system import Phase, Restructured, Shifted, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Falls, on=(Shifted, Restructured), while_frozen=True)
def lose_footing(world: World) -> None:
    """Give `falling` to what has nothing under it."""
    for entity in _lowest_first(world, [row[0] for row in world.query(Position, Falls, without=Falling)]):
        if all(_is_starting(world, each) for each in supports(world, entity)) or _way_to_roll(world, entity):
            world.add(entity, Falling())


@system(Phase.MOVE, needs=Falling, while_frozen=True)
def fall(world: World) -> None:
    """Move what is `falling`."""
    due = []
    for entity, _, falls, falling in world.query(Position, Falls, Falling):
        if world.frozen and not world.has(entity, Restless):
            continue
        if falling.landed:
            world.remove(entity, Falling)
            continue
        falling.progress += world.strides[falls.speed]
        if falling.progress >= CELL:
            due.append(entity)
    if due:
        # One that has just walked into a portal goes through it before it drops.
        world.between_cells(Phase.MOVE)
    while due := [entity for entity in _lowest_first(world, due) if _drop(world, entity)]:
        world.between_cells()


def _drop(world: World, entity: int) -> bool:
    """Take one step, and say whether another is due."""
    falling, roll = world.get(entity, Falling), _way_to_roll(world, entity)
    falling.progress -= CELL
    if not (falling.under_way or roll) and any(map(world.exists, supports(world, entity))):
        # Something came back under it before it had moved, and has not been hit.
        world.remove(entity, Falling)
        return False
    falling.under_way = True
    if (
        not roll
        and (held := supports(world, entity))
        and not way_on(world, entity, world.get(entity, Position).cell, DOWN)[1]
    ):
        # A ledge or a ladder, which would not stop a step.
        world.emit(Blocked(entity, held[0], DOWN))
        falling.landed = True
        return False
    falling.landed = not step(world, entity, roll or DOWN)
    return falling.progress >= CELL and not falling.landed


def _lowest_first(world: World, entities: list[int]) -> list[int]:
    """So that a whole column goes together."""
    return sorted(entities, key=lambda entity: (-max([y for _, y in cells_of(world, entity)]), entity))


def _is_starting(world: World, support: int) -> bool:
    falling = world.find(support, Falling)
    return falling is not None and not falling.landed and falling.progress == 0


def _way_to_roll(world: World, entity: int) -> Direction | None:
    rolls_off = world.get(entity, Falls).rolls_off
    under = supports(world, entity) if rolls_off else []
    if not under or not all(
        world.matches(each, rolls_off or "") and not world.has(each, Falling) for each in under
    ):
        return None
    for side in (LEFT, RIGHT):
        beside, stops = way_on(world, entity, world.get(entity, Position).cell, side)
        if not (stops or way_on(world, entity, beside, DOWN)[1]):
            return side
    return None
