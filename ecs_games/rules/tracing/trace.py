"""A Trace runs instrumented copies of a world's rules, so that a game that is not traced does no extra work."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from ecs_games.components import Cell, Direction
from ecs_games.core.events import Blocked, Touched
from ecs_games.core.world import World
from ecs_games.rules.firing import WHO_WORDS, Firing
from ecs_games.rules.rulebook import Effect, EffectCall, Postponed, Rule, RuleMemory
from ecs_games.rules.running import call_own_effect, finish, fire, is_waiting
from ecs_games.rules.tracing import guards
from ecs_games.rules.tracing.effects import EffectWatch
from ecs_games.rules.tracing.rows import Row, name_of
from ecs_games.rules.triggers import is_about
from ecs_games.rules.turns import Cancel

_MOST_ROWS = 100_000
_CANCELLED = "cancel took the turn back"
_Meeting = tuple[int, frozenset[int | None]]
"""A rule's number, and the two who met."""


class Trace:
    """Give it to a Playthrough, or set `world.events.trace`. It keeps the last rows, up to `most`."""

    def __init__(self, most: int = _MOST_ROWS, wanted: Callable[[Rule], bool] | None = None) -> None:
        self.rows: deque[Row] = deque(maxlen=most)
        self.left_out = 0
        """How many earlier rows have been dropped."""
        self._wanted = wanted
        self._attempts: list[_Attempt] = []
        """One for each rule that is running, innermost last."""
        self._copies: dict[int, tuple[Rule, Rule]] = {}
        self._expected: dict[_Meeting, Row] = {}

    def __reduce__(self) -> tuple[type, tuple[int | None]]:
        """A copy begins empty."""
        return Trace, (self.rows.maxlen,)

    def fire(
        self,
        world: World,
        rule: Rule,
        entity: int | None,
        other: int | None,
        cell: Cell | None,
        other_cell: Cell | None,
        way: Direction | None,
    ) -> bool:
        if self._wanted and not self._wanted(rule):
            return fire(world, rule, entity, other, cell, other_cell, way, is_traced=True)
        self._expected.pop((rule.number, frozenset((entity, other))), None)
        row = self._keep(_row(world, rule, name_of(world, entity, cell), name_of(world, other, other_cell)))
        if held_back := _why_held_back(world, rule, entity):
            row.why = held_back
            return False
        attempt = _Attempt(row)
        try:
            with self._running(attempt):
                watched = self._watched(rule)
                has_acted = fire(world, watched, entity, other, cell, other_cell, way, is_traced=True)
                attempt.has_acted |= has_acted
        finally:
            # Also when `cancel` or an error has ended it.
            reasons = [] if attempt.has_acted else [attempt.why_not(rule), *["so its else ran"] * rule.has_else]
            row.fired, row.why = (
                attempt.has_acted,
                "; ".join(filter(None, [*reasons, *attempt.remarks.values()])),
            )
        return row.fired

    def resume(self, world: World, rule: Rule, rest: Postponed) -> None:
        """What follows a `wait` has a row only if some of it did nothing."""
        if self._wanted and not self._wanted(rule):
            finish(world, rule, rest)
            return
        row = _row(world, rule, name_of(world, rest.entity), name_of(world, rest.other))
        attempt = _Attempt(row)
        try:
            with self._running(attempt):
                finish(world, self._watched(rule), rest)
        finally:
            if attempt.remarks:
                row.fired, row.why = True, f"after its wait, {'; '.join(attempt.remarks.values())}"
                self._keep(row)

    def expect_contacts(self, world: World, rules: list[Rule], touches: list[Touched]) -> None:
        """Record the contacts that each rule should fire for, before an earlier rule removes the entities."""
        met = [pair for each in touches for pair in ((each.second, each.first), (each.first, each.second))]
        for rule in filter(self._wanted, rules):
            bumps = (each for each in world.events(Blocked) if not rule.sides or each.direction in rule.sides)
            pairs = {"touches": met, "bumps": [(each.entity, each.by) for each in bumps]}.get(rule.trigger, [])
            for entity, other in pairs:  # type: ignore[attr-defined]
                if is_about(world, rule, entity, other):
                    row = _row(world, rule, name_of(world, entity), name_of(world, other))
                    self._expected[rule.number, frozenset((entity, other))] = row

    def report_missed_contacts(self, world: World) -> None:
        for (_, pair), row in self._expected.items():
            gone = (name for name in (row.self, row.other) if name and not _is_there(world, name, pair))
            who = next(gone, None)
            row.why = f"an earlier rule {f'removed {who}' if who else 'respawned or changed one of them'}"
            self._keep(row)
        self._expected.clear()

    def note_cancel(self, world: World, file: str, line: int) -> None:
        """A game's own Python has taken the turn back."""
        self._keep(Row(world.tick, PurePath(file).name, line, True, _CANCELLED, cancelled=True))

    def _keep(self, row: Row) -> Row:
        self.left_out += len(self.rows) == self.rows.maxlen
        self.rows.append(row)
        return row

    @contextmanager
    def _running(self, attempt: "_Attempt") -> Iterator[None]:
        self._attempts.append(attempt)
        try:
            yield
        finally:
            self._attempts.pop()

    def _watched(self, rule: Rule) -> Rule:
        if id(rule) not in self._copies:
            guard = rule.guard and guards.watched(rule.guard, self._note_failure)
            calls = tuple(replace(call, effect=self._watched_effect(call)) for call in rule.calls)
            # The rule is kept too, so that its id stays its own.
            self._copies[id(rule)] = rule, replace(rule, guard=guard, calls=calls)
        return self._copies[id(rule)][1]

    def _note_failure(self, firing: Firing, clause: str, values: guards.Values) -> None:
        attempt = self._attempts[-1]
        attempt.failures += 1
        if attempt.failures == 1:
            named = [(name, each) for name, each in (firing.names or {}).items() if name not in WHO_WORDS]
            whom = [f"{name} is {name_of(firing.world, each.entity, each.cell)}" for name, each in named]
            where = f", where {' and '.join(whom)}" if whom else ""
            attempt.first_failure = guards.explain(clause, values) + where

    def _watched_effect(self, call: EffectCall) -> Effect:
        def run(firing: Firing, **arguments: Any) -> None:
            attempt, watch = self._attempts[-1], EffectWatch(firing, call, arguments)
            attempt.has_acted |= not call.is_else
            try:
                if call.effect.built_in:
                    call.effect.function(firing, **arguments)
                else:
                    call_own_effect(call.effect, firing, arguments)
            except Cancel as cancel:
                # The exception also passes through each rule that ran this one. Only the innermost is its
                # cause.
                if not cancel.args:
                    cancel.args, attempt.row.cancelled = (_CANCELLED,), True
                    attempt.remarks[id(call)] = _CANCELLED
                raise
            if watch.did_nothing():
                reason = watch.reason()
                words = f"{call.source.text} did nothing" + (f": {reason}" if reason else "")
                attempt.remarks.setdefault(id(call), words)

        return Effect(call.effect.name, run)


