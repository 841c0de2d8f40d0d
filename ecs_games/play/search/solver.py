"""A breadth-first search for the shortest way to win a turn-based level, which can be run a slice at a time."""

import gc
import itertools
import sys
import time
import tracemalloc
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ecs_games.components import COMPASS, Pushable
from ecs_games.core.errors import GameError
from ecs_games.core.events import Moved
from ecs_games.core.world import World
from ecs_games.loading.levels.building import seed_of_level
from ecs_games.play.decisions import has_won
from ecs_games.play.playthrough import Moment, Playthrough
from ecs_games.play.search.moves import moves_in
from ecs_games.play.search.opponent import is_opponents_turn, opponent_in, think
from ecs_games.play.search.position_key import key_of, relevance_of
from ecs_games.play.search.relevance import is_random
from ecs_games.play.search.transition_cache import TransitionCache, transition_cache_for
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import Rulebook
from ecs_games.rules.turns import Turns

Result = Literal["solved", "unsolvable", "gave_up"]
Route = tuple[str, "Route"] | None
"""The last action, and those before it."""
_BYTES_PER_KEY, _BYTES_PER_NODE, _BYTES_PER_CACHE_ENTRY = 130, 400, 700
_WEIGH_EVERY = 256
"""One snapshot in this many is measured, to estimate the memory in use."""
_NODES_PER_SLICE = 16
"""With the transition cache, a node takes less time than it does to pause after one."""
_LONGEST_FREEZE = 1000


@dataclass(frozen=True)
class Budget:
    """The search gives up when it has used any one of these."""

    states: int = 500_000
    megabytes: float = 500
    seconds: float = 60
    """Of CPU time, so a busy machine gets as far as an idle one."""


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

    key: Any
    """A position's key, or else a state of the transition cache."""
    route: Route
    depth: int
    moment: Moment
    behind: int
    """How many of the route's last actions must be played from the moment to reach this position."""


def _last_of(route: Route, count: int) -> list[str]:
    actions: list[str] = []
    while route and len(actions) < count:
        action, route = route
        actions.append(action)
    return actions[::-1]


def _skip_garbage_collection() -> None:
    """Move all objects to the oldest generation. To scan a large search takes frames, and frees nothing."""
    # From 3.14 the collector works in short rounds, and it is this that would be slow.
    if sys.version_info < (3, 14):
        gc.freeze()
        gc.unfreeze()


def _seems_won(play: Playthrough) -> bool:
    book, firing = play.world.resource(Rulebook), Firing(play.world.clone())
    return bool(book.win and book.win.holds(firing) and not (book.lose and book.lose.holds(firing)))


