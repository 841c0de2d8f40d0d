"""The spatial index: which entities are in which cell."""

from collections.abc import Iterable, Mapping, Sequence

from ecs_games.components import Board, Cell, Collider, Edge, Edges, Position
from ecs_games.components.position import report_moves
from ecs_games.components.values import Selector
from ecs_games.core.changes import Changes
from ecs_games.core.esper_context import NOTHING, Components

ONE_CELL = ((0, 0),)
Occupants = dict[Cell, tuple[int, ...]]
"""The entities in each cell, oldest first. A cell with none is left out."""


class Space:
    """A Position reports its own moves here, so the index is never stale."""

    def __init__(self, board: Board, tables: Mapping[int, Components], changes: Changes) -> None:
        self.edges = Edges()
        self.occupants: Occupants = {}
        self.solids: Occupants = {}
        self.colliders: dict[int, Collider] = {}
        """Those that matter: the solid ones, and any that is larger than a cell."""
        self.covered: dict[int, list[Cell]] = {}
        """The cells of each entity that is larger than one."""
        self.doors: set[int] = set()
        """The solids that admit anyone."""
        self.admitted: list[Selector] = []
        """Every name that some solid admits."""
        self.arrivals: set[int] = set()
        """The entities that have come to a cell since collisions were last looked for."""
        self.cells_taken = 0
        """Counted once for each occupant."""
        self.on_move = self._move
        """For a Position to call. It is bound once, and not for each of them."""
        self._origins: dict[int, Cell] = {}
        self._board, self._tables, self._changes = board, tables, changes

    @property
    def has_shared_cells(self) -> bool:
        return self.cells_taken > len(self.occupants)

    def take_arrivals(self) -> set[int]:
        arrivals, self.arrivals = self.arrivals, set()
        return arrivals

    def wrap(self, cells: list[Cell], edge: Edge | None) -> list[Cell]:
        """For an entity that wraps, a cell beyond an edge is the one that lies opposite."""
        if (edge or self.edges).rule != "wrap":
            return cells
        unseen, has_floor = self.edges.hidden, self.edges.headroom > 0
        across, down = self._board.width + 2 * unseen, self._board.height + 2 * unseen
        return [
            ((x + unseen) % across - unseen, y if has_floor else (y + unseen) % down - unseen) for x, y in cells
        ]

    def set_edges(self, edges: Edges) -> None:
        if edges is not self.edges and edges != self.edges:
            self.edges = edges
            for entity in list(self.covered):
                self.rewrap(entity)

    def rewrap(self, entity: int) -> None:
        """Its edge rule has changed, and so may the cells with which it hangs over an edge."""
        if (origin := self._origins.get(entity)) is not None:
            self._lift(entity, origin)
            self._lay(entity, origin)

    def insert(self, entity: int, position: Position, collider: Collider | None) -> None:
        report_moves(position, entity, self.on_move)
        self.arrivals.add(entity)
        if collider is None or (collider.body != "solid" and collider.cells == ONE_CELL):
            _enter(self.occupants, entity, (position.cell,))
            self.cells_taken += 1
            return
        self.colliders[entity] = collider
        self.cells_taken += len(collider.cells)
        self._lay(entity, position.cell)
        if collider.admits:
            self.doors.add(entity)
            self.admitted += [name for name in collider.admits if name not in self.admitted]

    def insert_many(self, cells: dict[int, Cell], collider: Collider | None) -> None:
        """The same, for many that have one plain collider, and whose Positions report here already."""
        self.arrivals.update(cells)
        self.cells_taken += len(cells)
        indexes = [self.occupants]
        if collider is not None and collider.body == "solid":
            self.colliders.update(dict.fromkeys(cells, collider))
            indexes.append(self.solids)
        alone: Occupants = {cell: (entity,) for entity, cell in cells.items()}
        for index in indexes:
            if len(alone) == len(cells) and index.keys().isdisjoint(alone.keys()):
                index.update(alone)
            else:
                for entity, cell in cells.items():
                    _enter(index, entity, (cell,))

    def remove(self, entity: int, position: Position) -> None:
        report_moves(position, entity, None)
        self.arrivals.discard(entity)
        if entity in self.colliders:
            self._lift(entity, position.cell)
            self.doors.discard(entity)
            self.cells_taken -= len(self.colliders.pop(entity).cells)
        else:
            _leave(self.occupants, entity, (position.cell,))
            self.cells_taken -= 1

    def clear(self, positions: Iterable[Position]) -> None:
        for position in positions:
            report_moves(position, 0, None)
        for index in (self.occupants, self.solids, self.colliders, self.covered, self._origins):
            index.clear()
        self.doors.clear()
        self.arrivals.clear()
        self.cells_taken = 0

    def _move(self, entity: int, old: Cell, new: Cell) -> None:
        occupants = self.occupants
        if entity in self.colliders:
            self._lift(entity, old)
            self._lay(entity, new)
        elif new not in occupants and len(occupants[old]) == 1:
            occupants[new] = occupants.pop(old)
        else:
            _leave(occupants, entity, (old,))
            _enter(occupants, entity, (new,))
        self.arrivals.add(entity)
        self._changes.moved(entity)

    def _lay(self, entity: int, origin: Cell) -> None:
        collider = self.colliders[entity]
        cells: Sequence[Cell] = (origin,)
        if collider.cells != ONE_CELL:
            (x, y), footprint = origin, []
            for dx, dy in collider.cells:
                footprint.append((x + dx, y + dy))
            cells = self.covered[entity] = self.wrap(footprint, self._tables.get(entity, NOTHING).get(Edge))
            self._origins[entity] = origin
        _enter(self.occupants, entity, cells)
        if collider.body == "solid":
            _enter(self.solids, entity, cells)

    def _lift(self, entity: int, origin: Cell) -> None:
        cells: Sequence[Cell] = (origin,)
        if entity in self.covered:
            cells = self.covered.pop(entity)
            del self._origins[entity]
        _leave(self.occupants, entity, cells)
        if self.colliders[entity].body == "solid":
            _leave(self.solids, entity, cells)


def is_plain(collider: Collider | None) -> bool:
    """Whether it fills one cell, and admits nobody."""
    return collider is None or (collider.cells == ONE_CELL and not collider.admits)


def _enter(index: Occupants, entity: int, cells: Sequence[Cell]) -> None:
    alone = (entity,)
    for cell in cells:
        others = index.setdefault(cell, alone)
        # A footprint that wraps right round the board covers some cells twice.
        if others is not alone and entity not in others:
            index[cell] = others + alone if others[-1] < entity else tuple(sorted(others + alone))


def _leave(index: Occupants, entity: int, cells: Sequence[Cell]) -> None:
    alone = (entity,)
    for cell in cells:
        others = index.pop(cell, alone)
        if others != alone:
            index[cell] = tuple([other for other in others if other != entity])
