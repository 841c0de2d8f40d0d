"""Automata: a generation each tick, or else the player's edits."""

from collections.abc import Iterator

from ecs_games.components import Automaton, Cell, Position
from ecs_games.core import limits
from ecs_games.core.hooks import Crowd, HoldsCrowd
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.life.bitboards import Span, is_alive, live_cells, paint, population, step

EDITS = ("draw", "erase", "clear", "fill")


@system(Phase.MOVE, needs=Automaton)
def evolve(world: World) -> None:
    """Make the next generation, or an edit."""
    controls = world.controls
    editing = controls.clicks or any(action in EDITS for action in controls.pressed)
    for _, origin, automaton in world.query(Position, Automaton):
        if editing:
            _edit(world, automaton, origin)
        else:
            step(automaton)
            world.variables[automaton.counts] = world.variables.get(automaton.counts, 0) + 1


def _edit(world: World, automaton: Automaton, origin: Position) -> None:
    pressed, clicks = world.controls.pressed, world.controls.clicks
    if "fill" in pressed and len(clicks) != 2:
        clicks = ((0, 0), (world.board.width - 1, world.board.height - 1))
    cells = [(x - origin.x, y - origin.y) for x, y in clicks]
    if "clear" in pressed or "fill" in pressed:
        automaton.tiles = {}
        world.variables[automaton.counts] = 0
    if "fill" in pressed:
        paint(automaton, _soup(world, *cells))
    elif "draw" in pressed or "erase" in pressed:
        paint(automaton, [(x, y, 1) for x, y in cells], alive="draw" in pressed)
    else:
        for x, y in cells:
            paint(automaton, [(x, y, 1)], alive=not is_alive(automaton, x, y))


def _soup(world: World, first: Cell, last: Cell) -> Iterator[Span]:
    """Three cells in eight, which burns longest under Conway's rule."""
    columns, rows = (range(first[axis], last[axis] + 1)[: limits.BOARD_SIDE] for axis in (0, 1))
    for y in rows:
        for start in range(0, len(columns), 20):
            bits = world.random.below(2**60)
            yield from ((x, y, 1) for at, x in enumerate(columns[start : start + 20]) if bits >> 3 * at & 7 < 3)


@HoldsCrowd.on(Automaton)
def live_crowd(world: World, entity: int) -> Crowd:
    """The live cells, as cells of the board, which they may lie beyond."""
    automaton, origin = world.get(entity, Automaton), world.find(entity, Position) or Position()
    cells = ((origin.x + x, origin.y + y) for x, y in live_cells(automaton))
    return Crowd(automaton.of, population(automaton), cells)
