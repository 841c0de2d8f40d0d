"""The spatial index: which entities are in which cell."""

from collections.abc import Callable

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
        self._enter(entity, position.cell)

    def discard(self, entity: int, position: Position) -> None:
        report_moves(position, entity, None)
        self.arrivals.discard(entity)
        self._leave(entity, position.cell)
        if self.bodies.pop(entity, None):
            self._wide.pop(entity, None)

    def refold(self) -> None:
        """The edges have changed, and with them the cells of what hangs over one."""
        for entity, parts in self._wide.items():
            self._leave(entity, parts[Position].cell)
            self._enter(entity, parts[Position].cell)

    def _move(self, entity: int, old: Cell, new: Cell) -> None:
        self._leave(entity, old)
        self._enter(entity, new)
        self.arrivals.add(entity)
        for journal in self.journals.values():
            journal.add(entity)
        for slot in self.sleepers:
            slot.due = True

    def _enter(self, entity: int, origin: Cell) -> None:
        cells, alone = [origin], (entity,)
        if entity in self._wide:
            cells = self.covered[entity] = self._spread(self._wide[entity], origin)
        for table in self._tables(entity):
            for cell in cells:
                others = table.setdefault(cell, alone)
                if others is not alone:
                    table[cell] = others + alone if others[-1] < entity else tuple(sorted(others + alone))

    def _leave(self, entity: int, origin: Cell) -> None:
        cells = self.covered.pop(entity) if entity in self._wide else (origin,)
        for table in self._tables(entity):
            for cell in cells:
                others = table.pop(cell)
                if len(others) > 1:
                    at = others.index(entity)
                    table[cell] = others[:at] + others[at + 1 :]

    def _tables(self, entity: int) -> tuple[Occupants, ...]:
        """Those that a change to this entity touches."""
        if entity not in self.bodies or self.bodies[entity].body != "solid":
            return (self.occupants,)
        self.terrain_version += 1
        return self.occupants, self.solids
