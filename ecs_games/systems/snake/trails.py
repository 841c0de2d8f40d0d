"""Trails: a body that follows its head. A step moves only the tail, so it costs the same at any length."""

from collections import deque
from collections.abc import Iterable
from itertools import takewhile

from ecs_games.board.fitting import SlipsPast, fits, next_cell
from ecs_games.board.floor import Limbs
from ecs_games.board.placing import crowd_out, note_if_crowded
from ecs_games.components import (
    COMPASS,
    STILL,
    Cell,
    Collider,
    Direction,
    Kind,
    Position,
    Start,
    Trail,
    Velocity,
)
from ecs_games.components.values import opposite
from ecs_games.core.events import Flaw, Moved
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.effects.arguments import Targets, entities_of
from ecs_games.rules.effects.spawning import Regrows
from ecs_games.rules.effects.travel import Departs
from ecs_games.systems.lifecycle.validation import Clash
from ecs_games.systems.snake.cutting_off import not_cut_off

_MOST_DEAD_ENDS = 20_000


@system(Phase.MOVE, needs=Trail, on=Moved, each_cell=True, before="portals")
def follow_trails(world: World) -> None:
    """Bring each tail up behind its head, or grow."""
    steps = world.events(Moved)
    for step in not_cut_off(world, steps) if len(steps) > 1 else steps:
        if trail := world.find(step.entity, Trail):
            _follow(world, trail, step.start)


def _follow(world: World, trail: Trail, cell: Cell) -> None:
    segments = trail.segments
    while segments and not (tail := world.find(segments[-1], Position)):
        segments.pop()
    if trail.growth or trail.endless:
        trail.growth, trail.vacated = max(trail.growth - 1, 0), None
        segments.appendleft(world.place(trail.kind, *cell))
    elif segments and tail:
        trail.vacated, tail.cell = tail.cell, cell
        segments.rotate()
    else:
        trail.vacated = cell
        return
    # A solid that is still there came by other means than a step.
    crowd_out(world, [segments[0]])


def lengthen(world: World, trail: Trail, segments: int) -> None:
    """Add segments: the first at once where the tail just was, if there is room, and the rest as it moves."""
    cell = trail.vacated
    if segments and cell is not None and not (cell in world.space.solids or world.at(*cell, Velocity)):
        trail.segments.append(world.place(trail.kind, *cell))
        note_if_crowded(world, trail.segments[-1], only_solid=True)
        trail.vacated = None
        segments -= 1
    trail.growth += segments


def grow(world: World, who: Targets, segments: int = 1) -> None:
    """Lengthen the Trail of entities."""
    if not isinstance(segments, int) or segments < 0:
        raise ValueError(f"a trail grows by a whole number of segments, 0 or more, and not by {segments!r:.60}")
    for entity in entities_of(world, who):
        if trail := world.find(entity, Trail):
            lengthen(world, trail, segments)


@SlipsPast.on(Trail)
def own_tail(world: World, head: int, solid: int) -> bool:
    """The tail leaves as the head comes."""
    trail = world.get(head, Trail)
    return bool(trail.segments) and trail.segments[-1] == solid and not (trail.growth or trail.endless)


@Limbs.on(Trail)
def segments_of(world: World, head: int) -> Iterable[int]:
    return world.get(head, Trail).segments


@Departs.on(Trail)
def coil_up(world: World, head: int) -> None:
    """It comes out of the door as long as it went in."""
    trail = world.get(head, Trail)
    trail.growth, trail.vacated = trail.growth + len(trail.segments) * (not trail.endless), None
    while trail.segments:
        world.despawn(trail.segments.pop())


@Regrows.on(Trail)
def lay_trail(world: World, head: int) -> None:
    """As it was drawn, up to the first cell that a solid has taken since. The rest grows as it moves."""
    trail, cells = world.get(head, Trail), world.get(head, Start).trail
    laid = takewhile(lambda cell: fits(world, world.kinds[trail.kind], cell), cells)
    trail.segments = deque(world.place(trail.kind, *cell) for cell in laid)
    trail.growth += len(cells) - len(trail.segments)


@system(Phase.START, needs=Trail)
def trace_trails(world: World) -> None:
    """Join the segments drawn in a level to their heads."""
    loose: dict[str, dict[Cell, int]] = {}
    for entity, position, velocity, trail in world.query(Position, Velocity, Trail):
        if trail.kind not in loose:
            loose[trail.kind] = {world.get(each, Position).cell: each for each in world.every(trail.kind)}
        cells = _trace(world, position.cell, velocity.heading, loose[trail.kind])
        trail.segments = deque(loose[trail.kind].pop(cell) for cell in cells)
        world.add(entity, Start(position.cell, tuple(cells)))
    for kind, left_over in loose.items():
        if left_over:
            others = f" (nor are {len(left_over) - 1} more)" if len(left_over) > 1 else ""
            remedy = "draw the body as one line that begins in the cell behind the head"
            world.emit(Flaw(f"this {kind} is not joined to a head{others}; {remedy}", next(iter(left_over))))


def _trace(world: World, head: Cell, heading: Direction, loose: dict[Cell, int]) -> list[Cell]:
    """The longest line through the loose cells. It goes straight on where a coil leaves a choice."""
    first = list(COMPASS.values()) if heading == STILL else [opposite(heading)]
    line: dict[Cell, None] = {}
    longest: list[Cell] = []
    choices = [(head, first)]
    dead_ends = 0
    while choices and dead_ends < _MOST_DEAD_ENDS and len(line) < len(loose):
        cell, untried = choices[-1]
        if not untried:
            if len(line) > len(longest):
                longest = list(line)
            choices.pop()
            line.pop(cell, None)
            dead_ends += 1
            continue
        direction = untried.pop(0)
        end = next_cell(world, cell, direction)
        if end is not None and end in loose and end not in line:
            line[end] = None
            choices.append((end, sorted(COMPASS.values(), key=direction.__ne__)))
    return max(longest, list(line), key=len)


@Clash.on(Trail)
def wide_head(kind: Kind) -> str | None:
    is_wide = len((kind.find(Collider) or Collider()).cells) > 1
    return "a trail is laid in the cell that a wide head still covers; give it one cell" if is_wide else None
