"""Simultaneous moves: steps taken at the same moment, with a result that favours no direction."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from ecs_games.board.fitting import cells_at, is_solid, probe_step
from ecs_games.board.heading import forget_route, note_step
from ecs_games.board.pushing import StepPlan, plan_step
from ecs_games.board.stepping import carry_out, may_step, own_velocity, shift, step, try_move
from ecs_games.components import Cell, Direction, Position, Pushable, Pusher
from ecs_games.components.values import opposite
from ecs_games.core.world import World


def step_together(world: World, steps: dict[int, Direction]) -> set[int]:
    """Take each entity's step, and return the entities that moved.

    One may follow into a cell that another is leaving. Of two that want a cell, the older gets it.
    """
    if len(steps) == 1 or not _may_hinder_one_another(world, steps):
        moved = set()
        for entity, direction in steps.items():
            if step(world, entity, direction):
                moved.add(entity)
        return moved
    velocities = {entity: own_velocity(world, entity, direction) for entity, direction in steps.items()}
    going = {each: way for each, way in steps.items() if may_step(world, each, way, velocities[each])}
    moved = _move_together(world, going)
    for entity, velocity in velocities.items():
        if velocity:
            note_step(velocity, steps[entity], entity in moved)
    return moved


def shove_together(world: World, steps: dict[int, Direction]) -> None:
    """The same, for steps that were not their own choice."""
    for entity in _move_together(world, steps):
        forget_route(world, entity)


def _move_together(world: World, steps: dict[int, Direction]) -> set[int]:
    if len(steps) > 1 and _may_hinder_one_another(world, steps):
        return _MoveResolver(world, steps).resolve()
    return {entity for entity, direction in steps.items() if try_move(world, entity, direction)}


def _may_hinder_one_another(world: World, steps: dict[int, Direction]) -> bool:
    movers, holders = steps.keys(), world.entities.having
    return not all(map(movers.isdisjoint, (world.space.colliders.keys(), holders(Pushable), holders(Pusher))))


class _MoveResolver:
    """The oldest goes first, unless it has to wait for another to get out of its way."""

    def __init__(self, world: World, steps: dict[int, Direction]) -> None:
        self._world, self._pending = world, dict(steps)
        self._ready = sorted(steps)
        self._pushers: dict[int, list[int]] = defaultdict(list)
        for pusher in sorted(steps.keys() & world.entities.having(Pusher)):
            for pushed in self._plan(pusher).pushed:
                self._pushers[pushed].append(pusher)
        self._awaits: dict[int, int] = {}
        self._followers: dict[int, list[int]] = defaultdict(list)
        self._claims: dict[Cell, list[int]] = defaultdict(list)
        self._went: set[int] = set()

    def resolve(self) -> set[int]:
        while self._pending:
            if not self._ready:
                self._break_circle()
            elif (entity := heapq.heappop(self._ready)) in self._pending:
                self._try(entity)
        return self._went

    def _plan(self, entity: int) -> StepPlan:
        return plan_step(self._world, entity, self._world.get(entity, Position).cell, self._pending[entity])

    def _try(self, entity: int) -> None:
        plan = self._plan(entity)
        cells = self._filled(entity, plan)
        other = self._awaited(entity, plan, cells)
        if other is None:
            self._finish(entity, carry_out(self._world, entity, self._pending[entity], plan))
            return
        self._awaits[entity] = other
        self._followers[other].append(entity)
        for cell in cells:
            self._claims[cell].append(entity)

    def _filled(self, entity: int, plan: StepPlan) -> list[Cell]:
        """The cells that its step would put something solid in."""
        world, ends = self._world, {entity: plan.end, **plan.pushed}
        return [cell for each in ends if is_solid(world, each) for cell in cells_at(world, each, ends[each])]

    def _awaited(self, entity: int, plan: StepPlan, cells: list[Cell]) -> int | None:
        others = chain(
            self._leaving(entity, plan), self._older(entity, cells), self._oncoming(entity, plan, cells)
        )
        return next(others, None)

    def _leaving(self, entity: int, plan: StepPlan) -> Iterator[int]:
        """Those in its way who are about to go, and those who are about to push something out of it."""
        head_on = opposite(self._pending[entity])
        pushers = [pusher for each in plan.stops for pusher in self._pushers.get(each, ()) if pusher != entity]
        others = (*plan.pushed, *plan.stops, *pushers)
        return (other for other in others if other in self._pending and self._pending[other] != head_on)

    def _older(self, entity: int, cells: list[Cell]) -> Iterator[int]:
        """Those with a better claim to one of these cells."""
        claimants = (other for cell in cells for other in self._claims.get(cell, ()))
        return (other for other in claimants if other < entity and other in self._pending)

    def _oncoming(self, entity: int, plan: StepPlan, cells: list[Cell]) -> Iterator[int]:
        """What runs head-on into a solid bumps it, and does not trade places with it."""
        world, head_on = self._world, opposite(self._pending[entity])
        for other in (each for cell in cells for each in world.at(*cell)):
            if self._pending.get(other) == head_on and not is_solid(world, other):
                stops = probe_step(world, other, world.get(other, Position).cell, head_on)[1]
                if entity in stops or not plan.pushed.keys().isdisjoint(stops):
                    yield other

    def _finish(self, entity: int, went: bool) -> None:
        del self._pending[entity]
        if went:
            self._went.add(entity)
        for follower in self._followers.pop(entity, ()):
            heapq.heappush(self._ready, follower)

    def _break_circle(self) -> None:
        """Everyone waits for someone.

        A ring with no gap in it turns as one, and otherwise its oldest gives up.
        """
        queue, entity = dict[int, int](), next(iter(self._pending))
        while entity not in queue:
            queue[entity], entity = len(queue), self._awaits[entity]
        ring = {member: self._plan(member) for member in sorted(list(queue)[queue[entity] :])}
        if not self._can_turn(ring):
            oldest = min(ring)
            self._finish(oldest, carry_out(self._world, oldest, self._pending[oldest], ring[oldest]))
            return
        for member, plan in ring.items():
            shift(self._world, member, self._pending[member], plan.end)
            self._finish(member, went=True)

    def _can_turn(self, ring: dict[int, StepPlan]) -> bool:
        cells = [cell for member, plan in ring.items() for cell in cells_at(self._world, member, plan.end)]
        return len(set(cells)) == len(cells) and all(
            other in ring and self._pending[other] != opposite(self._pending[member])
            for member, plan in ring.items()
            for other in (*plan.pushed, *plan.stops)
        )
