"""The cells in which things may appear at random."""

from dataclasses import dataclass

from ecs_games.board.fitting import NOBODY, Mover, cells_at, fits
from ecs_games.board.paths import Ways, ways_admitting
from ecs_games.board.portals import reach
from ecs_games.components import Cell, Collider, Ground, Kind, Look, Player, Position, Velocity
from ecs_games.components.palette import GROUND_SHAPES
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World

_LUCKY_TRIES = 32


class Limbs(Hook):
    """`(world, entity)` gives the other entities that make up its body.

    They are no wall, and go as it respawns.
    """

    sort = "limbs"


@dataclass(frozen=True, slots=True)
class Floor:
    """What the player can reach, which leaves out the margin beyond a level's walls."""

    cells: tuple[Cell, ...]


def _survey(world: World) -> Floor:
    limbs = {limb for entity, limbs_of in Limbs.everywhere(world) for limb in limbs_of(world, entity)}

    def passes(solid: int) -> bool:
        return solid in limbs or world.has(solid, Velocity) or bool(world.get(solid, Collider).admits)

    board, ways = world.board, Ways(world, ways_admitting(world, ()).traveller, passes)
    starts = [position.cell for _, position, _ in world.query(Position, Player)]
    everywhere = ((x, y) for y in range(board.height) for x in range(board.width))
    return Floor(
        tuple(sorted(cell for cell in (reach(world, ways, starts) if starts else everywhere) if cell in board))
    )


def random_free_cell(world: World, mover: Mover = NOBODY) -> Cell | None:
    """Every cell in which all of it would be on free floor is as likely as any other, however few are left."""
    if world.find_resource(Floor) is None:
        world.set_resource(_survey(world))

    def has_room(cell: Cell) -> bool:
        return all(is_free(world, each) for each in cells_at(world, mover, cell)) and fits(world, mover, cell)

    cells = world.resource(Floor).cells
    for _ in range(_LUCKY_TRIES if cells else 0):
        if has_room(cell := world.random.choice(cells)):
            return cell
    free = [cell for cell in cells if is_free(world, cell) and has_room(cell)]
    return world.random.choice(free) if free else None


def is_free(world: World, cell: Cell) -> bool:
    """Nothing is there but ground."""
    there = world.at(*cell)
    return not there or (cell not in world.space.solids and all(is_ground(world, entity) for entity in there))


def is_ground(world: World, entity: int) -> bool:
    """A kind from a game file says whether it is. Whatever else there is goes by its shape."""
    kind, look = world.find(entity, Kind), world.find(entity, Look)
    if world.has(entity, Ground) or (kind and kind.written is not None and kind.find(Look)):
        return world.has(entity, Ground)
    return look is not None and look.shape in GROUND_SHAPES
