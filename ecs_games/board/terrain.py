"""Questions about the board that many systems ask: what is next, what is in the way, how far is it."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ecs_games.components import COMPASS, Cell, Collider, Direction, Edge, Edges, Trail, Velocity
from ecs_games.components.motion import EdgeRule
from ecs_games.core.world import World

Exit = tuple[Direction, Cell]
_NO_EDGES = Edges()
_REMEMBERED_TARGETS = 16


def edges_of(world: World) -> Edges:
    return world.find_resource(Edges) or _NO_EDGES


def edge_rule(world: World, entity: int) -> EdgeRule:
    return (world.find(entity, Edge) or edges_of(world)).rule


def next_cell(world: World, cell: Cell, direction: Direction, entity: int = 0) -> Cell | None:
    """The cell one step on, across the edge if that wraps. None where the edge is in the way."""
    x, y = cell[0] + direction[0], cell[1] + direction[1]
    board = world.board
    width, height = board.width, board.height
    if 0 <= x < width and 0 <= y < height:
        return x, y
    edges = edges_of(world)
    if 0 <= x < width and -edges.headroom <= y < 0:
        return x, y
    if edge_rule(world, entity) != "wrap":
        return None
    hidden = edges.hidden
    if not hidden:
        return x % width, y % height
    if cell in board:
        if (x % width, y % height) in world.space.solids:
            return None
    elif direction[0] if 0 <= cell[0] < width else direction[1]:
        return None  # There is no turning aside in a tunnel.
    return (x + hidden) % (width + 2 * hidden) - hidden, (y + hidden) % (height + 2 * hidden) - hidden


def blocker(world: World, entity: int, cell: Cell) -> int | None:
    """The solid that keeps this entity out of the cell, if any does."""
    for other in world.space.solids.get(cell, ()):
        if other == entity:
            continue
        admits = world.space.bodies[other].admits
        if admits and any(world.matches(entity, name) for name in admits):
            continue
        trail = world.find(entity, Trail)
        if trail and trail.segments and trail.segments[-1] == other and not (trail.growth or trail.endless):
            continue  # The tail leaves as the head comes.
        return other
    return None


def is_open(world: World, entity: int, cell: Cell, direction: Direction) -> bool:
    end = next_cell(world, cell, direction, entity)
    return end is not None and (end not in world.space.solids or blocker(world, entity, end) is None)


def fits(world: World, entity: int, cells: Iterable[Cell], x: int, y: int) -> bool:
    """Whether a footprint at this position lies on the board, or in its headroom, and on nothing solid."""
    solids, width, height = world.space.solids, world.board.width, world.board.height
    for dx, dy in cells:
        across, down = cell = x + dx, y + dy
        if not (0 <= across < width and down < height) or (down < 0 and -down > edges_of(world).headroom):
            return False
        if cell in solids and blocker(world, entity, cell) is not None:
            return False
    return True


def room_below(world: World, entity: int, cells: tuple[Cell, ...], x: int, y: int) -> int:
    """How many rows a footprint could fall."""
    solids, height = world.space.solids, world.board.height
    most = height + edges_of(world).headroom
    for dx, dy in cells:
        if (dx, dy + 1) in cells:
            continue
        across, below = x + dx, y + dy + 1
        most = min(most, height - below)
        for row in range(below, below + most):
            if (across, row) in solids and blocker(world, entity, (across, row)) is not None:
                most = row - below
                break
    return most


class Ways(dict[Cell, tuple[Exit, ...]]):
    """The exits from each cell, worked out when first asked for. Solids that move do not close a way."""

    def __init__(self, world: World, entity: int, passes: Callable[[int], bool]) -> None:
        self._world, self._entity, self.passes = world, entity, passes
        self._distances: dict[Cell, dict[Cell, int]] = {}

    def __missing__(self, cell: Cell) -> tuple[Exit, ...]:
        world, solids = self._world, self._world.space.solids
        exits = []
        (x, y), board = cell, world.board
        inland = 0 < x < board.width - 1 and 0 < y < board.height - 1
        for direction in COMPASS.values():
            end = (
                (x + direction[0], y + direction[1])
                if inland
                else next_cell(world, cell, direction, self._entity)
            )
            if end is not None and (end not in solids or all(map(self.passes, solids[end]))):
                exits.append((direction, end))
        self[cell] = found = tuple(exits)
        return found

    def flood(self, starts: Iterable[Cell]) -> dict[Cell, int]:
        """The number of steps to each cell that can be reached, nearest first."""
        steps = dict.fromkeys(starts, 0)
        frontier = deque(steps)
        while frontier:
            cell = frontier.popleft()
            for _, end in self[cell]:
                if end not in steps:
                    steps[end] = steps[cell] + 1
                    frontier.append(end)
        return steps

    def distances(self, target: Cell) -> dict[Cell, int]:
        if target not in self._distances:
            if len(self._distances) >= _REMEMBERED_TARGETS:
                del self._distances[next(iter(self._distances))]
            self._distances[target] = self.flood([target])
        return self._distances[target]


@dataclass(slots=True)
class _Atlas:
    version: object = None
    ways: dict[tuple[object, ...], Ways] = field(default_factory=dict)
    doors: list[Cell] | None = None


def _new_atlas(_: World) -> _Atlas:
    return _Atlas()


def _atlas(world: World) -> _Atlas:
    atlas, version = world.kept(_new_atlas), (world.space.terrain_version, world.find_resource(Edges))
    if atlas.version != version:
        atlas.version, atlas.ways, atlas.doors = version, {}, None
    return atlas


def doors(world: World) -> list[Cell]:
    """The solids that let out those who are `leaving` a house, in the order drawn."""
    atlas = _atlas(world)
    if atlas.doors is None:
        solids = ((solid, cell) for cell, there in world.space.solids.items() for solid in there)
        found = sorted(each for each in solids if "leaving" in world.get(each[0], Collider).admits)
        atlas.doors = [cell for _, cell in found]
    return atlas.doors


def ways_for(world: World, entity: int) -> Ways:
    """The ways open to an entity. Entities that the same solids admit share one answer."""
    names = [name for name in world.space.admitted if entity in world.members(name)]
    # An entity with an Edge of its own shares with nobody.
    return ways_admitting(world, names, entity if world.has(entity, Edge) else 0)


def ways_admitting(world: World, names: Iterable[str], entity: int = 0) -> Ways:
    """The ways open to whoever answers to these names."""
    known, key = _atlas(world).ways, (entity, *names)
    if key not in known:
        wanted = frozenset(key[1:])

        def passes(solid: int) -> bool:
            return not wanted.isdisjoint(world.space.bodies[solid].admits) or world.has(solid, Velocity)

        known[key] = Ways(world, entity, passes)
    return known[key]
