"""Rules: give meaning to what the other systems report, and say when the game is won or lost."""

from dataclasses import dataclass, field

from ecs_games.core.events import Blocked, Moved, Respawned, Signal, Touched
from ecs_games.core.hooks import HoldsCrowd
from ecs_games.core.system import Phase, SeveralPresses, system
from ecs_games.core.world import World
from ecs_games.rules.conditions import shares_cell
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import ANYTHING, EDGE, POLLED_TRIGGERS, Rule, Rulebook, RuleMemory
from ecs_games.rules.running import fire, resume
from ecs_games.systems.control_schemes import pressed_before_moving


@dataclass(slots=True)
class _Index:
    """The rules by trigger, and the state in which conditions were last tested."""

    book: Rulebook
    memory: RuleMemory
    contacts: list[Rule]
    without_touches: list[Rule]
    polled: list[Rule]
    signals: dict[str, list[Rule]]
    watched: list[Rule]
    restless: bool
    revision: int = -1
    variables: dict[str, int] = field(default_factory=dict)


def _index(world: World) -> _Index:
    book = world.resource(Rulebook)

    def having(*triggers: str) -> list[Rule]:
        return [rule for rule in book.rules if rule.trigger in triggers]

    conditions = [book.win, book.lose, *(rule.subject for rule in having("when"))]
    restless = any(condition.restless for condition in conditions if condition) or bool(
        HoldsCrowd.everywhere(world)
    )
    contacts = having("touches", "bumps", "moves")
    signals: dict[str, list[Rule]] = {}
    for rule in having("event"):
        signals.setdefault(rule.subject, []).append(rule)
    memory = world.resource(RuleMemory)
    return _Index(
        book,
        memory,
        contacts,
        having("bumps", "moves"),
        having(*POLLED_TRIGGERS),
        signals,
        having("when"),
        restless,
    )


@system(Phase.START, needs=Rulebook, last=True)
def open_rulebook(world: World) -> None:
    """Emit the signal `start`."""
    index, memory = world.derived(_index), world.resource(RuleMemory)
    world.emit(Signal("start"))
    _on_signals(world, index.signals)
    memory.holding = frozenset(_holding(world, index.watched))
    win = index.book.win
    memory.may_win = index.book.win_counts_at_start or not (win and win.holds(Firing(world)))


@system(Phase.RULES, needs=Rulebook, while_frozen=True, last=True)
def rules(world: World) -> None:
    """Fire the rules, then test `lives`, `lose` and `win`."""
    index = world.derived(_index)
    memory = index.memory
    if memory.postponed:
        resume(world, memory)
    if not world.frozen:
        memory.clock += 1
        if world.log and index.contacts:
            _on_contacts(world, index)
        if index.polled:
            _poll_all(world, index.polled, memory.clock)
    if index.signals and world.events(Signal):
        _on_signals(world, index.signals)
    changed = index.restless or index.revision != world.revision or world.variables != index.variables
    # Conditions wait for a freeze to end, so that a death is shown before the game is lost.
    if changed and world.tick + 1 >= world.frozen_until:
        index.revision, index.variables = world.revision, world.variables.copy()
        if index.watched:
            heard = len(world.events(Signal))
            _watch(world, index.watched, memory)
            _on_signals(world, index.signals, heard)
        _judge(world, index.book, memory)
    if world.status == "restarting":
        _judge(world, index.book, memory)


@system(Phase.INPUT, needs=Rulebook, on=SeveralPresses)
def act_before_moving(world: World) -> None:
    """Fire the `action` rules for presses that came just ahead of a direction."""
    if early := pressed_before_moving(world):
        _on_actions(world, world.derived(_index).polled, early)


def _on_contacts(world: World, index: _Index) -> None:
    touches = world.events(Touched)
    for rule in index.contacts if touches else index.without_touches:
        assert rule.who is not None
        if rule.trigger == "moves":
            for step in tuple(world.events(Moved)):
                if rule.subject in (True, step.direction) and world.matches(step.entity, rule.who):
                    fire(world, rule, step.entity)
        elif rule.trigger == "bumps":
            for bump in tuple(world.events(Blocked)):
                _meet(world, rule, bump.entity, bump.by)
        elif touches:
            whos = world.members(rule.who)
            for touch in touches:
                met = touch.first in whos and _meet(world, rule, touch.first, touch.second)
                if not met and touch.second in whos:
                    _meet(world, rule, touch.second, touch.first)


