"""The spatial index: which entities are in which cell."""

from collections.abc import Callable, Sequence

from ecs_games.components import Cell, Collider, Position
from ecs_games.components.position import report_moves
from ecs_games.core.esper_bridge import Components
from ecs_games.core.schedule import Slot

ONE_CELL = ((0, 0),)
Occupants = dict[Cell, tuple[int, ...]]


class Space:
    """Positions report their own moves here, so it is never stale."""

    def __init__(self, spread: Callable[[Components, Cell], list[Cell]]) -> None:
        """`spread` gives the cells that a footprint covers, some of which may lie across an edge."""
        self.occupants: Occupants = {}
        self.solids: Occupants = {}
        self.terrain_version = 0
        """Rises whenever something solid comes, goes or moves."""
        self.admitted: list[str] = []
        """Every name that some solid admits."""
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
        self._wide: dict[int, Components] = {}
        self._spread, self._on_move = spread, self._move

    def insert(self, entity: int, parts: Components) -> None:
        position, collider = parts[Position], parts.get(Collider)
        if position._on_move is not None:
            raise ValueError("this Position already belongs to an entity; give each entity its own")
        report_moves(position, entity, self._on_move)
        self.arrivals.add(entity)
        if collider is not None and (collider.body == "solid" or collider.cells != ONE_CELL):
            self.bodies[entity] = collider
            if collider.cells != ONE_CELL:
                self._wide[entity] = parts
            if collider.admits:
                self.admitted += [name for name in collider.admits if name not in self.admitted]
            self._lay(entity, position.cell)
        else:
            _enter(self.occupants, entity, (position.cell,))
        self.cells_taken += len(collider.cells) if collider else 1

    def discard(self, entity: int, position: Position) -> None:
        report_moves(position, entity, None)
        self.arrivals.discard(entity)
        if entity in self.bodies:
            self._lift(entity, position.cell)
            self.cells_taken -= len(self.bodies.pop(entity).cells)
            self._wide.pop(entity, None)
        else:
            _leave(self.occupants, entity, (position.cell,))
            self.cells_taken -= 1

    def refold(self) -> None:
        """The edges have changed, and with them the cells of what hangs over one."""
        for entity, parts in self._wide.items():
            self._lift(entity, parts[Position].cell)
            self._lay(entity, parts[Position].cell)

    def _move(self, entity: int, old: Cell, new: Cell) -> None:
        if entity in self._wide:
            self._lift(entity, old)
            self._lay(entity, new)
        else:
            is_solid = entity in self.bodies
            self.terrain_version += is_solid
            for table in (self.occupants, self.solids) if is_solid else (self.occupants,):
                if new not in table and len(table[old]) == 1:
                    table[new] = table.pop(old)
                else:
                    _leave(table, entity, (old,))
                    _enter(table, entity, (new,))
        self.arrivals.add(entity)
        if self.journals:
            for journal in self.journals.values():
                journal.add(entity)
        for slot in self.sleepers:
            slot.due = True

    def _lay(self, entity: int, origin: Cell) -> None:
        cells = [origin]
        if entity in self._wide:
            cells = self.covered[entity] = self._spread(self._wide[entity], origin)
        _enter(self.occupants, entity, cells)
        if self.bodies[entity].body == "solid":
            _enter(self.solids, entity, cells)
            self.terrain_version += 1

    def _lift(self, entity: int, origin: Cell) -> None:
        cells = self.covered.pop(entity) if entity in self._wide else (origin,)
        _leave(self.occupants, entity, cells)
        if self.bodies[entity].body == "solid":
            _leave(self.solids, entity, cells)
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
