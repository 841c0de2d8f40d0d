"""Hard drop: fall many rows at once."""

from ecs_games.board.fitting import cells_of, footprint, is_solid, room_below
from ecs_games.board.floor import Limbs
from ecs_games.board.stepping import can_step, shift, try_move
from ecs_games.components import DOWN, Position, Pusher
from ecs_games.core.world import World


def hard_drop(world: World, entity: int, most: int) -> int:
    """Drop as far as it can, up to `most` rows, and give the number. Through empty cells that is one Moved."""
    x, y = cell = world.get(entity, Position).cell
    rows = room_below(world, entity, cell, footprint(world, entity), most)
    if world.has(entity, Pusher) or Limbs.of(world, entity) or _meets_anything(world, entity, rows):
        return _row_by_row(world, entity, most)
    if rows:
        shift(world, entity, DOWN, (x, y + rows))
    return rows


def _meets_anything(world: World, entity: int, rows: int) -> bool:
    space, cells = world.space, cells_of(world, entity)
    is_alone = space.cells_taken - len(space.solids) == (0 if is_solid(world, entity) else len(cells))
    if is_alone and not space.admitted:
        return False  # All else is solid, and so beyond its reach.
    return any(other != entity for x, y in cells for row in range(rows + 1) for other in world.at(x, y + row))


def _row_by_row(world: World, entity: int, most: int) -> int:
    for row in range(most):
        world.schedule.between_cells()
        if not (
            world.has(entity, Position) and can_step(world, entity, DOWN) and try_move(world, entity, DOWN)
        ):
            return row
    return most
