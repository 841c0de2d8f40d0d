"""Shortest paths where a way cannot be walked back: through portals, or in only some directions."""

from collections import defaultdict
from collections.abc import Collection

from ecs_games.board.fitting import cells_of
from ecs_games.board.paths.flood_fill import Exit, Flood, Floods
from ecs_games.board.paths.portals import moved_by, way_out_of, way_through
from ecs_games.board.paths.ways import Ways, best_way
from ecs_games.components import Cell, Direction, Portal, Position
from ecs_games.components.values import opposite
from ecs_games.core.world import World

_MOST_NETWORKS = 8


def one_way_route(
    world: World, entity: int, ways: Ways, allowed: Collection[Direction], cell: Cell, target: Cell, away: bool
) -> Exit | None:
    """The first step of a shortest path. None when no path leads there."""
    links = tuple(
        (entrance, tuple(cells_of(world, entrance)), world.cell_of(way_out_of(world, entrance, entity) or 0))
        for entrance, _, _ in world.query(Position, Portal)
    )
    # Travellers with the same ways, whom the portals treat alike, share what is worked out.
    if (key := (tuple(allowed), links)) not in ways.networks:
        if len(ways.networks) >= _MOST_NETWORKS:
            ways.networks.clear()
        ways.networks[key] = _Network(world, entity, ways, tuple(allowed))
    network: _Network = ways.networks[key]
    network.traveller = entity
    return best_way(network.exits_of(cell), network.towards[target], away)


class _Network:
    """It is flooded backwards, from the target."""

    def __init__(self, world: World, traveller: int, ways: Ways, allowed: tuple[Direction, ...]) -> None:
        self.traveller, self.towards = traveller, Floods(self._flood_from)
        self._world, self._ways, self._allowed = world, ways, allowed
        portals = world.query(Position, Portal)
        self._entrances = {position.cell for _, position, _ in portals}
        self._ways_in: dict[Cell, list[Exit]] = {}
        self._teleports_to: dict[Cell, list[Cell]] = defaultdict(list)
        covered = (cell for entrance, _, _ in portals for cell in cells_of(world, entrance))
        for start in [start for cell in covered for end in ways.covering(cell) for start in ways.around(end)]:
            for _, end in set(self.exits_of(start)).difference(ways[start]):
                self._teleports_to[end].append(start)

    def exits_of(self, start: Cell) -> list[Exit]:
        return [(way, self._landing(start, end)) for way, end in self._ways[start] if way in self._allowed]

    def _landing(self, start: Cell, end: Cell) -> Cell:
        world, entity = self._world, self.traveller
        may_enter = end in self._entrances or entity in world.space.covered
        found = way_through(world, entity, start, end, self._ways.despite) if may_enter else None
        return moved_by(world, entity, end, found[1]) if found else end

    def _leading_to(self, end: Cell) -> list[Exit]:
        if end not in self._ways_in:
            starts = dict.fromkeys([*self._ways.around(end), *self._teleports_to.get(end, ())])
            self._ways_in[end] = [
                (way, start) for start in starts for way, there in self.exits_of(start) if there == end
            ]
        return self._ways_in[end]

    def _flood_from(self, target: Cell) -> Flood:
        backwards, unusual = list(map(opposite, self._allowed)), [*self._entrances, *self._teleports_to]
        return Flood(self._ways.grid, self._ways.covering(target), self._leading_to, backwards, unusual)
