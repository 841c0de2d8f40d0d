"""What a step would come to, once pushing is counted."""

from collections.abc import Sequence
from dataclasses import dataclass

from ecs_games.board.fitting import Despite, Mover, cells_at, component_of, probe_step
from ecs_games.components import Cell, Direction, Position, Pushable, Pusher
from ecs_games.core.world import World


@dataclass(slots=True)
class StepPlan:
    end: Cell
    stops: list[int]
    """What is in its way, or in the way of what it pushes. With none, it can go."""
    pushed: dict[int, Cell]
    """Where each thing that it pushes would end, nearest first."""
    stuck: int | None = None
    """The pushed thing that cannot go."""


def plan_step(
    world: World, mover: Mover, cell: Cell, direction: Direction, despite: Despite = None
) -> StepPlan:
    end, stops = probe_step(world, mover, cell, direction, despite)
    pusher = component_of(world, mover, Pusher)
    plan = StepPlan(end, list(stops), {})
    if pusher is not None and end != cell:
        _push(world, plan, mover, direction, pusher.strength, despite)
    return plan


def _push(
    world: World, plan: StepPlan, pusher: Mover, direction: Direction, strength: int, despite: Despite
) -> None:
    """Go through the row a rank at a time. A wide thing may meet several in the next rank."""
    rank: list[tuple[Mover, Cell, Sequence[int]]] = [(pusher, plan.end, plan.stops)]
    plan.stops = []
    while rank:
        next_rank: list[tuple[Mover, Cell, Sequence[int]]] = []
        for mover, end, stops in rank:
            covered = cells_at(world, mover, end)
            met = [each for cell in covered for each in world.at(*cell, Pushable) if each != pusher]
            for each in (each for each in met if each not in plan.pushed):
                plan.pushed[each], its_stops = probe_step(
                    world, each, world.get(each, Position).cell, direction, despite
                )
                next_rank.append((each, plan.pushed[each], its_stops))
                if strength < 1 or direction not in (world.get(each, Pushable).ways or (direction,)):
                    plan.stops.append(each)
            if others := [each for each in stops if each not in plan.pushed and each != pusher]:
                plan.stops += others
                plan.stuck = mover if isinstance(mover, int) and mover != pusher else None
        rank, strength = [] if plan.stops else next_rank, strength - 1