class _Attempt:
    """What has been seen while one rule runs."""

    def __init__(self, row: Row) -> None:
        self.row, self.has_acted = row, False
        self.failures, self.first_failure = 0, ""
        self.remarks: dict[int, str] = {}
        """At most one for each effect, by the id of its call."""

    def why_not(self, rule: Rule) -> str:
        if self.failures:
            more = self.failures - 1
            others = f" (and so for {more} more {'match' if more == 1 else 'matches'})" if more else ""
            return self.first_failure + others
        reasons = [f"{rule.sources['match'].text} fits nowhere"] if rule.search else []
        reasons += [f"chance = {rule.chance:g} did not come up"] if rule.chance < 1 else []
        reasons += ["it was to repeat 0 times"] if rule.repeat and rule.repeat is not True else []
        return ", or ".join(reasons)


def _row(world: World, rule: Rule, entity: str | None, other: str | None) -> Row:
    file, _, line = rule.label.rpartition(":")
    return Row(world.tick, file, int(line), self=entity, other=other)


def _is_there(world: World, name: str, pair: frozenset[int | None]) -> bool:
    return any(each and world.exists(each) and name.endswith(f"#{each}") for each in pair)


def _why_held_back(world: World, rule: Rule, entity: int | None) -> str:
    memory = world.resource(RuleMemory)
    if world.status != "playing":
        return f"the level is already {world.status}"
    if rule.number in memory.spent:
        return "it fires only once, and has already fired"
    return "it is still waiting, from the last time" if is_waiting(memory, rule, entity) else ""
