"""The spatial index: which entities are in which cell."""

from ecs_games.components import Cell, Collider, Position
from ecs_games.components.position import report_moves

_ONE_CELL = ((0, 0),)
_POINT = Collider("sensor")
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
        self.bodies: dict[int, Collider] = {}
        """The colliders that are solid, or larger than a cell."""
        self._on_move = self._move

    def insert(self, entity: int, position: Position, collider: Collider | None) -> None:
        if position._on_move is not None:
            raise ValueError("this Position already belongs to an entity; give each entity its own")
        report_moves(position, entity, self._on_move)
        self.arrivals.add(entity)
        if collider is None or (collider.body != "solid" and collider.cells == _ONE_CELL):
            _enter(self.occupants, position.cell, entity, _ONE_CELL)
            return
        self.bodies[entity] = collider
        if collider.admits:
            self.admitted += [name for name in collider.admits if name not in self.admitted]
        _enter(self.occupants, position.cell, entity, collider.cells)
        if collider.body == "solid":
            _enter(self.solids, position.cell, entity, collider.cells)
            self.terrain_version += 1

    def discard(self, entity: int, position: Position) -> None:
        report_moves(position, entity, None)
        self.arrivals.discard(entity)
        collider = self.bodies.pop(entity, _POINT)
        _leave(self.occupants, position.cell, entity, collider.cells)
        if collider.body == "solid":
            _leave(self.solids, position.cell, entity, collider.cells)
            self.terrain_version += 1

    def _move(self, entity: int, old: Cell, new: Cell) -> None:
        collider = self.bodies.get(entity, _POINT)
        _leave(self.occupants, old, entity, collider.cells)
        _enter(self.occupants, new, entity, collider.cells)
        if collider.body == "solid":
            _leave(self.solids, old, entity, collider.cells)
            _enter(self.solids, new, entity, collider.cells)
            self.terrain_version += 1
        self.arrivals.add(entity)
        for journal in self.journals.values():
            journal.add(entity)


def _enter(table: Occupants, origin: Cell, entity: int, footprint: tuple[Cell, ...]) -> None:
    (x, y), alone = origin, (entity,)
    for dx, dy in footprint:
        others = table.setdefault((x + dx, y + dy), alone)
        if others is not alone:
            table[x + dx, y + dy] = others + alone if others[-1] < entity else tuple(sorted(others + alone))


def _leave(table: Occupants, origin: Cell, entity: int, footprint: tuple[Cell, ...]) -> None:
    x, y = origin
    for dx, dy in footprint:
        others = table.pop((x + dx, y + dy))
        if len(others) > 1:
            at = others.index(entity)
            table[x + dx, y + dy] = others[:at] + others[at + 1 :]