def _meet(world: World, rule: Rule, entity: int, other: int | None) -> bool:
    """Fire the rule if it is about these two, and neither has since been removed or respawned."""
    if rule.subject == EDGE or other is None:
        fits = other is None and rule.subject in (EDGE, ANYTHING)
    else:
        fits = world.exists(other) if rule.subject == ANYTHING else other in world.members(rule.subject)
    if not (fits and rule.who and entity in world.members(rule.who)):
        return False
    if any(event.entity in (entity, other) for event in world.events(Respawned)):
        return False
    fire(world, rule, entity, other)
    return True


def _poll_all(world: World, polled: list[Rule], clock: int) -> None:
    """In the order written, except that several actions in one tick go in the order pressed."""
    presses = world.controls.pressed and world.controls.pressed[len(pressed_before_moving(world)) :]
    for rule in polled:
        if rule.trigger != "action":
            _poll(world, rule, clock)
        elif presses[:1] == (rule.subject,):
            _fire_for_each(world, rule)
    if len(presses) > 1:
        _on_actions(world, polled, presses[1:])


def _on_actions(world: World, polled: list[Rule], actions: tuple[str, ...]) -> None:
    for action in actions:
        for rule in polled:
            if rule.trigger == "action" and rule.subject == action:
                _fire_for_each(world, rule)


def _poll(world: World, rule: Rule, clock: int) -> None:
    if rule.trigger == "on":
        for entity in world.every(rule.who or ""):
            if (other := shares_cell(world, entity, rule.subject)) is not None:
                fire(world, rule, entity, other)
    elif rule.trigger == "click":
        for cell in world.controls.clicks:
            clicked = [e for e in world.at(*cell) if rule.subject == ANYTHING or world.matches(e, rule.subject)]
            if clicked or rule.subject == ANYTHING:
                top = clicked[-1] if clicked else None
                for actor in world.every(rule.who) if rule.who else [top]:
                    fire(world, rule, actor, top, cell)
    elif _is_due(world, rule, clock):
        _fire_for_each(world, rule)


def _is_due(world: World, rule: Rule, clock: int) -> bool:
    period = max(world.ticks(rule.subject), 1)
    return clock % period == 0 if rule.trigger == "every" else clock == period


def _fire_for_each(world: World, rule: Rule) -> None:
    if rule.who is None:
        fire(world, rule, None)
        return
    for entity in world.every(rule.who):
        if world.exists(entity):
            fire(world, rule, entity)


def _on_signals(world: World, signal_rules: dict[str, list[Rule]], heard: int = 0) -> None:
    # A rule may emit a signal for another, so the list can grow while it is read.
    signals = world.events(Signal)
    while heard < len(signals):
        signal = signals[heard]
        heard += 1
        for rule in signal_rules.get(signal.name, ()):
            if signal.entity is None:
                _fire_for_each(world, rule)
            elif rule.who is None or world.matches(signal.entity, rule.who):
                fire(world, rule, signal.entity, signal.other)
            signals = world.events(Signal)


def _holding(world: World, watched: list[Rule]) -> list[tuple[int, int | None]]:
    nobody = Firing(world)
    found: list[tuple[int, int | None]] = []
    for rule in watched:
        if rule.who is not None:
            found += [(rule.number, e) for e in world.every(rule.who) if rule.subject.holds(Firing(world, e))]
        elif rule.subject.holds(nobody):
            found.append((rule.number, None))
    return found


def _watch(world: World, watched: list[Rule], memory: RuleMemory) -> None:
    before, now = memory.holding, _holding(world, watched)
    memory.holding = frozenset(now)
    for number, entity in now:
        if (number, entity) not in before:
            fire(world, world.resource(Rulebook).rules[number], entity)


def _judge(world: World, book: Rulebook, memory: RuleMemory) -> None:
    if world.status in ("won", "lost"):
        return
    nobody = Firing(world)
    if world.variables["lives"] <= 0 or (book.lose and book.lose.holds(nobody)):
        world.status = "lost"
    elif book.win and not book.win.holds(nobody):
        memory.may_win = True
    elif book.win and memory.may_win:
        world.status = "won"
