"""The effects that move, turn and stall entities."""

from collections.abc import Collection, Iterable
from typing import Literal

from ecs_games.board.fitting import cells_at
from ecs_games.board.heading import cut_corner, facing, middle
from ecs_games.board.placing import leap
from ecs_games.board.simultaneous_moves import shove_together
from ecs_games.board.stepping import can_step
from ecs_games.components import STILL, Cell, Direction, Position, Start, Velocity
from ecs_games.components.values import DIRECTIONS, opposite
from ecs_games.core.schedule.system import Phase
from ecs_games.core.world import World
from ecs_games.rules.effects.arguments import (
    Location,
    Targets,
    cells_of,
    checked_place,
    entities_of,
    names_entities,
    ticks_of,
    way_of,
)
from ecs_games.rules.effects.places import cells_for
from ecs_games.rules.firing import Firing
from ecs_games.rules.hooks import OnTurn
from ecs_games.rules.turns import note_move_by_effect


def move(world: World, who: Targets, to: Location | None = None, *, way: Direction | None = None) -> None:
    """Move entities: one step in a direction, as in `way=LEFT`, or by a leap to the first cell that has room.

    As in a rule, `to` may be `"start"` or `"random"`, and `"left"` or `"ahead"` is a step.
    """
    if (to is None) == (way is None):
        raise TypeError("move takes one of to and way, as in move(world, hero, to=(3, 4)) or way=LEFT")
    if any(to is each for each in DIRECTIONS.values()):
        raise TypeError("to takes a cell, and this is a direction; for a step, write way= in its place")
    movers = entities_of(world, who)
    if names_entities(to):
        for entity in movers:
            _leap(world, entity, cells_of(world, to), (entity, to if isinstance(to, int) else None))
    elif to is None:
        _step(world, dict.fromkeys(movers, way_of(way)))  # type: ignore[arg-type]
    elif to in Firing(world).sides():
        _step(world, {entity: Firing(world, entity).sides()[to] for entity in movers})
    else:
        place = checked_place(world, to, entity=0)
        for entity in movers:
            move_to(Firing(world, entity), [entity], place)


def move_to(firing: Firing, movers: list[int], place: str | Cell) -> None:
    """The place is relative to the firing's `self`, except that each mover has its own `start`."""
    world, sides = firing.world, firing.sides()
    if isinstance(place, str) and place in sides:
        _step(world, dict.fromkeys(movers, sides[place]))
        return
    for entity in movers:
        if world.has(entity, Position):
            cells = cells_for(Firing(world, entity) if place == "start" else firing, entity, place)
            # An entity that is in the way may be about to go to its own start.
            despite = world.entities.having(Start) if place == "start" else (firing.entity, firing.other)
            _leap(world, entity, cells, despite)


def _step(world: World, ways: dict[int, Direction]) -> None:
    shove_together(world, {entity: way for entity, way in ways.items() if world.has(entity, Position)})
    world.schedule.between_cells(Phase.MOVE)
    note_move_by_effect(world)


def _leap(world: World, entity: int, cells: Iterable[Cell], despite: Collection[int | None]) -> None:
    for cell in cells if world.has(entity, Position) else ():
        if leap(world, entity, cell, despite):
            note_move_by_effect(world)
            return


def turn(
    world: World, who: Targets, way: Literal["back", "bounce"] | Direction, *, off: Cell | None = None
) -> None:
    """Set a heading. `"back"` reverses it, and `"bounce"` reverses the part of it that is blocked.

    `off` is a cell to bounce off even if it is clear, such as that of a brick which has just been removed.
    """
    wanted = way_of(way, "back", "bounce")
    for entity in entities_of(world, who):
        velocity = world.find(entity, Velocity)
        if velocity is None or not world.has(entity, Position):
            continue
        if any(on_turn(world, entity, wanted) for on_turn in OnTurn.of(world, entity)):
            continue
        heading = opposite(facing(velocity)) if isinstance(wanted, str) else wanted
        if wanted == "bounce" and (bounced := _bounced(world, entity, velocity, off)) != velocity.heading:
            heading = bounced
        is_diagonal = all(heading) or all(velocity.heading)
        if heading == STILL or is_diagonal:
            velocity.last, velocity.heading = facing(velocity), heading
            velocity.progress = middle(heading) if velocity.motion == "glide" else velocity.progress
        else:
            cut_corner(velocity, heading, not can_step(world, entity, velocity.heading))


def _bounced(world: World, entity: int, velocity: Velocity, off: Cell | None) -> Direction:
    """The heading, reversed along each axis that is blocked."""
    (x, y), (dx, dy) = world.get(entity, Position).cell, velocity.heading

    def is_clear(side: Direction) -> bool:
        return off not in cells_at(world, entity, (x + side[0], y + side[1])) and can_step(world, entity, side)

    return dx if not dx or is_clear((dx, 0)) else -dx, dy if not dy or is_clear((0, dy)) else -dy


def stall(world: World, who: Targets, seconds: float) -> None:
    """Keep entities from moving for a time."""
    ticks = ticks_of(world, seconds)
    for entity in entities_of(world, who):
        if velocity := world.find(entity, Velocity):
            velocity.wait = max(velocity.wait, ticks)
