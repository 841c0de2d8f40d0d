"""Who is cut off by a trail as it is laid.

A body comes up behind its head only after all have stepped, so it was not there to stop them.
"""

from collections.abc import Iterator

from ecs_games.board.fitting import EDGE, cells_at, obstacles
from ecs_games.board.placing import note_if_crowded
from ecs_games.components import Position, Trail
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.world import World


def not_cut_off(world: World, steps: list[Moved]) -> Iterator[Moved]:
    """The steps that stand, leaders first. The caller lays the trail of each before it asks for the next."""
    heads = [step for step in steps if world.has(step.entity, Trail)]
    close_behind = [step for step in steps if _leaders(world, step, heads)]
    head_on = [step for step in close_behind if any(_is_swap(step, head) for head in heads)]
    waiting = [step for step in close_behind if step not in head_on]
    yield from (step for step in steps if step not in waiting)
    for step in head_on:
        _bumps(world, step)
    while waiting:
        step = next((each for each in waiting if not _leaders(world, each, waiting)), waiting[0])
        waiting.remove(step)
        if _bumps(world, step):
            _go_back(world, step, [each for each in steps if each not in heads or each in waiting])
        elif _is_still_there(world, step):
            yield step


def _leaders(world: World, step: Moved, steps: list[Moved]) -> list[Moved]:
    """Those of these that left a cell which this one entered."""
    entered = cells_at(world, step.entity, step.end)
    return [each for each in steps if each.start in entered and each.entity != step.entity]


def _is_swap(step: Moved, other: Moved) -> bool:
    return (step.start, step.end) == (other.end, other.start)


def _is_still_there(world: World, step: Moved) -> bool:
    position = world.find(step.entity, Position)
    return position is not None and position.cell == step.end


def _bumps(world: World, step: Moved) -> bool:
    found = obstacles(world, step.entity, step.end) if _is_still_there(world, step) else []
    if body := next((each for each in found if each != EDGE), None):
        world.emit(Blocked(step.entity, body, step.direction))
    return body is not None


def _go_back(world: World, first: Moved, others: list[Moved]) -> None:
    """So do those who have followed it, and are now in its way."""
    line = [first]
    for step in line:
        world.get(step.entity, Position).cell = step.start
        for other in others:
            if other not in line and step.entity in obstacles(world, other.entity, other.end):
                line += [other] if _bumps(world, other) else []
    for step in line:
        note_if_crowded(world, step.entity, only_solid=True)