def _depends_on_seed(play: Playthrough) -> bool:
    """Whether the level has used random numbers so far, or can use them and leave no trace in its dice."""
    world, turns = play.world, play.world.resources.find(Turns)
    has_thrown = world.random.state != seed_of_level(play.seed, world.variables["level"])
    # A generator and an opponent have dice of their own, and `cancel` puts the world's back.
    may_hide_a_throw = turns and turns.can_cancel and any(map(is_random, world.resource(Rulebook).rules))
    return bool(has_thrown or play.level.generator or opponent_in(play) or may_hide_a_throw)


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
        """The key of the position before each of its actions."""
        self.inputs: list[tuple[int, tuple[str, ...]]] = []
        """Its commands with their ticks, as in `Playthrough.inputs`. The other ticks have none."""
        self.moves: str | None = None
        """The solution as LURD, with capitals for pushes, if directions are all that it takes."""
        self.states = 1
        self.depth = 0
        """Every solution of this many moves or fewer has been ruled out."""
        self.starts_solved = False
        """Its `win` holds before any move. The game itself waits until that has been untrue."""
        self.only_leads_on = False
        """The solution goes to a later room of a remembered world, in which there is no way to win."""
        self.spent = ""
        """The field of the budget that ran out."""
        self.seconds = self.megabytes = 0.0
        self.uses_dice = _depends_on_seed(self._start)
        """If so, the result holds only for this seed."""
        self._snapshot_bytes = self._snapshots = 0
        self._route_to_later_room: Route = None
        self._worlds: dict[int, World] = {}
        self._current: object = None
        """The key of the position that the search's own playthrough is in."""
        self._work = self._search(self._start.clone())

    def work(self, seconds: float = float("inf")) -> Result | None:
        """Search for about this long, or by default to the end."""
        if self.result:
            return self.result
        began, deadline = time.process_time(), time.perf_counter() + seconds
        for _ in self._work:
            if not self.result and self.seconds + time.process_time() - began > self.budget.seconds:
                self._end("gave_up", "seconds")
            if self.result or time.perf_counter() >= deadline:
                break
        if self.result:
            self.stop()
        self.seconds += time.process_time() - began
        return self.result

    def stop(self) -> None:
        """End the search, and free its memory."""
        self.result = self.result or "gave_up"
        self._work.close()

    @property
    def used(self) -> float:
        """How much of the budget has gone, from 0 to 1."""
        budget = self.budget
        shares = self.states / budget.states, self.megabytes / budget.megabytes, self.seconds / budget.seconds
        return min(max(shares), 1)

    @property
    def counts_turns(self) -> bool:
        """Whether the tick is part of a position, so that the search may never run out of them."""
        return relevance_of(self._start).tick

    @property
    def script(self) -> str:
        """The solution as `run --input` takes it."""
        return " ".join(f"{tick}:{command}" for tick, commands in self.inputs for command in commands)

    def _search(self, play: Playthrough) -> Generator[None, None, None]:
        """The whole search. It yields wherever it can be paused."""
        yield from self._play_forced_ticks(play)
        if self._has_won(play):
            self.starts_solved = True
            yield from self._finish(None)
        elif play.world.status == "playing":
            self.starts_solved = _seems_won(play)
            # In other games such a `win` may only be waiting for what is yet to come, as "no coin" does.
            if not (self.starts_solved and relevance_of(play).only_pushing):
                yield from self._breadth_first(play)
        if self.result is None and self._route_to_later_room:
            self.only_leads_on = True
            yield from self._finish(self._route_to_later_room)
        self._end(self.result or "unsolvable", self.spent)

    def _breadth_first(self, play: Playthrough) -> Iterator[None]:
        actions = moves_in(play)
        are_keys = not any(action.startswith("@") for action in actions)
        cache = transition_cache_for(play.world, relevance_of(play), actions) if are_keys else None
        self._current = cache.first if cache else key_of(play)
        seen, frontier = {self._current}, deque([_Node(self._current, None, 0, self._snapshot(play), 0)])
        for count in itertools.count():
            if not frontier:
                return
            node = frontier.popleft()
            self.depth = node.depth
            if cache is None:
                self._go_to(play, node)
                actions = moves_in(play)
            for number, action in enumerate(actions):
                key: Any = cache and cache.predict(node.key, number)
                if key in seen:
                    continue
                route, moment, behind = (action, node.route), node.moment, node.behind + 1
                if key is None:
                    yield from self._play(play, node, action)
                    if self._has_won(play):
                        self.states += 1
                        yield from self._finish(route)
                        return
                    key = self._current = self._key_after(play, node, number, cache)
                    if play.number > self._start.number:
                        self._route_to_later_room = self._route_to_later_room or route
                    if key is None or key in seen:
                        continue
                    moment, behind = self._snapshot(play), 0
                seen.add(key)
                frontier.append(_Node(key, route, node.depth + 1, moment, behind))
                self.states += 1
                if self.states >= self.budget.states:
                    self._end("gave_up", "states")
                    return
            if cache is None or count % _NODES_PER_SLICE == 0:
                self._check_memory(frontier, cache.size if cache else 0)
                _skip_garbage_collection()
                yield

    def _play(self, play: Playthrough, node: _Node, action: str) -> Iterator[None]:
        yield
        self._go_to(play, node)
        self._step(play, action)
        yield from self._play_forced_ticks(play)

    def _step(self, play: Playthrough, *commands: str) -> None:
        dice, world = play.world.random.state, play.world
        play.step(*commands)
        self.uses_dice |= world.random.state != dice

    def _key_after(self, play: Playthrough, node: _Node, action: int, cache: TransitionCache | None) -> object:
        """The key of the position that an action has just led to, or None if the game is over."""
        if play.world.status != "playing":
            return None
        return cache.learn(node.key, action) if cache else key_of(play)

    def _go_to(self, play: Playthrough, node: _Node) -> None:
        if self._current != node.key:
            # Laying a level out again would take longer than all the rest.
            self._worlds.setdefault(play.number, play.world)
            if world := self._worlds.get(node.moment.number):
                play.world, play.number = world, node.moment.number
            play.restore(node.moment)
            for action in _last_of(node.route, node.behind):
                play.step(action)
            self._current = node.key

    def _check_memory(self, frontier: deque[_Node], cache_entries: int) -> None:
        """Estimate the memory in use. Only the frontier holds snapshots, and predicted nodes have none."""
        each = _BYTES_PER_NODE + self._snapshot_bytes * self._snapshots / self.states
        weight = self.states * _BYTES_PER_KEY + cache_entries * _BYTES_PER_CACHE_ENTRY + len(frontier) * each
        self.megabytes = max(self.megabytes, weight / 1e6)
        if self.megabytes > self.budget.megabytes and frontier:
            self._end("gave_up", "megabytes")

    def _play_forced_ticks(self, play: Playthrough) -> Iterator[None]:
        """Play on until the player has a choice: through freezes, changes of level and the opponent's moves."""
        for _ in range(_LONGEST_FREEZE):
            if play.between_levels and not self._has_won(play):
                play.next_level()
                self.uses_dice |= _depends_on_seed(play)
            elif play.world.schedule.frozen and play.world.status == "playing":
                self._step(play)
            elif is_opponents_turn(play):
                play.step((yield from think(play)))
            else:
                return
            yield

    def _has_won(self, play: Playthrough) -> bool:
        return has_won(play, self._start.number)

    def _snapshot(self, play: Playthrough) -> Moment:
        """Snapshots share most of their data, so their size is found by measuring some as they are made."""
        self._snapshots += 1
        if self._snapshots % _WEIGH_EVERY != 2 or tracemalloc.is_tracing():
            return play.snapshot()
        tracemalloc.start()
        try:
            moment = play.snapshot()
            self._snapshot_bytes = max(self._snapshot_bytes, tracemalloc.get_traced_memory()[0])
        finally:
            tracemalloc.stop()
        return moment

    def _end(self, result: Result, spent: str = "") -> None:
        if self.starts_solved and result != "solved":
            result, spent, self.moves = "solved", "", ""
        self.result, self.spent = result, spent

    def _finish(self, route: Route) -> Iterator[None]:
        """Play the solution once more from the start, to check it and to record its commands."""
        play, letters, before = self._start.clone(), "", len(self._start.inputs)
        yield from self._play_forced_ticks(play)
        for action in (actions := _last_of(route, self.depth + 1)):
            yield
            self.positions.append(key_of(play))
            pushable = set(play.world.entities.having(Pushable))
            play.step(action)
            pushes = any(step.entity in pushable for step in play.world.events(Moved))
            letters += action[0].upper() if pushes else action[0]
            yield from self._play_forced_ticks(play)
        if not (self._has_won(play) or self.only_leads_on):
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
