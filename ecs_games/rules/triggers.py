"""The triggers that are polled in each tick: time, actions, the pointer, `on` and patterns."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs_games.components import COMPASS, Cell, Direction
from ecs_games.core.errors import GameError
from ecs_games.core.world import World
from ecs_games.rules.ages import age_of
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.conditions import shares_cell
from ecs_games.rules.rulebook import ANY_WAY, ANYTHING, EDGE, Rule, RuleMemory
from ecs_games.rules.running import blame, fire

_PASSED, _RUNNING = 0, -1


class Gesture(NamedTuple):
    """A click or a drag that sets a rule off, with what was at each end of it when it came."""

    rule: Rule
    entity: int | None
    other: int | None
    cell: Cell
    other_cell: Cell
    way: Direction | None = None


def poll(
    world: World, polled: list[Rule], memory: RuleMemory, presses: tuple[str, ...], gestures: Sequence[Gesture]
) -> None:
    """Fire the rules whose triggers have come, in the order written.

    If there are several presses, the first `action` rule's turn handles them all, in the order pressed.
    """
    for rule in polled:
        if rule.trigger == "on":
            for entity in world.every(rule.who or ""):
                if (other := shares_cell(world, entity, rule.subject)) is not None:
                    fire(world, rule, entity, other)
        elif rule.trigger == "action":
            if len(presses) > 1:
                on_actions(world, polled, presses)
                presses = ()
            elif presses:
                on_actions(world, [rule], presses)
        elif rule.trigger in ("click", "drag"):
            if gestures:
                _on_gestures(world, [each for each in gestures if each.rule is rule])
        elif rule.trigger == "after":
            _on_delay(world, rule, memory)
        elif rule.trigger == "match" or memory.clock % _period(world, rule) == 0:
            fire_for_each(world, rule)


def on_actions(world: World, polled: list[Rule], actions: tuple[str, ...]) -> None:
    for action in actions:
        for rule in polled:
            if rule.trigger == "action" and (
                rule.subject == action or (rule.subject == ANY_WAY and action in COMPASS)
            ):
                fire_for_each(world, rule, COMPASS.get(action.removeprefix("p2.")))


def fire_for_each(world: World, rule: Rule, way: Direction | None = None) -> None:
    if rule.who is None:
        fire(world, rule, None, way=way)
        return
    for entity in world.every(rule.who):
        if world.exists(entity):
            fire(world, rule, entity, way=way)


def is_about(world: World, rule: Rule, entity: int, other: int | None) -> bool:
    """Whether a `touches` or `bumps` rule fits these two. None is the edge of the board."""
    if rule.subject == EDGE or other is None:
        fits = other is None and rule.subject in (EDGE, ANYTHING)
    else:
        fits = world.exists(other) if rule.subject == ANYTHING else other in world.entities.named(rule.subject)
    return fits and rule.who is not None and entity in world.entities.named(rule.who)


def _on_gestures(world: World, gestures: list[Gesture]) -> None:
    handled = set()
    for rule, entity, *rest in gestures:
        # Two clicks in one tick cannot both take one coin.
        if entity in handled and entity is not None and not world.exists(entity):
            continue
        handled.add(entity)
        for actor in world.every(rule.who) if rule.who else [entity]:
            fire(world, rule, actor, *rest)  # type: ignore[arg-type]


def _on_delay(world: World, rule: Rule, memory: RuleMemory) -> None:
    fixed = _period(world, rule) if isinstance(rule.subject, float) else None
    for entity in world.every(rule.who) if rule.who else [None]:
        age = memory.clock if entity is None else age_of(memory, entity)
        is_due = age == fixed if fixed else _has_just_passed(world, rule, memory, entity, age)
        if is_due and (entity is None or world.exists(entity)):
            fire(world, rule, entity)


def _has_just_passed(world: World, rule: Rule, memory: RuleMemory, entity: int | None, age: int) -> bool:
    """A calculated time may change while it runs, but it is rolled only once, and passes only once."""
    key, dice = (rule.number, entity), world.random.state
    known = memory.delays.get(key)
    if known == _PASSED:
        return False
    delay = _period(world, rule) if known is None or known == _RUNNING else known
    if age < delay:
        has_rolled = world.random.state != dice
        memory.delays[key] = delay if has_rolled else known or _RUNNING
        return False
    memory.delays[key] = _PASSED
    # It may have passed before it was first looked at, as for a player who comes back to a level.
    return known is not None or age == delay


def _period(world: World, rule: Rule) -> int:
    try:
        seconds = rule.subject if isinstance(rule.subject, float) else rule.subject.value(Firing(world))
    except GameError as error:
        raise blame(rule.label, error) from None
    return max(world.ticks(seconds), 1)
