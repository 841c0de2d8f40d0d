"""Run one rule: its guards, its pattern and its effects."""

from bisect import bisect_right
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from itertools import accumulate, islice
from typing import Any

from ecs_games.components import Cell, Direction
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Fired
from ecs_games.core.schedule.slot import BEFORE_TICK
from ecs_games.core.world import World
from ecs_games.rules.firing import WHO_WORDS, Bound, Delay, Firing, bind
from ecs_games.rules.patterns.matching import Match
from ecs_games.rules.patterns.pattern import Pattern
from ecs_games.rules.patterns.rewriting import cells_used, rewrite
from ecs_games.rules.patterns.searching import all_matches, for_each_in_run, random_matches
from ecs_games.rules.rulebook import Effect, EffectCall, Postponed, Rule, Rulebook, RuleMemory, Search
from ecs_games.rules.turns import Cancel, Turn

# A turn may rewrite a whole board, and the inspector needs only the first of its Fired events.
_MOST_REPORTED = 500


class RuleError(GameError):
    """An error whose message already says which rule it came from."""


def blame(label: str, error: GameError) -> GameError:
    """The error, with its rule's file and line in front. Of nested rules, the innermost is named."""
    if isinstance(error, RuleError):
        return error
    return RuleError(f"{label}: {error}").with_traceback(error.__traceback__)


def fire(
    world: World,
    rule: Rule,
    entity: int | None,
    other: int | None = None,
    cell: Cell | None = None,
    other_cell: Cell | None = None,
    way: Direction | None = None,
    is_traced: bool = False,
) -> bool:
    """Run a rule whose trigger has come, and return whether its guards passed."""
    if world.events.trace and not is_traced:
        return bool(world.events.trace.fire(world, rule, entity, other, cell, other_cell, way))
    memory = world.resource(RuleMemory)
    if world.status != "playing" or rule.number in memory.spent:
        return False
    if memory.postponed and is_waiting(memory, rule, entity):
        return False
    if entity is not None:
        cell = cell or world.cell_of(entity)
    if other is not None:
        other_cell = other_cell or world.cell_of(other)
    firing = Firing(world, entity, other, cell, other_cell, way)
    if rule.keeps_components:
        firing.names = {name: firing.bound(name) for name in WHO_WORDS}
    try:
        if rule.search or rule.repeat:
            has_acted = _fire_repeatedly(firing, rule)
        else:
            has_acted = (rule.guard is None or rule.guard.holds(firing)) and _passes_chance(world, rule)
            if has_acted:
                _act(firing, rule)
        if rule.has_else and not has_acted:
            _act(firing, rule, is_else=True)
    except GameError as error:
        raise blame(rule.label, error) from None
    return has_acted


def is_waiting(memory: RuleMemory, rule: Rule, entity: int | None) -> bool:
    return any(each.rule == rule.number and each.entity == entity for each in memory.postponed)


def _passes_chance(world: World, rule: Rule) -> bool:
    return rule.chance >= 1 or world.random.chance(rule.chance)


def _act(firing: Firing, rule: Rule, is_else: bool = False) -> None:
    world = firing.world
    if rule.once and not is_else:
        world.resource(RuleMemory).spent |= {rule.number}
    if len(world.events.log) > limits.FIRINGS_PER_TICK and rule.trigger == "event":
        raise GameError(
            f"this rule runs away: there were over {limits.FIRINGS_PER_TICK:,} events in one "
            "tick; see that it does not set itself off"
        )
    world.emit(Fired(rule.label, firing.entity))
    _run_effects(firing, rule, 0, is_else)


def _fire_repeatedly(firing: Firing, rule: Rule) -> bool:
    """Run a rule that has a `match` or a `repeat`, one pass after another."""
    world, has_acted = firing.world, False
    most = None if rule.repeat is True else max(rule.repeat.value(firing), 0) if rule.repeat else 1
    passes = _passes_over_board(firing, rule, rule.search) if rule.search else _plain_passes(firing, rule)
    with world.cache.get(Turn).working(until_rest=most is None) as turn, closing(passes):
        if rule.search and rule.search.results:
            turn.end_stage()
        before = turn.progress(world) if most is None else None
        for acted in islice(passes, most):
            has_acted |= acted
            if world.status != "playing":
                break
            if most is None:
                if (after := turn.progress(world)) == before:
                    break
                before = after
    return has_acted


def _plain_passes(firing: Firing, rule: Rule) -> Generator[bool, None, None]:
    """Each pass yields whether the rule acted."""
    while rule.guard is None or rule.guard.holds(firing):
        firing.world.cache.get(Turn).spend(firing.world)
        if acted := _passes_chance(firing.world, rule):
            _act(firing, rule)
        firing.delay = None
        yield acted


def _passes_over_board(firing: Firing, rule: Rule, search: Search) -> Generator[bool, None, None]:
    # A guard that names nothing in the pattern is asked once for each pass, and not for each match.
    named = {name.rstrip("+") for name in rule.guard.names} if rule.guard else set()
    of_pass, of_match = (rule.guard, None) if named.isdisjoint(search.pattern.names) else (None, rule.guard)
    with closing(random_matches(firing, search, of_match)) as picks:
        while of_pass is None or of_pass.holds(firing):
            found = list(islice(picks, 1)) if search.picks_one else all_matches(firing, search, of_match)
            if not found:
                return
            claimed, acted = set[Cell](), False
            for match, inner in found:
                if claimed.isdisjoint(match.cells) and _passes_chance(firing.world, rule):
                    _apply(inner, rule, search, match, claimed)
                    acted = True
            yield acted


