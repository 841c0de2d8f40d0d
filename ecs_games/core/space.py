"""The spatial index: which entities are in which cell."""

from ecs_games.components import Cell, Collider, Position
from ecs_games.components.position import report_moves

_ONE_CELL = ((0, 0),)
Occupants = dict[Cell, tuple[int, ...]]


class Space:
    """Positions report their own moves here, so it is never stale."""

    def __init__(self) -> None:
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
        self._bodies: dict[int, Collider] = {}
        self._on_move = self._move

    def insert(self, entity: int, position: Position, collider: Collider | None) -> None:
        if position._on_move is not None:
            raise ValueError("this Position already belongs to an entity; give each entity its own")
        report_moves(position, entity, self._on_move)
        self.arrivals.add(entity)
        if collider is not None and (collider.body == "solid" or collider.cells != _ONE_CELL):
            self._bodies[entity] = collider
            if collider.admits:
                self.admitted += [name for name in collider.admits if name not in self.admitted]
            self._enter_body(entity, position.cell, collider)
        else:
            _enter(self.occupants, position.cell, entity)

    def discard(self, entity: int, position: Position) -> None:
        report_moves(position, entity, None)
        self.arrivals.discard(entity)
        collider = self._bodies.pop(entity, None)
        if collider is None:
            _leave(self.occupants, position.cell, entity)
        else:
            self._leave_body(entity, position.cell, collider)

    def _move(self, entity: int, old: Cell, new: Cell) -> None:
        collider = self._bodies.get(entity)
        if collider is None:
            _leave(self.occupants, old, entity)
            _enter(self.occupants, new, entity)
        else:
            self._leave_body(entity, old, collider)
            self._enter_body(entity, new, collider)
        self.arrivals.add(entity)
        for journal in self.journals.values():
            journal.add(entity)

    def _enter_body(self, entity: int, origin: Cell, collider: Collider) -> None:
        x, y = origin
        solid = collider.body == "solid"
        self.terrain_version += solid
        for dx, dy in collider.cells:
            cell = (x + dx, y + dy)
            _enter(self.occupants, cell, entity)
            if solid:
                _enter(self.solids, cell, entity)

    def _leave_body(self, entity: int, origin: Cell, collider: Collider) -> None:
        x, y = origin
        solid = collider.body == "solid"
        self.terrain_version += solid
        for dx, dy in collider.cells:
            cell = (x + dx, y + dy)
            _leave(self.occupants, cell, entity)
            if solid:
                _leave(self.solids, cell, entity)


def _enter(table: Occupants, cell: Cell, entity: int) -> None:
    others = table.get(cell)
    if others is None:
        table[cell] = (entity,)
    elif others[-1] < entity:
        table[cell] = (*others, entity)
    else:
        table[cell] = tuple(sorted((*others, entity)))


def _leave(table: Occupants, cell: Cell, entity: int) -> None:
    others = table.pop(cell)
    if len(others) > 1:
        at = others.index(entity)
        table[cell] = others[:at] + others[at + 1 :]
