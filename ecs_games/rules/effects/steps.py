"""The effects that run a game's `[steps]`, and that take a turn back."""

from ecs_games.components.values import StepName, Who
from ecs_games.core.errors import unknown
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import Rulebook, effect
from ecs_games.rules.running import fire
from ecs_games.rules.turns import Cancel, Turn


@effect
def run(firing: Firing, step: StepName, who: Who | None = None) -> None:
    """Run a step's rules, once and in order.

    With WHO, run it once for each entity. Inside the step, that entity is `self`, and this rule's `self` is
    `other`.
    """
    world, steps = firing.world, firing.world.resource(Rulebook).steps
    if step not in steps:
        raise KeyError(unknown("step", step, steps))
    # For each run: self, other, and the cells of those two.
    if who is None:
        runs = [(firing.entity, firing.other, firing.cell, firing.other_cell)]
    elif firing.names and who in firing.names:
        runs = [(firing.names[who].entity, firing.entity, firing.names[who].cell, firing.cell)]
    else:
        runs = [(entity, firing.entity, None, firing.cell) for entity in firing.entities(who)]
    with world.cache.get(Turn).working() as turn:
        for entity, other, cell, other_cell in runs:
            turn.spend(world)
            for rule in steps[step]:
                if rule.who is None:
                    fire(world, rule, entity, other, cell, other_cell, firing.way)
                    continue
                for each in filter(world.exists, world.every(rule.who)):
                    fire(world, rule, each, entity, None, cell, firing.way)


@effect
def settle(firing: Firing, step: StepName) -> None:
    """Run a step again and again, until it changes nothing."""
    world = firing.world
    with world.cache.get(Turn).working(until_rest=True) as turn:
        before, after = None, turn.progress(world)
        while before != after and world.status == "playing":
            turn.end_stage()
            run(firing, step)
            before, after = after, turn.progress(world)


@effect
def cancel(firing: Firing) -> None:
    """Undo everything that this turn has done, including its random numbers, and fire no more rules in it."""
    raise Cancel
