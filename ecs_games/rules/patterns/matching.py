"""Find where a pattern fits on the board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ecs_games.board.fitting import cells_of
from ecs_games.board.floor import is_free
from ecs_games.components import Cell, Direction, Kind, Position
from ecs_games.core.world import World
from ecs_games.rules.firing import Bound, Firing, bind
from ecs_games.rules.patterns.pattern import Pattern, Square, Word

Filled = tuple[Square, Cell, list[int | None]]
"""One cell of a match, with the entity that each of its words found."""


@dataclass(slots=True)
class Match:
    """`match["a"]` is the entity that `a` names, and `match.cells` are where it lies."""

    way: Direction
    filled: list[Filled]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple([cell for _, cell, _ in self.filled])

    def __getitem__(self, name: str) -> int | None:
        for square, _, found in self.filled:
            for word, entity in zip(square.words, found, strict=True):
                if word.name == name:
                    return entity
        raise KeyError(f"this pattern has no name {name!r}; give a cell one, as in {name}:crate")

    def bindings(self, world: World) -> tuple[dict[str, Bound], dict[str, list[Bound]]]:
        """What each name stands for, and for the names in a run, every member."""
        names: dict[str, Bound] = {}
        runs: dict[str, list[Bound]] = {}
        for square, cell, found in self.filled:
            for word, entity in zip(square.words, found, strict=True):
                if word.name:
                    names[word.name] = bind(world, entity, cell)
                    if square.is_run:
                        runs.setdefault(word.name, []).append(names[word.name])
        return names, runs


def offset_cell(world: World, origin: Cell, way: Direction, along: int, across: int) -> Cell:
    """The cell of one square of a pattern. Rows run in the `way`, and each is to the right of the last."""
    x, y = origin[0] + way[0] * along - way[1] * across, origin[1] + way[1] * along + way[0] * across
    return (x % world.board.width, y % world.board.height) if world.space.edges.rule == "wrap" else (x, y)


def _fit_square(
    firing: Firing, square: Square, cell: Cell, earlier: list[Filled] | None
) -> list[int | None] | None:
    """The entity that each word finds in the cell, the newest if there are several. None if one word fails.

    Two words may find the same one, as in `a:card shown`.
    With no `earlier` cells to go by, `like` takes anything.
    """
    world = firing.world
    if cell not in world.board:
        return [None] * len(square.words) if any(word.sort == "edge" for word in square.words) else None
    there = world.at(*cell)
    found: list[int | None] = []
    for sort, text, _ in square.words:
        entity = None
        if sort == "thing" or sort == "missing":
            members = world.entities.named(text)
            for each in there:
                entity = each if each in members and not (entity and each in found) else entity
            if (entity is None) == (sort == "thing"):
                return None
        elif sort == "like" and earlier is not None:
            kind = kind_named(firing, text, [*earlier, (square, cell, found)])
            for each in there:
                entity = each if each not in found and _kind_of(world, each) == kind else entity
            if entity is None:
                return None
        elif sort == "named":
            bound = firing.bound(text)
            entity = bound.entity if bound.entity in there else None
            if entity is None and cell != bound.cell:
                return None
        elif sort == "edge" or (sort == "empty" and there and not is_free(world, cell)):
            return None
        found.append(entity)
    return found


def kind_named(firing: Firing, name: str, filled: list[Filled]) -> str | None:
    """The kind of the one that has this name in a match, or of `self` or `other`."""
    for square, _, found in filled:
        for word, entity in zip(square.words, found, strict=False):
            if word.name == name:
                return _kind_of(firing.world, entity) or None
    kind = firing.bound(name).components.get(Kind)
    return kind.name if kind else None


def _kind_of(world: World, entity: int | None) -> str:
    kind = world.find(entity or 0, Kind)
    return kind.name if kind else ""


def match_at(firing: Firing, pattern: Pattern, origin: Cell, way: Direction, run: int = 1) -> Match | None:
    """The match that starts in a cell, if there is one. `run` is the length to try for the pattern's run."""
    filled: list[Filled] = []
    shift = 0
    for square in pattern.squares:
        for extra in range(run if square.is_run else 1):
            cell = offset_cell(firing.world, origin, way, square.along + shift + extra, square.across)
            if (found := _fit_square(firing, square, cell, filled)) is None:
                return None
            filled.append((square, cell, found))
        shift += run - 1 if square.is_run else 0
    # On a small board that wraps, a long pattern would meet its own beginning.
    if firing.world.space.edges.rule == "wrap" and len({cell for _, cell, _ in filled}) < len(filled):
        return None
    return Match(way, filled)


def scan(firing: Firing, pattern: Pattern, ways: Iterable[Direction]) -> Iterator[Match]:
    """Every match, found from the cells of its rarest word. The longest run from a cell comes first."""
    world, run = firing.world, pattern.run
    anchor, cells = _anchor(firing, pattern)
    for way in ways:
        firing.spend(len(cells))
        for cell in cells:
            for length in range(_longest_run(firing, run, anchor, cell, way), 0, -1) if run else (1,):
                if run:
                    firing.spend(length)
                along = anchor.along + (length - 1 if run and anchor.along > run.along else 0)
                origin = offset_cell(world, cell, way, -along, -anchor.across)
                if match := match_at(firing, pattern, origin, way, length):
                    yield match


def _longest_run(firing: Firing, run: Square, anchor: Square, cell: Cell, way: Direction) -> int:
    """How many cells in a row fit the run's square, counting away from the anchor."""
    world, sense = firing.world, -1 if anchor.along > run.along else 1
    most = max(world.board.width, world.board.height)
    for length in range(most):
        along = run.along - anchor.along + sense * length
        if _fit_square(firing, run, offset_cell(world, cell, way, along, 0), None) is None:
            return length
    return most


def _anchor(firing: Firing, pattern: Pattern) -> tuple[Square, list[Cell]]:
    """The square that fits in the fewest cells, and those cells."""
    world = firing.world

    def rarity(pair: tuple[Square, Word]) -> int:
        return 0 if pair[1].sort == "named" else len(world.entities.named(pair[1].text)) + 1

    words = [
        (square, word) for square in pattern.squares for word in square.words if word.sort in ("named", "thing")
    ]
    if not words:
        square = next((each for each in pattern.squares if each.words[0].sort != "edge"), pattern.squares[0])
        return square, [(x, y) for x in range(world.board.width) for y in range(world.board.height)]
    square, word = min(words, key=rarity)
    bound = firing.bound(word.text) if word.sort == "named" else None
    if bound and not world.has(bound.entity or 0, Position):
        return square, [bound.cell] if bound.cell else []
    entities = [bound.entity or 0] if bound else world.entities.named(word.text)
    return square, sorted(
        {cell for each in entities if world.has(each, Position) for cell in cells_of(world, each)}
    )
