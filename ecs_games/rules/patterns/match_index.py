"""A cache of where each pattern fits. It is checked again only near entities that have changed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ecs_games.board.fitting import cells_of
from ecs_games.components import Cell, Direction, Position
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.patterns.matching import Match, match_at, offset_cell, scan
from ecs_games.rules.patterns.pattern import Pattern

Key = tuple[Direction, Cell]
_MOST_INDEXES = 200
# Rough costs, in cells scanned, which decide whether a new scan is quicker than checking the changed cells.
_RECHECK_COST, _SCAN_OVERHEAD = 4, 100


class MatchIndex:
    """The way and first cell of each match, in an order that does not depend on history."""

    def __init__(self, world: World, pattern: Pattern, ways: tuple[Direction, ...]) -> None:
        self._pattern, self._ways, self._nobody = pattern, ways, Firing(world)
        self.stale: set[Cell] = set()
        self._scanned: list[Match] | None = None
        """The matches that the last scan found, until anything changes."""
        self.keys = self._scan()
        self._excluded: set[Key] = set()

    def exclude(self, at: int) -> None:
        """Leave a match out until one of its cells changes, or until `include_all`."""
        self._excluded.add(self.keys.pop(at))

    def include_all(self) -> None:
        excluded, self._excluded = self._excluded, set()
        self._recheck(excluded)

    def match(self, key: Key) -> Match | None:
        return match_at(self._nobody, self._pattern, key[1], key[0])

    def matches(self) -> Iterable[Match]:
        """All of them, in the order of their keys."""
        scanned, self._scanned = self._scanned, None
        return filter(None, map(self.match, self.keys)) if scanned is None else scanned

    def catch_up(self) -> None:
        world = self._nobody.world
        world.cache.get(_Indexes).mark_stale(world)
        if not self.stale:
            return
        stale, self.stale, self._scanned = self.stale, set(), None
        squares, area = self._pattern.squares, world.board.width * world.board.height
        if not self._excluded and len(stale) * len(squares) * _RECHECK_COST > area + _SCAN_OVERHEAD:
            self.keys = self._scan()
            return
        self._recheck(
            {
                (way, offset_cell(world, cell, way, -each.along, -each.across))
                for cell in stale
                for way in self._ways
                for each in squares
            }
        )

    def _recheck(self, keys: Iterable[Key]) -> None:
        for key in keys:
            at = bisect_left(self.keys, key)
            listed = self.keys[at : at + 1] == [key]
            if listed != bool(self.match(key)):
                self.keys[at : at + listed] = [] if listed else [key]

    def _scan(self) -> list[Key]:
        self._scanned = sorted(scan(self._nobody, self._pattern, self._ways), key=_key_of)
        return list(map(_key_of, self._scanned))


def _key_of(match: Match) -> Key:
    return match.way, match.filled[0][1]


def can_be_indexed(pattern: Pattern) -> bool:
    """A pattern with a run has no fixed size, and one with `self` differs for each firing."""
    return not any(
        square.is_run or (word.sort in ("named", "like") and word.text not in pattern.names)
        for square in pattern.squares
        for word in square.words
    )


class _Indexes:
    def __init__(self, world: World) -> None:
        self._changes, self._edges = world.entities.watch(), world.space.edges
        self._cells: dict[int, list[Cell]] = {}
        self.cached: dict[tuple[Pattern, tuple[Direction, ...]], MatchIndex] = {}
        self.borrowed: list[MatchIndex] = []

    def mark_stale(self, world: World) -> None:
        """Tell each index which cells have changed."""
        if self._edges is not world.space.edges or len(self.cached) > _MOST_INDEXES:
            self._edges, self.cached = world.space.edges, {}
        stale: set[Cell] = set()
        for entity in self._changes.take():
            stale.update(self._cells.pop(entity, ()))
            if world.has(entity, Position):
                stale.update(self._cells.setdefault(entity, cells_of(world, entity)))
        for index in (*self.cached.values(), *self.borrowed) if stale else ():
            index.stale |= stale


def index_of(world: World, pattern: Pattern, ways: tuple[Direction, ...]) -> MatchIndex:
    indexes = world.cache.get(_Indexes)
    indexes.mark_stale(world)
    index = indexes.cached.get((pattern, ways))
    if index is None:
        index = indexes.cached[pattern, ways] = MatchIndex(world, pattern, ways)
    index.catch_up()
    return index


@contextmanager
def borrowed_index(world: World, pattern: Pattern, ways: tuple[Direction, ...]) -> Iterator[MatchIndex]:
    """An index to exclude matches from. Meanwhile, any other rule with that pattern gets its own."""
    indexes, index = world.cache.get(_Indexes), index_of(world, pattern, ways)
    indexes.borrowed.append(indexes.cached.pop((pattern, ways), index))
    try:
        yield index
    finally:
        index.include_all()
        indexes.borrowed.remove(index)
        indexes.cached[pattern, ways] = index
