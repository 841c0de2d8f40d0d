"""The cells in which things may appear at random."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import filterfalse, product

from ecs_games.board.fitting import NOBODY, Mover, cells_at, fits
from ecs_games.board.paths.portals import reach
from ecs_games.board.paths.ways import Ways, ways_admitting
from ecs_games.components import Cell, Ground, Kind, Look, Player, Position, Velocity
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
    passable = limbs.union(world.entities.having(Velocity), world.space.doors)
    board, ways = world.board, Ways(world, ways_admitting(world, ()).traveller, passable.__contains__)
    starts = [position.cell for _, position, _ in world.query(Position, Player)]
    everywhere = product(range(board.width), range(board.height))
    return Floor(tuple(reach(world, ways, starts).on_board() if starts else everywhere))


def random_free_cell(world: World, mover: Mover = NOBODY) -> Cell | None:
    """Every cell in which all of it would be on free floor is as likely as any other, however few are left."""
    if world.resources.find(Floor) is None:
        world.set_resource(_survey(world))

    def has_room(cell: Cell) -> bool:
        return all(is_free(world, each) for each in cells_at(world, mover, cell)) and fits(world, mover, cell)

    cells = world.resource(Floor).cells
    for _ in range(_LUCKY_TRIES if cells else 0):
        if has_room(cell := world.random.choice(cells)):
            return cell
    free = [cell for cell in _free_among(world, cells) if has_room(cell)]
    return world.random.choice(free) if free else None


def _free_among(world: World, cells: tuple[Cell, ...]) -> Iterable[Cell]:
    """Those that hold nothing, or nothing that could be ground."""
    tables = world.entities.tables.items()
    grounds = {entity for entity, parts in tables if Look in parts and parts[Look].shape in GROUND_SHAPES}
    grounds.update(world.entities.having(Ground))
    if not grounds:
        return filterfalse(world.space.occupants.__contains__, cells)
    return (cell for cell in cells if grounds.issuperset(world.space.occupants.get(cell, ())))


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
