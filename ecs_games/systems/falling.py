"""Falling: what has nothing under it drops, and may roll off what it lands on."""

from ecs_games.board.terrain import blocker, edge_rule, is_open, next_cell
from ecs_games.components import CELL, DOWN, LEFT, RIGHT, Cell, Direction, Falling, Falls, Position, Restless
from ecs_games.core.events import Moved
from ecs_games.core.schedule import Phase, Restructured, system
from ecs_games.core.world import World
from ecs_games.systems.movement import stride, take_step


@system(Phase.MOVE, needs=Falls, on=(Moved, Restructured))
def lose_footing(world: World) -> None:
    """Give `falling` to what has nothing under it."""
    # From the bottom up, so that a whole column starts together.
    for entity, position, falls in sorted(world.query(Position, Falls), key=lambda row: -row[1].y):
        if not world.has(entity, Falling) and _is_loose(world, entity, position.cell, falls):
            world.add(entity, Falling())


@system(Phase.MOVE, needs=Falling, while_frozen=True)
def fall(world: World) -> None:
    """Move what is `falling`."""
    for entity, position, falls, falling in sorted(
        world.query(Position, Falls, Falling), key=lambda r: -r[1].y
    ):
        if world.frozen and not world.has(entity, Restless):
            continue
        if falling.landed:
            world.remove(entity, Falling)
            continue
        falling.progress += stride(world, falls.speed)
        while falling.progress >= CELL and not falling.landed:
            falling.progress -= CELL
            way = _way_to_roll(world, entity, position.cell, falls) or DOWN
            if not falling.under_way and _is_held_up(world, entity, position.cell, way):
                # Something came back under it before it had moved, and has not been hit.
                world.remove(entity, Falling)
                break
            falling.under_way = True
            falling.landed = not take_step(world, entity, position, way)


def _is_held_up(world: World, entity: int, cell: Cell, way: Direction) -> bool:
    end = next_cell(world, cell, way, entity)
    return end is not None and blocker(world, entity, end) is not None


def _is_loose(world: World, entity: int, cell: Cell, falls: Falls) -> bool:
    below = next_cell(world, cell, DOWN, entity)
    if below is None:
        return edge_rule(world, entity) == "remove"
    support = blocker(world, entity, below)
    if support is None:
        return True
    falling = world.find(support, Falling)
    # A falling support has made no progress only if it is starting now.
    starting = falling is not None and not falling.landed and falling.progress == 0
    return starting or _way_to_roll(world, entity, cell, falls) is not None


def _way_to_roll(world: World, entity: int, cell: Cell, falls: Falls) -> Direction | None:
    below = next_cell(world, cell, DOWN, entity) if falls.rolls_off else None
    support = blocker(world, entity, below) if below else None
    if support is None or not world.matches(support, falls.rolls_off or "") or world.has(support, Falling):
        return None
    for side in (LEFT, RIGHT):
        beside = next_cell(world, cell, side, entity)
        if beside and is_open(world, entity, cell, side) and is_open(world, entity, beside, DOWN):
            return side
    return None
