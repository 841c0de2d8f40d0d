"""The bot for games of falling pieces. It presses what a person would."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ecs_games.board.fitting import fits, room_below
from ecs_games.components import Cell, Collider, Matches, Piece, Position, Rotatable, Stacker, Velocity
from ecs_games.core.world import World
from ecs_games.systems.ai.bots import bot as plays
from ecs_games.systems.blocks.lining_up import in_runs
from ecs_games.systems.blocks.matching import pile
from ecs_games.systems.blocks.rotation import try_turn

# The fewest rows that a piece should fall between two presses.
_ROWS_PER_PRESS = 0.4


class _Landing(NamedTuple):
    presses: int
    action: str
    """The first of those presses."""
    cells: list[Cell]


@plays(Stacker)
def stack(world: World) -> list[str]:
    """Think again before each press, since a kick or a fall may have changed what can be reached."""
    for entity, velocity, piece, bot, _ in world.query(Velocity, Piece, Stacker, Collider):
        gap = min(world.ticks(bot.every), int(_ROWS_PER_PRESS * world.rate / max(velocity.speed, 0.001)))
        if world.tick % max(gap, 1):
            break
        worth: Callable[[list[Cell]], float] = partial(_worth_for_rows, _bit_rows(world), world.board.width)
        if matches := world.resources.find(Matches):
            worth = partial(
                _worth_for_matches, world, pile(world), matches.length, piece.blocks or piece.of * 99
            )
        best = max(_landings(world, entity), key=lambda each: (worth(each.cells), -each.presses), default=None)
        return [best.action] if best else []
    return []


def _landings(world: World, entity: int) -> Iterator[_Landing]:
    """Wherever it can get by turning first and then shifting, without counting on a tuck."""
    for turns, first, collider, start, y in _turnings(world, entity):
        for step, side in ((0, "drop"), (-1, "left"), (1, "right")):
            x = start + step
            while abs(x - start) <= world.board.width and fits(world, entity, (x, y), collider.cells):
                low = y + room_below(world, entity, (x, y), collider.cells)
                cells = [((x + dx) % world.board.width, low + dy) for dx, dy in collider.cells]
                yield _Landing(turns + abs(x - start), first or side, cells)
                if not step:
                    break
                x += step


def _turnings(world: World, entity: int) -> Iterator[tuple[int, str, Collider, int, int]]:
    position, start = world.get(entity, Position), world.get(entity, Collider)
    yield 0, "", start, *position.cell
    rotatable = world.find(entity, Rotatable)
    for action, quarters, times in (("rotate", 1, 2), ("rotate_back", 3, 1)):
        collider, (x, y) = start, position.cell
        for done in range(times if rotatable else 0):
            assert rotatable is not None
            boxed = Rotatable(rotatable.kicks, rotatable.box or max(map(max, start.cells)) + 1)
            found = try_turn(world, entity, boxed, collider, x, y, (rotatable.turn + done) % 4, quarters)
            if found is None:
                break
            _, collider, x, y = found
            yield done + 1, action, collider, x, y


def _bit_rows(world: World) -> list[int]:
    rows = [0] * world.board.height
    for x, y in world.space.solids:
        if (x, y) in world.board:
            rows[y] |= 1 << x
    return rows


def _worth_for_rows(rows: list[int], width: int, cells: list[Cell]) -> float:
    """Pierre Dellacherie's six measures and his weights."""
    if any(y < 0 for _, y in cells):
        return -1e6 + sum(y for _, y in cells)
    full, rows = (1 << width) - 1, rows.copy()
    for x, y in cells:
        rows[y] |= 1 << x
    height = len(rows) - sum(y for _, y in cells) / len(cells)
    eroded = rows.count(full) * sum(rows[y] == full for _, y in cells)
    rows = [0] * rows.count(full) + [row for row in rows if row != full]
    changes = sum((above ^ below).bit_count() for above, below in pairwise([0, *rows, full]))
    holes = wells = covered = 0
    depths: list[int] = []
    for row in rows:
        walled = row << 1 | 1 | 1 << width + 1
        changes += ((walled ^ walled >> 1) & (full << 1 | 1)).bit_count()
        holes += (covered & ~row).bit_count()
        covered |= row
        # A well's cell counts once for each cell of the well down to it.
        shaft = ~row & walled & walled >> 2 & full
        depths = [deeper for deeper in (shaft, *(above & shaft for above in depths)) if deeper]
        wells += sum(each.bit_count() for each in depths)
    return eroded - height - changes - 4 * holes - wells


def _worth_for_matches(
    world: World, before: dict[Cell, str], length: int, blocks: tuple[str, ...], cells: list[Cell]
) -> float:
    """Clear much, leave likes together, and keep low."""
    grid, cleared = before | dict(zip(cells, blocks, strict=False)), 0
    walls = world.space.solids.keys() - before.keys()
    while True:
        for x, y in sorted(grid, key=lambda cell: -cell[1]):
            low = y
            while low + 1 < world.board.height and (x, low + 1) not in grid and (x, low + 1) not in walls:
                low += 1
            grid[x, low] = grid.pop((x, y))
        if not (matched := in_runs(grid, length)):
            break
        cleared += len(matched)
        grid = {cell: name for cell, name in grid.items() if cell not in matched}
    tops = [(x, y, name) for (x, y), name in grid.items() if (x, y - 1) not in grid]
    pairs = sum(2 * (grid.get((x, y + 1)) == name) for x, y, name in tops)
    pairs += (
        sum(grid.get((x + 1, y)) == name or grid.get((x + 2, y)) == name for (x, y), name in grid.items()) // 2
    )
    return 6 * cleared + 2 * pairs - 0.08 * sum((world.board.height - y) ** 2 for _, y, _ in tops)
