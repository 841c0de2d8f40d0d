"""Rules: give meaning to what the other systems report, and say when the game is won or lost."""

from contextlib import suppress
from dataclasses import dataclass, field

from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Blocked, Moved, Respawned, Signal, Touched
from ecs_games.core.hooks import HoldsCrowd
from ecs_games.core.schedule.system import Phase, SeveralPresses, system
from ecs_games.core.world import World
from ecs_games.rules.ages import note_births
from ecs_games.rules.effects import variables, verbs
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.expressions import Expression, Reads
from ecs_games.rules.rulebook import POLLED_TRIGGERS, Rule, Rulebook, RuleMemory
from ecs_games.rules.running import blame, fire, resume
from ecs_games.rules.triggers import fire_for_each, is_about, on_actions, poll
from ecs_games.rules.turns import Cancel, Turn, Turns, cancel_turn
from ecs_games.systems.grid.pointing import gestures_of, note_gestures
from ecs_games.systems.grid.presses import pressed_before_moving


class _Index:
    """The rules by trigger. Going back in time leaves them as they were."""

    def __init__(self, book: Rulebook) -> None:
        def having(*triggers: str) -> list[Rule]:
            return [rule for rule in book.rules if rule.trigger in triggers]

        self.book, self.polled, self.watched = book, having(*POLLED_TRIGGERS), having("when")
        self.contacts, self.without_touches = having("touches", "bumps", "moves"), having("bumps", "moves")
        self.pointed, self.minds_ages = having("click", "drag"), any(rule.who for rule in having("after"))
        self.late_touches = having("touches") if any(map(_may_move, book.rules)) else []
        self.signals: dict[str, list[Rule]] = {}
        for rule in having("event"):
            self.signals.setdefault(rule.subject, []).append(rule)
        conditions = list(filter(None, [book.win, book.lose, *(rule.subject for rule in self.watched)]))
        self.is_volatile = any(condition.is_volatile for condition in conditions)
        self.minds_entities = any(Reads.COUNTS in condition.reads for condition in conditions) or any(
            rule.who for rule in self.watched
        )


def _may_move(rule: Rule) -> bool:
    return bool(rule.search and rule.search.results) or any(
        call.effect in (verbs.move, variables.change_field) or not call.effect.built_in for call in rule.calls
    )


@dataclass(slots=True)
class _Tested:
    """The state in which conditions were last tested."""

    index: _Index
    memory: RuleMemory
    is_volatile: bool
    revision: int = -1
    variables: dict[str, int] = field(default_factory=dict)


def _index(world: World) -> _Index:
    return _Index(world.resource(Rulebook))


def _tested(world: World) -> _Tested:
    index = world.cache.get(_index)
    if index.book is not world.resource(Rulebook):
        index = _index(world)
    return _Tested(index, world.resource(RuleMemory), index.is_volatile or bool(HoldsCrowd.everywhere(world)))


@system(Phase.START, needs=Rulebook, last=True)
def open_rulebook(world: World) -> None:
    """Emit the signal `start`."""
    index, memory = world.cache.until_restore(_tested).index, world.resource(RuleMemory)
    world.emit(Signal("start"))
    if world.resources.find(Turns):
        world.cache.get(Turn).begin(world, can_cancel=False)
    with suppress(Cancel):
        _on_signals(world, index.signals, world.events(Signal))
    memory.holding = frozenset(_holding(world, index.watched))
    win = index.book.win
    memory.may_win = index.book.win_counts_at_start or not _holds(win, Firing(world), "win")


@system(Phase.RULES, needs=Rulebook, while_frozen=True, last=True)
def rules(world: World) -> None:
    """Fire the rules, then test `lives`, `lose` and `win`."""
    try:
        _run_rules(world, world.cache.until_restore(_tested))
    except Cancel:
        cancel_turn(world)


def _run_rules(world: World, tested: _Tested) -> None:
    index, memory = tested.index, tested.memory
    if index.late_touches:
        world.cache.get(Turn).has_moved = False
    if memory.postponed:
        resume(world, memory)
    if not world.schedule.frozen:
        memory.clock += 1
        if world.events.log and index.contacts:
            if touches := world.events(Touched):
                _on_contacts(world, index.contacts, touches)
            elif index.without_touches:
                _on_contacts(world, index.without_touches, touches)
        if index.polled:
            presses = world.controls.pressed
            presses = presses and presses[len(pressed_before_moving(world)) :]
            gestures = gestures_of(world, index.pointed) if index.pointed and _has_pointed(world) else ()
            poll(world, index.polled, memory, presses, gestures)
        if index.late_touches:
            _touch_at_once(world, index, {})
    if index.signals and world.events.has_recent(Signal) and (signals := world.events(Signal)):
        _on_signals(world, index.signals, signals)
        if index.late_touches:
            _touch_at_once(world, index, index.signals)
    changed = (
        tested.is_volatile
        or (index.minds_entities and tested.revision != world.entities.changes.edit_count)
        or world.variables != tested.variables
    )
    # Conditions wait for a freeze to end, so that a death is shown before the game is lost.
    if changed and world.tick + 1 >= world.schedule.frozen_until:
        tested.revision, tested.variables = world.entities.changes.edit_count, world.variables.copy()
        if index.watched:
            heard = len(world.events(Signal))
            _watch(world, index.watched, memory)
            _on_signals(world, index.signals, world.events(Signal), heard)
            if index.late_touches:
                _touch_at_once(world, index, index.signals)
        _judge(world, index.book, memory)
    if world.status == "restarting":
        _judge(world, index.book, memory)


