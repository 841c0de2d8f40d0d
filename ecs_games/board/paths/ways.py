"""The ways out of each cell, and the paths that they make."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from ecs_games.board.fitting import (
    NOBODY,
    blockers,
    cells_at,
    cells_of,
    edge_rule,
    footprint,
    next_cell,
    obstacles,
)
from ecs_games.board.paths.flood_fill import Exit as Exit
from ecs_games.board.paths.flood_fill import Flood, Floods, NavGrid
from ecs_games.board.pushing import plan_step
from ecs_games.components import (
    COMPASS,
    Cell,
    Collider,
    Direction,
    Edge,
    Kind,
    Position,
    Pushable,
    Pusher,
    Velocity,
)
from ecs_games.components.values import Selector, opposite
from ecs_games.core.space import ONE_CELL
from ecs_games.core.world import World


class Ways(dict[Cell, tuple[Exit, ...]]):
    """For each cell, the (direction, cell) of every step that could be taken from it, as `step` would find."""

    def __init__(self, world: World, traveller: Kind, despite: Callable[[int], bool]) -> None:
        self._world, self.traveller, self.despite = world, traveller, despite
        self.pushes, self._shape = traveller.find(Pusher) is not None, footprint(world, traveller)
        self.towards = Floods(self._flood_from)
        """For each target, the steps from any cell until some part of the traveller is on it."""
        self.networks: dict[object, Any] = {}
        """Where `routes` keeps what it has made of these ways."""

    def __missing__(self, cell: Cell) -> tuple[Exit, ...]:
        world, traveller, (x, y) = self._world, self.traveller, cell
        inland = 0 < x < world.board.width - 1 and 0 < y < world.board.height - 1
        # Most cells need no thought about edges, footprints or pushing.
        plain = inland and self._shape == ONE_CELL and not self.pushes
        exits = []
        for direction in COMPASS.values():
            if plain:
                end = (x + direction[0], y + direction[1])
                if end not in world.space.solids or not blockers(world, traveller, end, self.despite):
                    exits.append((direction, end))
            elif not (plan := plan_step(world, traveller, cell, direction, self.despite)).stops:
                exits.append((direction, plan.end))
        self[cell] = found = tuple(exits)
        return found

    @cached_property
    def grid(self) -> NavGrid:
        world, grid = self._world, NavGrid(self._world)
        if self._shape == ONE_CELL and not self.pushes:
            space, passable = world.space, []
            for solid in (*filter(self.despite, space.colliders), *space.doors):
                cells = cells_of(world, solid)
                passable += [cell for cell in cells if not blockers(world, self.traveller, cell, self.despite)]
            is_walled = edge_rule(world, self.traveller) != "wrap" and not world.space.edges.headroom
            grid.open_all_but(space.solids, passable, is_walled)
        return grid

    def flood(self, starts: Iterable[Cell]) -> Flood:
        """The number of steps to each cell that can be reached, nearest first."""
        return Flood(self.grid, starts, self.__getitem__)

    def distances(self, target: Cell) -> dict[Cell, int]:
        """All of `towards[target]` at once, for whoever will look up many cells."""
        return self.towards[target].whole

    def _flood_from(self, target: Cell) -> Flood:
        # A way can be walked in both directions, unless it takes a push.
        return Flood(self.grid, self.covering(target), self._ways_in if self.pushes else self.__getitem__)

    def covered(self, cells: Iterable[Cell]) -> set[Cell]:
        if self._shape == ONE_CELL:
            return set(cells)
        return {each for cell in cells for each in cells_at(self._world, self.traveller, cell)}

    def covering(self, target: Cell) -> list[Cell]:
        if self._shape == ONE_CELL:
            return [target]
        cells = self._world.space.wrap(
            [(target[0] - dx, target[1] - dy) for dx, dy in self._shape], self.traveller.find(Edge)
        )
        return list(filter(self._could_stand, cells))

    def around(self, cell: Cell) -> list[Cell]:
        """The cells from which a step might end in this one."""
        cells = [(cell[0] + dx, cell[1] + dy) for dx, dy in COMPASS.values()]
        return self._world.space.wrap(cells, self.traveller.find(Edge))

    def _could_stand(self, cell: Cell) -> bool:
        stops = obstacles(self._world, self.traveller, cell, despite=self.despite)
        return all(self.pushes and self._world.has(each, Pushable) for each in stops)

    def _ways_in(self, cell: Cell) -> list[Exit]:
        around = ((way, next_cell(self._world, cell, way, self.traveller)) for way in COMPASS.values())
        return [
            (way, start)
            for way, start in around
            if start and self._could_stand(start) and (opposite(way), cell) in self[start]
        ]


def flood(starts: Iterable[Cell], exits_of: Callable[[Cell], Sequence[Exit]]) -> dict[Cell, int]:
    """A search with no NavGrid, which is quicker where there are only a few cells to reach."""
    steps = dict.fromkeys(starts, 0)
    frontier = deque(steps)
    while frontier:
        cell = frontier.popleft()
        for _, end in exits_of(cell):
            if end not in steps:
                steps[end] = steps[cell] + 1
                frontier.append(end)
    return steps


class _WayCache:
    """The Ways that have been worked out. They are dropped when the terrain changes."""

    def __init__(self, world: World) -> None:
        self.by_traveller: dict[object, Ways] = {}
        self.by_entity: dict[int, Ways] = {}
        self._changes, self._edit_count = world.entities.changes.reader(), -1
        self._edges = world.space.edges
        self._terrain = _terrain_among(world, world.entities.having(Position))

    def catch_up(self, world: World) -> None:
        world.entities.catch_up()
        changed = self._changes.take()
        if self._edges is not world.space.edges:
            self._edges, changed = world.space.edges, changed | world.entities.tables.keys()
            self.by_traveller = {}
        pushable = world.entities.having(Pushable)
        may_block = not (world.space.colliders.keys().isdisjoint(changed) and changed.isdisjoint(pushable))
        terrain = _terrain_among(world, changed) if may_block else set()
        if terrain or not changed.isdisjoint(self._terrain):
            self._terrain -= changed
            self._terrain |= terrain
            self.by_traveller, self.by_entity = {}, {}
        if self._edit_count != world.entities.changes.edit_count:
            self._edit_count, self.by_entity = world.entities.changes.edit_count, {}


def _terrain_among(world: World, entities: Iterable[int]) -> set[int]:
    """Those that decide which ways are open: what can be pushed, and solids that will not move on."""
    entities, having = set(entities), world.entities.having
    solids = entities & world.space.colliders.keys()
    # Any solid at the far mouth of a tunnel shuts it, even one that will move on.
    if solids and not world.space.edges.hidden:
        solids = solids.difference(having(Velocity))
    return solids | entities.intersection(having(Pushable))


def ways_for(world: World, entity: int) -> Ways:
    """The exits from each cell for this entity.

    Solids that have a velocity block none, since they will move on.
    """
    cache = world.cache.get(_WayCache)
    cache.catch_up(world)
    if entity not in cache.by_entity:
        names = [name for name in world.space.admitted if world.matches(entity, name)]
        cache.by_entity[entity] = _shared_ways(world, cache, names, entity)
    return cache.by_entity[entity]


def ways_admitting(world: World, names: Iterable[Selector], like: int = NOBODY) -> Ways:
    """The ways open to one that answers to these names, and moves `like` an entity."""
    cache = world.cache.get(_WayCache)
    cache.catch_up(world)
    return _shared_ways(world, cache, names, like)


def _shared_ways(world: World, cache: _WayCache, names: Iterable[Any], like: int) -> Ways:
    """Travellers that are alike share their ways."""
    shape = world.space.colliders[like].cells if like in world.space.covered else ONE_CELL
    answers, rule, pusher = tuple(names), edge_rule(world, like), world.find(like, Pusher)
    key = (answers, shape, rule, pusher)
    if (ways := cache.by_traveller.get(key)) is None:
        traveller = Kind("", (Collider(cells=shape), Edge(rule), *filter(None, [pusher])), answers)
        ways = cache.by_traveller[key] = Ways(world, traveller, world.entities.having(Velocity).__contains__)
    return ways


def onward(exits: Sequence[Exit], came: Direction) -> Sequence[Exit]:
    """The exits but the way back, unless that is the only one."""
    back = (-came[0], -came[1])
    return [option for option in exits if option[0] != back] or exits


def greedy_way(options: Sequence[Exit], cell: Cell, target: Cell, away: bool = False) -> Exit:
    """The exit that ends nearest to the target in a straight line. Ties go up, left, down, right."""
    x, y = cell[0] - target[0], cell[1] - target[1]
    gaps = [(x + dx) ** 2 + (y + dy) ** 2 for (dx, dy), _ in options]
    return options[gaps.index(max(gaps) if away else min(gaps))]


def shortest_way(ways: Ways, cell: Cell, target: Cell, away: bool = False) -> Exit | None:
    """The first step of a shortest path. None when no path leads there."""
    return best_way(ways[cell], ways.towards[target], away)


def best_way(exits: Iterable[Exit], flood: Flood, away: bool) -> Exit | None:
    """The first of those that end nearest to where the flood began, or furthest from it."""
    best, least = None, 0
    for option in exits:
        if (steps := flood.steps_to(option[1])) is not None:
            cost = -steps if away else steps
            if best is None or cost < least:
                best, least = option, cost
    return best
