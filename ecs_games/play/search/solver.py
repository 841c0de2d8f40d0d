"""A breadth-first search for the shortest way to win a turn-based level, which can be run a slice at a time."""

import gc
import itertools
import sys
import time
import tracemalloc
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecs_games.components import COMPASS, Pushable
from ecs_games.core.errors import GameError
from ecs_games.core.events import Moved
from ecs_games.loading.levels.building import seed_of_level
from ecs_games.play.decisions import has_won, options_in
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Moment, Playthrough
from ecs_games.play.search.foresight import View, foresight_for
from ecs_games.play.search.opponent import is_opponents_turn, opponent_in, think
from ecs_games.play.search.position_key import key_of, keys_of

Result = Literal["solved", "unsolvable", "gave_up"]
Route = tuple[str, "Route"] | None
"""The last action, and those before it."""
_BYTES_FOR_A_KEY, _BYTES_FOR_A_NODE, _BYTES_FOR_A_LESSON = 130, 400, 500
_WEIGH_EVERY, _FORESEEN_AT_ONCE = 256, 16
_LONGEST_FREEZE = 1000


@dataclass(frozen=True)
class Budget:
    """The search gives up when it has used any one of these."""

    states: int = 500_000
    megabytes: float = 500
    seconds: float = 60
    """Of this program's own time, so a busy machine gets as far as an idle one."""


@dataclass(frozen=True)
class Answer:
    """What `solve` has found."""

    result: Result
    actions: list[str]
    """A shortest solution, if it is solved: each is for `Playthrough.after`."""
    states: int
    """How many positions the search has seen."""
    uses_dice: bool
    """If so, the result holds only for this seed."""


def solve(
    play: Playthrough,
    *,
    states: int = Budget.states,
    megabytes: float = Budget.megabytes,
    seconds: float = Budget.seconds,
) -> Answer:
    """Search for the shortest way to win a turn-based level from where it stands, within this budget."""
    if not isinstance(play, Playthrough):
        raise TypeError('solve takes a Playthrough, as in solve(Playthrough("sokoban", first=2))')
    solver = Solver(play, Budget(states, megabytes, seconds))
    result = solver.work() or "gave_up"
    return Answer(result, solver.actions, solver.states, solver.uses_dice)


class _Node(NamedTuple):
    """A position that waits for its moves to be tried."""

    key: int
    route: Route
    depth: int
    moment: Moment
    behind: int
    """By how many of the route's actions the moment comes before it."""
    view: View | None


def _last_of(route: Route, count: int) -> list[str]:
    actions: list[str] = []
    while route and len(actions) < count:
        action, route = route
        actions.append(action)
    return actions[::-1]


def _spare_the_collector() -> None:
    """Count all objects as old, unseen. A look through a large search takes frames, and finds nothing."""
    # From 3.14 the collector works in short rounds, and it is this that would be slow.
    if sys.version_info < (3, 14):
        gc.freeze()
        gc.unfreeze()


def can_be_solved(play: Playthrough) -> bool:
    return play.game.settings.clock == "turn"


