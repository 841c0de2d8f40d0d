"""Run one rule's effects."""

from ecs_games.components import Cell, Position
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Fired
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import Postponed, Rule, Rulebook, RuleMemory


def fire(
    world: World, rule: Rule, entity: int | None, other: int | None = None, cell: Cell | None = None
) -> None:
    """Run a rule whose trigger has come, if its guards let it."""
    memory = world.resource(RuleMemory)
    if world.status != "playing" or rule.number in memory.spent:
        return
    if memory.postponed and any(
        each.rule == rule.number and each.entity == entity for each in memory.postponed
    ):
        return
    firing = Firing(world, entity, other, cell or _cell_of(world, entity), _cell_of(world, other))
    if rule.guard is not None and not rule.guard.holds(firing):
        return
    if rule.chance < 1 and not world.random.chance(rule.chance):
        return
    if rule.once:
        memory.spent |= {rule.number}
    if len(world.log) > limits.FIRINGS_PER_TICK:
        raise GameError(
            f"{rule.label}: this rule runs away: there were over {limits.FIRINGS_PER_TICK:,} events in one "
            "tick; see that it does not set itself off"
        )
    world.emit(Fired(rule.label, entity))
    _carry_out(firing, rule, 0)


def resume(world: World, memory: RuleMemory) -> None:
    """Go on with the rules whose `wait` or `freeze` is over."""
    due = []
    for each in memory.postponed:
        each.ticks -= each.through_freeze or not world.frozen
        if each.ticks <= 0:
            due.append(each)
    for each in due:
        memory.postponed.remove(each)
        rule = world.resource(Rulebook).rules[each.rule]
        _carry_out(Firing(world, each.entity, each.other, each.cell, each.cell), rule, each.step)


def _carry_out(firing: Firing, rule: Rule, first: int) -> None:
    world = firing.world
    for number in range(first, len(rule.steps)):
        step, frozen_until = rule.steps[number], world.frozen_until
        arguments = step.arguments
        if step.variables:
            arguments = arguments | {name: max(world.variables[arguments[name]], 0) for name in step.variables}
        try:
            if step.effect.built_in:
                step.effect.function(firing, **arguments)
            else:
                step.effect.inside(world, firing, **arguments)
        except GameError as error:
            raise GameError(f"{rule.label}: {error}").with_traceback(error.__traceback__) from None
        except Exception as error:
            error.add_note(f"in the effect {step.effect.name} of the rule at {rule.label}")
            raise
        if firing.delay and world.status == "playing":
            freezes = world.frozen_until != frozen_until or step.effect.name == "freeze"
            rest = Postponed(
                rule.number, number + 1, firing.entity, firing.other, firing.cell, firing.delay, freezes
            )
            world.resource(RuleMemory).postponed.append(rest)
        if firing.delay:
            return


def _cell_of(world: World, entity: int | None) -> Cell | None:
    position = world.find(entity, Position) if entity is not None else None
    return position.cell if position else None