def _apply(firing: Firing, rule: Rule, search: Search, match: Match, claimed: set[Cell]) -> None:
    world = firing.world
    world.cache.get(Turn).spend(world, match.filled[0][1])
    if rule.once:
        world.resource(RuleMemory).spent |= {rule.number}
    if len(world.events.log) < _MOST_REPORTED:
        first = next((each for _, _, found in match.filled for each in found if each), firing.entity)
        world.emit(Fired(rule.label, first, match.cells))
    if search.results:
        result = _choose_result(world, search)
        claimed.update(cells_used(match, result))
        firing.names = {**(firing.names or {}), **rewrite(firing, match, result)}
    _run_effects(firing, rule, 0)


def _choose_result(world: World, search: Search) -> Pattern:
    """One of the patterns of `into`, by their weights."""
    if len(search.results) == 1:
        return search.results[0][0]
    totals = list(accumulate(weight for _, weight in search.results))
    return search.results[bisect_right(totals, world.random.below(totals[-1]))][0]


def resume(world: World, memory: RuleMemory) -> None:
    """Go on with the rules whose `wait` or `freeze` is over."""
    due = []
    for each in memory.postponed:
        each.ticks -= each.through_freeze or not world.schedule.frozen
        if each.ticks <= 0:
            due.append(each)
    for each in due:
        memory.postponed.remove(each)
        rule = world.resource(Rulebook).rules[each.rule]
        if world.events.trace:
            world.events.trace.resume(world, rule, each)
        else:
            finish(world, rule, each)


def finish(world: World, rule: Rule, rest: Postponed) -> None:
    """Run the effects that follow a `wait`."""

    def all_called(wanted: str) -> list[Bound]:
        return [bind(world, entity, cell) for name, entity, cell in rest.names if name == wanted]

    firing = Firing(world, rest.entity, rest.other, rest.cell, rest.cell)
    firing.names = {name: bind(world, entity, cell) for name, entity, cell in rest.names}
    is_else = any(call.is_else for call in rule.calls[: rest.step])
    run = rule.search.pattern.run if rule.search and not is_else else None
    firing.runs = {word.name: all_called(word.name) for word in (run.words if run else ()) if word.name}
    firing.made = {call.made: all_called(call.made) for call in rule.calls[: rest.step] if call.made}
    try:
        _run_effects(firing, rule, rest.step, is_else)
    except GameError as error:
        raise blame(rule.label, error) from None


def _run_effects(firing: Firing, rule: Rule, first: int, is_else: bool = False) -> None:
    for number in range(first, len(rule.calls)):
        call = rule.calls[number]
        if call.is_else is not is_else:
            continue
        try:
            if call.made or firing.runs or firing.made:
                _run_for_each_named(firing, call)
            else:
                _run_effect(firing, call)
        except (GameError, Cancel):
            raise
        except Exception as error:
            error.add_note(f"in the effect {call.effect.name} of the rule at {rule.label}")
            raise
        if firing.delay:
            if firing.world.status == "playing":
                _postpone(firing, rule, number + 1, firing.delay)
            return


def _run_effect(firing: Firing, call: EffectCall) -> None:
    arguments = call.arguments
    if call.computed:
        arguments = arguments | {name: computed.term.value(firing) for name, computed in call.computed.items()}
    if call.effect.built_in:
        call.effect.function(firing, **arguments)
    else:
        call_own_effect(call.effect, firing, arguments)


def call_own_effect(effect: Effect, firing: Firing, arguments: dict[str, Any]) -> None:
    world, turn = firing.world, firing.world.cache.get(Turn)
    turn.before_python(world)
    # Watching copies the arrivals, and at a level's start every entity is one. So it is done only in a turn.
    is_in_a_turn = world.rate == 1 and world.events.running.place != BEFORE_TICK
    has_moved = world.entities.watch_arrivals() if is_in_a_turn and not turn.has_moved else None
    effect.inside(world, firing, **arguments)
    if has_moved is not None and has_moved():
        turn.has_moved = True


def _run_for_each_named(firing: Firing, call: EffectCall) -> None:
    """An effect that names a run, or what a `spawn` made, acts once for each member."""
    world, firings = firing.world, for_each_in_run(firing, call.names)
    for name, members in (firing.made or {}).items():
        if name in call.names:
            firings = [
                replace(each, names={**(each.names or {}), name: one}) for each in firings for one in members
            ]
    first_new = world.entities.new_ids(0).start
    for each in firings:
        _run_effect(each, call)
        firing.delay = each.delay
    if call.made:
        made = filter(world.exists, range(first_new, world.entities.new_ids(0).start))
        firing.made = {**(firing.made or {}), call.made: [bind(world, each, None) for each in made]}


def _postpone(firing: Firing, rule: Rule, first: int, delay: Delay) -> None:
    everyone = {name: [bound] for name, bound in (firing.names or {}).items() if name not in WHO_WORDS}
    everyone |= {**(firing.runs or {}), **(firing.made or {})}
    names = tuple((name, bound.entity, bound.cell) for name, bounds in everyone.items() for bound in bounds)
    rest = Postponed(rule.number, first, firing.entity, firing.other, firing.cell, *delay, names)
    firing.world.resource(RuleMemory).postponed.append(rest)
