"""The spatial index: which entities are in which cell."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ecs_games.components import Cell, Collider, Velocity
from ecs_games.core.schedule import Slot

ONE_CELL = ((0, 0),)
Occupants = dict[Cell, tuple[int, ...]]


class Space:
    """Positions report their own moves here, so it is never stale."""

    def __init__(
        self, spread: Callable[[int, Collider, Cell], list[Cell]], holders: Mapping[type, set[int]]
    ) -> None:
        """`spread` gives the cells that a footprint covers, some of which may lie across an edge."""
        self.occupants: Occupants = {}
        self.solids: Occupants = {}
        self.terrain_version = 0
        """Rises whenever a solid that has no velocity comes, goes or moves."""
        self.traffic_version = 0
        """The same, for one that has."""
        self.admitted: list[str] = []
        """Every name that some solid admits."""
        self.doors: set[int] = set()
        """The solids that admit anyone."""
        self.arrivals: set[int] = set()
        """Entities that have come to a new cell since collisions were last looked for."""
        self.journals: dict[str, set[int]] = {}
        """Sets to which every changed entity is added, for whoever keeps a copy of the world."""
        self.sleepers: list[Slot] = []
        """The systems that wait for anything to move."""
        self.bodies: dict[int, Collider] = {}
        """The colliders that are solid, or larger than a cell."""
        self.covered: dict[int, list[Cell]] = {}
        """The cells of each entity that is larger than one."""
        self.cells_taken = 0
        """Counted once for each occupant, so it exceeds `len(occupants)` just when some cell is shared."""
        self.on_move = self._move
        """For a Position to call. It is bound once, and not for each of them."""
        self._origins: dict[int, Cell] = {}
        self._spread, self._holders = spread, holders

    def insert(self, entity: int, collider: Collider | None, cell: Cell) -> None:
        self.arrivals.add(entity)
        if collider is None or (collider.body != "solid" and collider.cells == ONE_CELL):
            _enter(self.occupants, entity, (cell,))
            self.cells_taken += 1
            return
        self.bodies[entity] = collider
        if collider.admits:
            self._admit(collider, (entity,))
        self._lay(entity, cell)
        self.cells_taken += len(collider.cells)

    def insert_many(self, collider: Collider | None, cells: dict[int, Cell]) -> None:
        """The same, for still entities of one cell each that have the same collider."""
        self.arrivals.update(cells)
        self.cells_taken += len(cells)
        alone: Occupants = {cell: (entity,) for entity, cell in cells.items()}
        tables = [self.occupants]
        if collider is not None and collider.body == "solid":
            tables.append(self.solids)
            self.bodies.update(dict.fromkeys(cells, collider))
            if collider.admits:
                self._admit(collider, cells)
            self.terrain_version += 1
        for table in tables:
            if len(alone) == len(cells) and table.keys().isdisjoint(alone.keys()):
                table.update(alone)
            else:
                for entity, cell in cells.items():
                    _enter(table, entity, (cell,))

    def discard(self, entity: int, cell: Cell) -> None:
        self.arrivals.discard(entity)
        if entity in self.bodies:
            self._lift(entity, cell)
            self.doors.discard(entity)
            self.cells_taken -= len(self.bodies.pop(entity).cells)
        else:
            _leave(self.occupants, entity, (cell,))
            self.cells_taken -= 1

    def clear(self) -> None:
        for table in (self.occupants, self.solids, self.bodies, self.covered, self._origins, self.arrivals):
            table.clear()
        self.doors.clear()
        self.cells_taken = 0
        self.terrain_version += 1

    def take_after(self, other: "Space") -> None:
        """Become a copy of another. Their entries are replaced and never altered, so they are shared."""
        self.occupants, self.solids = other.occupants.copy(), other.solids.copy()
        self.bodies, self.covered = other.bodies.copy(), other.covered.copy()
        self._origins, self.admitted = other._origins.copy(), other.admitted.copy()
        self.doors, self.cells_taken = other.doors.copy(), other.cells_taken

    def refold(self) -> None:
        """The edges have changed, and with them the cells of what hangs over one."""
        for entity, origin in list(self._origins.items()):
            self._lift(entity, origin)
            self._lay(entity, origin)

    def _admit(self, collider: Collider, doors: Iterable[int]) -> None:
        self.doors.update(doors)
        self.admitted += [name for name in collider.admits if name not in self.admitted]

    def _move(self, entity: int, old: Cell, new: Cell) -> None:
        occupants = self.occupants
        if entity in self.bodies:
            self._lift(entity, old)
            self._lay(entity, new)
        elif new not in occupants and len(occupants[old]) == 1:
            occupants[new] = occupants.pop(old)
        else:
            _leave(occupants, entity, (old,))
            _enter(occupants, entity, (new,))
        self.arrivals.add(entity)
        if self.journals:
            for journal in self.journals.values():
                journal.add(entity)
        for slot in self.sleepers:
            slot.due = True

    def _lay(self, entity: int, origin: Cell) -> None:
        collider = self.bodies[entity]
        cells: Sequence[Cell] = (origin,)
        if collider.cells != ONE_CELL:
            cells = self.covered[entity] = self._spread(entity, collider, origin)
            self._origins[entity] = origin
        _enter(self.occupants, entity, cells)
        if collider.body == "solid":
            _enter(self.solids, entity, cells)
            self._count_change(entity)

    def _lift(self, entity: int, origin: Cell) -> None:
        cells: Sequence[Cell] = (origin,)
        if entity in self.covered:
            cells = self.covered.pop(entity)
            del self._origins[entity]
        _leave(self.occupants, entity, cells)
        if self.bodies[entity].body == "solid":
            _leave(self.solids, entity, cells)
            self._count_change(entity)

    def _count_change(self, solid: int) -> None:
        if solid in self._holders.get(Velocity, ()):
            self.traffic_version += 1
        else:
            self.terrain_version += 1


def _enter(table: Occupants, entity: int, cells: Sequence[Cell]) -> None:
    alone = (entity,)
    for cell in cells:
        others = table.setdefault(cell, alone)
        if others is not alone:
            table[cell] = others + alone if others[-1] < entity else tuple(sorted(others + alone))


def _leave(table: Occupants, entity: int, cells: Sequence[Cell]) -> None:
    for cell in cells:
        others = table.pop(cell)
        if len(others) > 1:
            at = others.index(entity)
            table[cell] = others[:at] + others[at + 1 :]
