"""Run one rule: its guards, its pattern and its effects."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

from ecs_games.components import Cell, Direction
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Fired
from ecs_games.core.world import World
from ecs_games.rules.firing import WHO_WORDS, Bound, Firing, bind
from ecs_games.rules.patterns.matching import Match
from ecs_games.rules.patterns.rewriting import cells_used, rewrite
from ecs_games.rules.patterns.searching import all_matches, for_each_in_run, random_matches
from ecs_games.rules.rulebook import Effect, Postponed, Rule, Rulebook, RuleMemory, Search, Step
from ecs_games.rules.turns import Cancel, Turn

# Enough for the inspector, in a turn that rewrites a whole board.
_MOST_REPORTED = 500


class RuleError(GameError):
    """It has been told which rule it is from."""


def blame(label: str, error: GameError) -> GameError:
    return (
        error
        if isinstance(error, RuleError)
        else RuleError(f"{label}: {error}").with_traceback(error.__traceback__)
    )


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
    """Run a rule whose trigger has come, if its guards let it, and say whether they did."""
    if world.cache.trace and not is_traced:
        return bool(world.cache.trace.fire(world, rule, entity, other, cell, other_cell, way))
    memory = world.resource(RuleMemory)
    if world.status != "playing" or rule.number in memory.spent:
        return False
    if memory.postponed and is_waiting(memory, rule, entity):
        return False
    firing = Firing(world, entity, other, cell or _cell_of(world, entity), other_cell or _cell_of(world, other))
    firing.way = way
    if rule.remembers:
        firing.names = {name: firing.bound(name) for name in WHO_WORDS}
    try:
        if rule.search or rule.repeat:
            has_acted = _fire_repeatedly(firing, rule)
        elif has_acted := bool(rule.guard is None or rule.guard.term.value(firing)) and _passes_chance(
            world, rule
        ):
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
    world, has_acted = firing.world, False
    most = None if rule.repeat is True else max(rule.repeat.value(firing), 0) if rule.repeat else 1
    passes = _passes_over_board(firing, rule, rule.search) if rule.search else _plain_passes(firing, rule)
    with world.cache.get(Turn).working(until_rest=most is None) as turn, closing(passes):
        if rule.search and rule.search.results:
            turn.end_stage()
        before = turn.progress(world) if most is None else None
        for acted in islice(passes, most):
            has_acted |= acted
            if world.status != "playing" or (most is None and before == (before := turn.progress(world))):
                break
    return has_acted


def _plain_passes(firing: Firing, rule: Rule) -> Generator[bool, None, None]:
    while rule.guard is None or rule.guard.holds(firing):
        firing.world.cache.get(Turn).spend(firing.world)
        if acted := _passes_chance(firing.world, rule):
            _act(firing, rule)
        firing.delay = 0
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
        roll = world.random.below(sum(weight for _, weight in search.results)) if len(search.results) > 1 else 0
        result = next(pattern for pattern, weight in search.results if (roll := roll - weight) < 0)
        claimed.update(cells_used(match, result))
        firing.names = {**(firing.names or {}), **rewrite(firing, match, result)}
    _run_effects(firing, rule, 0)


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
        if world.cache.trace:
            world.cache.trace.resume(world, rule, each)
        else:
            finish(world, rule, each)


def finish(world: World, rule: Rule, rest: Postponed) -> None:
    def all_called(wanted: str) -> list[Bound]:
        return [bind(world, entity, cell) for name, entity, cell in rest.names if name == wanted]

    firing = Firing(world, rest.entity, rest.other, rest.cell, rest.cell)
    firing.names = {name: bind(world, entity, cell) for name, entity, cell in rest.names}
    is_else = any(step.is_else for step in rule.steps[: rest.step])
    run = rule.search.pattern.run if rule.search and not is_else else None
    firing.runs = {word.name: all_called(word.name) for word in (run.words if run else ()) if word.name}
    firing.made = {step.made: all_called(step.made) for step in rule.steps[: rest.step] if step.made}
    try:
        _run_effects(firing, rule, rest.step, is_else)
    except GameError as error:
        raise blame(rule.label, error) from None


def _run_effects(firing: Firing, rule: Rule, first: int, is_else: bool = False) -> None:
    world = firing.world
    for number in range(first, len(rule.steps)):
        step, frozen_until = rule.steps[number], world.schedule.frozen_until
        if step.is_else is not is_else:
            continue
        first_new = step.made and world.entities.new_ids(0).start
        try:
            for each in _for_each_named(firing, step) if firing.runs or firing.made else (firing,):
                arguments = step.arguments
                if step.late:
                    arguments = arguments | {name: late.term.value(each) for name, late in step.late.items()}
                if step.effect.built_in:
                    step.effect.function(each, **arguments)
                else:
                    call_own_effect(step.effect, each, arguments)
                firing.delay = each.delay
        except (GameError, Cancel):
            raise
        except Exception as error:
            error.add_note(f"in the effect {step.effect.name} of the rule at {rule.label}")
            raise
        if isinstance(first_new, int):
            made = filter(world.exists, range(first_new, world.entities.new_ids(0).start))
            firing.made = {**(firing.made or {}), step.made: [bind(world, each, None) for each in made]}
        if firing.delay and world.status == "playing":
            freezes = step.effect.name == "freeze" or (step.effect.built_in and step.effect.name == "tell")
            _postpone(firing, rule, number + 1, freezes or world.schedule.frozen_until != frozen_until)
        if firing.delay:
            return


def call_own_effect(effect: Effect, firing: Firing, arguments: dict[str, Any]) -> None:
    firing.world.cache.get(Turn).before_python(firing.world)
    effect.inside(firing.world, firing, **arguments)


def _for_each_named(firing: Firing, step: Step) -> list[Firing]:
    """An effect that names a run, or what a `spawn` made, acts once for each of them."""
    firings = for_each_in_run(firing, step.names)
    for name, made in (firing.made or {}).items():
        if name in step.names:
            firings = [
                replace(each, names={**(each.names or {}), name: one}) for each in firings for one in made
            ]
    return firings


def _postpone(firing: Firing, rule: Rule, step: int, freezes: bool) -> None:
    everyone = {name: [bound] for name, bound in (firing.names or {}).items() if name not in WHO_WORDS}
    everyone |= {**(firing.runs or {}), **(firing.made or {})}
    names = tuple((name, bound.entity, bound.cell) for name, bounds in everyone.items() for bound in bounds)
    rest = Postponed(rule.number, step, firing.entity, firing.other, firing.cell, firing.delay, freezes, names)
    firing.world.resource(RuleMemory).postponed.append(rest)


def _cell_of(world: World, entity: int | None) -> Cell | None:
    return None if entity is None else world.cell_of(entity)