class Solver:
    """Searches on from where a playthrough stands, and leaves that as it is."""

    def __init__(self, play: Playthrough, budget: Budget | None = None) -> None:
        if not can_be_solved(play):
            raise GameError(f'{play.game.name} is not played in turns; solving needs clock = "turn"')
        self.budget, self._start = budget or Budget(), play.clone()
        if self._start.between_levels:
            self._start.next_level()
        self.result: Result | None = None
        """None until the search is over."""
        self.actions: list[str] = []
        """The solution."""
        self.positions: list[int] = []
        """The key of the position in which each of those is played."""
        self.inputs: list[tuple[int, tuple[str, ...]]] = []
        """Its commands with their ticks, as in `Playthrough.inputs`. The other ticks have none."""
        self.moves: str | None = None
        """The solution as LURD, with capitals for pushes, if directions are all that it takes."""
        self.states = 1
        self.depth = 0
        """No solution is as short as this, unless it has been found."""
        self.spent = ""
        """The field of the budget that ran out."""
        self.seconds = self.megabytes = 0.0
        unthrown = seed_of_level(play.seed, play.world.variables["level"])
        self.uses_dice = play.world.random.state != unthrown or opponent_in(play) is not None
        """If so, the result holds only for this seed."""
        self._weight = self._kept = 0
        self._here: int | None = None
        """The key of the position that the playthrough which is searched on is in."""
        self._work = self._search(self._start.clone())

    def work(self, seconds: float = float("inf")) -> Result | None:
        """Search for about this long, or by default to the end."""
        if self.result:
            return self.result
        began, deadline = time.process_time(), time.perf_counter() + seconds
        for count, _ in enumerate(self._work):
            if (
                not (self.result or count % 16)
                and self.seconds + time.process_time() - began > self.budget.seconds
            ):
                self._end("gave_up", "seconds")
            if self.result or time.perf_counter() >= deadline:
                break
        if self.result:
            self.stop()
        self.seconds += time.process_time() - began
        return self.result

    def stop(self) -> None:
        """Let go of all that the search holds."""
        self.result = self.result or "gave_up"
        self._work.close()

    @property
    def used(self) -> float:
        """How much of the budget has gone, from 0 to 1."""
        budget = self.budget
        shares = self.states / budget.states, self.megabytes / budget.megabytes, self.seconds / budget.seconds
        return min(max(shares), 1)

    @property
    def script(self) -> str:
        """The solution as `run --input` takes it."""
        return " ".join(f"{tick}:{command}" for tick, commands in self.inputs for command in commands)

    def _search(self, play: Playthrough) -> Generator[None, None, None]:
        """It yields wherever it may be put aside."""
        yield from self._settle(play)
        if play.world.status != "playing":
            if self._has_won(play):
                yield from self._finish(None)
            else:
                self._end("unsolvable")
            return
        self._here, actions = key_of(play), options_in(play)
        may_vary = inputs_of(play).pointer or play.is_one_world
        is_simple = not (may_vary or opponent_in(play))
        foresight = foresight_for(keys_of(play.world, play.game), actions) if is_simple else None
        view = None if foresight is None else foresight.first
        seen, frontier = {self._here}, deque([_Node(self._here, None, 0, self._keep(play), 0, view)])
        for count in itertools.count():
            if not frontier:
                break
            node = frontier.popleft()
            self.depth = node.depth
            if may_vary:
                self._go_to(play, node)
                actions = options_in(play)
            for number, action in enumerate(actions):
                key, view = (
                    foresight.guess(node.key, node.view, number) if foresight and node.view else (None, None)
                )
                if key in seen:
                    continue
                route, moment, behind = (action, node.route), node.moment, node.behind + 1
                if key is None or view is None:
                    yield from self._play(play, node, action)
                    if self._has_won(play):
                        self.states += 1
                        yield from self._finish(route)
                        return
                    if (key := self._here) is None:
                        continue
                    if foresight and node.view:
                        view = foresight.learn(node.key, node.view, number, key)
                    if key in seen:
                        continue
                    moment, behind = self._keep(play), 0
                seen.add(key)
                frontier.append(_Node(key, route, node.depth + 1, moment, behind, view))
                self.states += 1
                if self.states >= self.budget.states:
                    self._end("gave_up", "states")
                    return
            if node.view is None or count % _FORESEEN_AT_ONCE == 0:
                self._weigh(frontier, foresight.size if foresight else 0)
                if foresight:
                    _spare_the_collector()
                yield
        self._end("unsolvable")

    def _play(self, play: Playthrough, node: _Node, action: str) -> Iterator[None]:
        yield
        self._go_to(play, node)
        dice = play.world.random.state
        play.step(action)
        self.uses_dice |= play.world.random.state != dice
        yield from self._settle(play)
        self._here = key_of(play) if play.world.status == "playing" else None

    def _go_to(self, play: Playthrough, node: _Node) -> None:
        if self._here != node.key:
            play.restore(node.moment)
            for action in _last_of(node.route, node.behind):
                play.step(action)
            self._here = node.key

    def _weigh(self, frontier: deque[_Node], learnt: int) -> None:
        """Moments last about as long as the positions that wait, in the share of them that have their own."""
        each = _BYTES_FOR_A_NODE + self._weight * self._kept / self.states
        weight = self.states * _BYTES_FOR_A_KEY + learnt * _BYTES_FOR_A_LESSON + len(frontier) * each
        self.megabytes = max(self.megabytes, weight / 1e6)
        if self.megabytes > self.budget.megabytes and frontier:
            self._end("gave_up", "megabytes")

    def _settle(self, play: Playthrough) -> Iterator[None]:
        """Let all happen that takes no choice: freezes, the way to another level, and an opponent's moves."""
        for _ in range(_LONGEST_FREEZE):
            if play.world.status == "restarting" and not self._has_won(play):
                play.next_level()
            elif play.world.schedule.frozen and play.world.status == "playing":
                play.step()
            elif is_opponents_turn(play):
                play.step((yield from think(play)))
            else:
                return
            yield

    def _has_won(self, play: Playthrough) -> bool:
        return has_won(play, self._start.number)

    def _keep(self, play: Playthrough) -> Moment:
        """Moments share most of what they hold, so some are weighed as they are made."""
        self._kept += 1
        if self._kept % _WEIGH_EVERY != 2 or tracemalloc.is_tracing():
            return play.snapshot()
        tracemalloc.start()
        try:
            moment = play.snapshot()
            self._weight = max(self._weight, tracemalloc.get_traced_memory()[0])
        finally:
            tracemalloc.stop()
        return moment

    def _end(self, result: Result, spent: str = "") -> None:
        self.result, self.spent = result, spent

    def _finish(self, route: Route) -> Iterator[None]:
        """The solution is played once more from the start, so that it is known to win."""
        play, letters, before = self._start.clone(), "", len(self._start.inputs)
        yield from self._settle(play)
        for action in (actions := _last_of(route, self.depth + 1)):
            yield
            self.positions.append(key_of(play))
            pushable = set(play.world.entities.having(Pushable))
            play.step(action)
            pushes = any(step.entity in pushable for step in play.world.events(Moved))
            letters += action[0].upper() if pushes else action[0]
            yield from self._settle(play)
        if not self._has_won(play):
            raise GameError(
                "the same moves came out differently a second time; "
                "keep all that changes in components, resources and variables, and throw dice with world.random"
            )
        self.actions, self.inputs = actions, play.inputs[before:]
        if play.world.tick > (self.inputs[-1][0] + 1 if self.inputs else self._start.world.tick):
            # A script ends with its last command, so the tick that wins needs one. This one does nothing.
            self.inputs.append((play.world.tick - 1, (f"-{play.actions[0]}",)))
        if all(commands[0] in COMPASS for _, commands in self.inputs):
            self.moves = letters if len(self.inputs) == len(actions) else None
        self._end("solved")