@system(Phase.INPUT, needs=Rulebook, on=SeveralPresses)
def act_before_moving(world: World) -> None:
    """Fire the `action` rules for presses that came just ahead of a direction."""
    if early := pressed_before_moving(world):
        try:
            on_actions(world, world.cache.until_restore(_tested).index.polled, early)
        except Cancel:
            cancel_turn(world)


@system(Phase.INPUT, needs=Turns, while_frozen=True)
def begin_turn(world: World) -> None:
    """Record what the rules need from the start of a tick: the state, what is clicked, and what is new."""
    tested = world.cache.until_restore(_tested)
    if tested.index.minds_ages:
        note_births(world, tested.memory)
    if _has_pointed(world):
        note_gestures(world, tested.index.pointed)
    world.cache.get(Turn).begin(world, world.resource(Turns).can_cancel)


def _has_pointed(world: World) -> bool:
    controls = world.controls
    return bool(controls.clicks or controls.right_clicks or controls.drags)


def _touch_at_once(world: World, index: _Index, signal_rules: dict[str, list[Rule]]) -> None:
    """Find what the rules have moved into, and fire `touches` for it in this tick.

    Those rules may move it on again. One that goes round and round goes on in the next tick.
    """
    turn = world.cache.get(Turn)
    for _ in range(world.board.width + world.board.height + limits.NESTING):
        if not turn.has_moved or world.status != "playing":
            return
        turn.has_moved = False
        touched, respawned, heard = (len(world.events(each)) for each in (Touched, Respawned, Signal))
        world.schedule.between_cells(Phase.COLLIDE)
        _on_contacts(world, index.late_touches, world.events(Touched)[touched:], respawned)
        _on_signals(world, signal_rules, world.events(Signal), heard)


def _on_contacts(
    world: World, contact_rules: list[Rule], touches: list[Touched], old_respawns: int = 0
) -> None:
    if trace := world.events.trace:
        trace.expect_contacts(world, contact_rules, touches)
    for rule in contact_rules:
        assert rule.who is not None
        if rule.trigger == "moves":
            for step in tuple(world.events(Moved)):
                if rule.subject in (True, step.direction) and world.matches(step.entity, rule.who):
                    fire(world, rule, step.entity)
        elif rule.trigger == "bumps":
            for bump in tuple(world.events(Blocked)):
                if not rule.sides or bump.direction in rule.sides:
                    _meet(world, rule, bump.entity, bump.by, old_respawns)
        elif touches:
            whos = world.entities.named(rule.who)
            for touch in touches:
                met = touch.first in whos and _meet(world, rule, touch.first, touch.second, old_respawns)
                if not met and touch.second in whos:
                    _meet(world, rule, touch.second, touch.first, old_respawns)
    if trace:
        trace.report_missed_contacts(world)


def _meet(world: World, rule: Rule, entity: int, other: int | None, old_respawns: int) -> bool:
    """Fire the rule if it is about these two, and neither has since been removed or respawned."""
    if not is_about(world, rule, entity, other):
        return False
    if any(event.entity in (entity, other) for event in world.events(Respawned)[old_respawns:]):
        return False
    if rule.guard and other is not None and _fits_only_reversed(world, rule, entity, other):
        entity, other = other, entity
    fire(world, rule, entity, other)
    return True


def _fits_only_reversed(world: World, rule: Rule, entity: int, other: int) -> bool:
    """Where either of two that touch could be `self`, the guard decides, as in `self.size > other.size`."""

    def passes(first: int, second: int) -> bool:
        dice = world.random.state
        holds = _holds(rule.guard, Firing(world, first, second), rule.label)
        world.random.state = dice
        return holds

    is_either_way = rule.trigger == "touches" and not rule.search and is_about(world, rule, other, entity)
    return is_either_way and not passes(entity, other) and passes(other, entity)


def _on_signals(
    world: World, signal_rules: dict[str, list[Rule]], signals: list[Signal], heard: int = 0
) -> None:
    # A rule may emit a signal for another, so the list can grow while it is read.
    while heard < len(signals):
        signal = signals[heard]
        heard += 1
        for rule in signal_rules.get(signal.name, ()):
            if signal.entity is None:
                fire_for_each(world, rule)
            elif rule.who is None or world.matches(signal.entity, rule.who):
                fire(world, rule, signal.entity, signal.other)
            signals = world.events(Signal)


def _holding(world: World, watched: list[Rule]) -> list[tuple[int, int | None]]:
    nobody = Firing(world)
    found: list[tuple[int, int | None]] = []
    for rule in watched:
        if rule.who is not None:
            found += [
                (rule.number, e)
                for e in world.every(rule.who)
                if _holds(rule.subject, Firing(world, e), rule.label)
            ]
        elif _holds(rule.subject, nobody, rule.label):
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
    if world.variables["lives"] <= 0 or _holds(book.lose, nobody, "lose"):
        world.status = "lost"
    elif book.win and not _holds(book.win, nobody, "win"):
        memory.may_win = True
    elif book.win and memory.may_win:
        world.status = "won"


def _holds(condition: Expression | None, firing: Firing, label: str) -> bool:
    try:
        return bool(condition and condition.term.value(firing))
    except GameError as error:
        raise blame(label, error) from None
