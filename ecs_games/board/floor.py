"""The cells in which things may appear at random."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import chain, filterfalse, product

from ecs_games.board.fitting import NOBODY, Mover, cells_at, fits
from ecs_games.board.paths.portals import reach, way_out_of
from ecs_games.board.paths.ways import Ways, ways_admitting
from ecs_games.components import Cell, Ground, Kind, Look, Player, Portal, Position, Velocity
from ecs_games.components.palette import GROUND_SHAPES
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World

_RANDOM_TRIES = 32


class Limbs(Hook):
    """`(world, entity)` gives the other entities that make up its body.

    They are no wall, and go as it respawns.
    """

    sort = "limbs"


@dataclass(frozen=True, slots=True)
class Floor:
    """What the players can reach, or could earlier, which leaves out the margin beyond a level's walls."""

    cells: tuple[Cell, ...]


class _Survey:
    """Keeps the Floor up to date. It looks again only when the players may have a way into somewhere new."""

    def __init__(self, world: World) -> None:
        self._changes = world.entities.changes.reader()
        self._walls: set[int] = set()
        self._links: object = None
        self._reached: Container[Cell] = ()

    def update(self, world: World) -> None:
        starts = [position.cell for _, position, _ in world.query(Position, Player)]
        changed, links = self._changes.take(), _links(world)
        # A wall stops being one if it changes, or becomes part of a body.
        has_opened = self._walls and not self._walls.isdisjoint(chain(changed, *_limbs(world)))
        if has_opened or links != self._links:
            self._reached = ()
        self._links = links
        floor = world.resources.find(Floor)
        if floor is None and not starts:
            world.set_resource(Floor(tuple(product(range(world.board.width), range(world.board.height)))))
            return
        if floor is not None and all(cell in self._reached for cell in starts):
            return
        passable = world.space.doors.union(world.entities.having(Velocity), *_limbs(world))
        self._walls = world.space.colliders.keys() - passable
        ways = Ways(world, ways_admitting(world, ()).traveller, passable.__contains__)
        self._reached = reached = reach(world, ways, starts)
        known = floor or Floor(())
        # Cells keep their places, so that the dice fall as they did wherever nothing has opened.
        opened = tuple(filterfalse(set(known.cells).__contains__, reached.on_board()))
        if opened or floor is None:
            world.set_resource(Floor(known.cells + opened))


def _limbs(world: World) -> list[Iterable[int]]:
    return [limbs_of(world, entity) for entity, limbs_of in Limbs.everywhere(world)]


def _links(world: World) -> object:
    """All that joins cells which are not side by side."""
    portals = [(portal, position.cell) for portal, position, _ in world.query(Position, Portal)]
    ends = [world.cell_of(way_out_of(world, portal, None) or NOBODY) for portal, _ in portals]
    return world.space.edges, portals, ends


def random_free_cell(world: World, mover: Mover = NOBODY) -> Cell | None:
    """Every cell in which all of it would be on free floor is as likely as any other, however few are left."""
    world.cache.until_restore(_Survey).update(world)

    def has_room(cell: Cell) -> bool:
        return all(is_free(world, each) for each in cells_at(world, mover, cell)) and fits(world, mover, cell)

    cells = world.resource(Floor).cells
    for _ in range(_RANDOM_TRIES if cells else 0):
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
