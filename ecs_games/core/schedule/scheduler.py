"""The scheduler: which systems a world has, which of them are due, and running them for one tick."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple, Protocol

from ecs_games.components import Controls, Velocity
from ecs_games.core.checks.diagnostics import explain
from ecs_games.core.commands import apply_commands
from ecs_games.core.entities import Entities
from ecs_games.core.esper_context import Processor
from ecs_games.core.event_queue import EventQueue
from ecs_games.core.pack import Pack
from ecs_games.core.resources import Resources
from ecs_games.core.schedule.plan import Plan, plan_for
from ecs_games.core.schedule.slot import BEFORE_TICK, BETWEEN_TICKS, OUTSIDE, Sleepers, Slot
from ecs_games.core.schedule.system import Phase, Restructured, Runnable, SeveralPresses, System, as_system
from ecs_games.core.variables import Variables

__tracebackhide__ = True
"""pytest leaves this file out of a failure, which then ends at the user's own line."""


class Scheduled(Protocol):
    """What the scheduler uses of its World."""

    tick: int
    rate: int
    variables: Variables
    controls: Controls
    entities: Entities
    events: EventQueue
    resources: Resources
    pack: Pack


class SavedSchedule(NamedTuple):
    processors: tuple[Processor, ...]
    permanent: int
    """How many permanent systems there were."""
    joined: tuple[System, ...]
    asleep: tuple[str, ...]
    names: list[str]
    """The running order, by which the saved events know their senders."""


class Scheduler:
    def __init__(self, world: Scheduled, sleepers: Sleepers) -> None:
        self.actions: Collection[str] = ()
        """The actions that its game has keys for. A world that a test has put together has none."""
        self.frozen = False
        """Whether the present tick is before `frozen_until`."""
        self._frozen_until = 0
        self.permanent: list[System] = []
        """The systems that the world was made with, or was given between ticks."""
        self.switched_off: tuple[str, ...] = ()
        self._added_in_play: tuple[System, ...] = ()
        """The systems that other systems have added. Restoring an earlier snapshot removes them."""
        self._world, self._sleepers = world, sleepers
        self._events, self._esper = world.events, world.entities.esper
        self._is_stale = False
        """A system has been added in this tick, so the order must be worked out again after it."""
        self._slots: list[Slot] = []
        self._in_use: list[Slot] = []
        """The slots whose `needs` have been met at some time. A tick looks at no others."""
        self._from_next_tick: list[Slot] = []
        """The slots whose `needs` were first met after their turn in this tick."""
        self._each_cell: list[Slot] = []

    # Which systems there are

    def set_systems(self, systems: Iterable[Runnable], without: Collection[str]) -> None:
        self.permanent, self.switched_off = [as_system(each) for each in systems], tuple(without)
        self._esper.set_processors([each.processor for each in self.permanent if each.processor])
        self._use_plan(self._new_plan())

    def copy_systems(self, other: "Scheduler") -> None:
        self.permanent, self._added_in_play = other.permanent[:], other._added_in_play
        self.switched_off, self.actions = other.switched_off, other.actions
        self._use_plan(self._new_plan() if other._is_stale else other._plan)

    def add(self, runnable: Runnable, phase: Phase = Phase.RULES) -> None:
        """Schedule a system, a function of the world or an `esper.Processor`, from the next tick."""
        added, esper = as_system(runnable, phase), self._esper
        self._new_plan(added)  # So that a place that it cannot have is refused at once.
        if added.processor:
            added.function.note_references(self._world)  # type: ignore[attr-defined]
            if not esper.has_processor(added.processor):
                esper.set_processors([*esper.processors, added.processor])
        if self._events.running is OUTSIDE:
            self.permanent.append(added)
            self._replan()
        else:
            wanted = (
                each
                for each in self._added_in_play
                if not each.processor or esper.has_processor(each.processor)
            )
            self._added_in_play, self._is_stale = (*wanted, added), True

    @property
    def systems(self) -> list[System]:
        """The systems of a tick whose `needs` are met, in running order."""
        return [slot.system for slot in self._slots if slot.is_needed]

    @property
    def render_systems(self) -> list[System]:
        return [each for each in self._plan.at_render if self._is_need_met(each.needs)]

    def first_place(self, fits: Callable[[System], bool]) -> int:
        """The place in the order of the first system that fits. With none, it is after them all."""
        return next((slot.place for slot in self._slots if fits(slot.system)), BETWEEN_TICKS)

    # Running them

    def start(self) -> None:
        """Run the START systems. Loading a level does this."""
        for each in self._plan.at_start:
            if self._is_need_met(each.needs):
                self._events.running = Slot(each, BEFORE_TICK)
                self.call(each)
        self._events.running = OUTSIDE
        self._events.end_start()
        if self._is_stale:
            self._replan()
        # What lies still in a level has met nothing.
        self._world.entities.space.arrivals.intersection_update(self._world.entities.having(Velocity))

    def step(self, commands: tuple[str, ...]) -> None:
        """Run one tick."""
        world, events = self._world, self._events
        is_frozen = self._begin_tick(commands)
        try:
            for slot in self._in_use:
                if slot.is_due and slot.is_needed and (not is_frozen or slot.while_frozen):
                    events.running = slot
                    slot.is_due = slot.always_due
                    run = slot.run
                    run(world)
        except Exception as error:
            self._explain_error(slot.system, error)
            raise
        self._end_tick()

    def step_by_system(self, *commands: str) -> Iterator[System]:
        """Run one tick as `step` does, and yield each system when it has run."""
        is_frozen = self._begin_tick(commands)
        for slot in self._in_use:
            if slot.is_due and slot.is_needed and (not is_frozen or slot.while_frozen):
                self._events.running, slot.is_due = slot, slot.always_due
                self.call(slot.system)
                yield slot.system
        self._end_tick()

    def step_only(self, systems: list[System], commands: tuple[str, ...], events: Iterable[object]) -> None:
        """Run one tick of just these systems, whether or not they are due. They hear `events` too."""
        slots = [Slot(each, place) for place, each in enumerate(systems)]
        scheduled, self._each_cell = self._each_cell, _for_each_cell(slots)
        try:
            self._begin_tick(commands)
            self._events.running = Slot(OUTSIDE.system, BEFORE_TICK)
            for event in events:
                self._events.emit(event)
            for slot in slots:
                self._events.running, slot.while_frozen = slot, True
                self.call(slot.system)
        finally:
            self._each_cell = scheduled
        self._end_tick()

    def between_cells(self, only: Phase | None = None) -> None:
        """Run the `each_cell` systems, or those of one phase.

        Whoever moves an entity a second time in one tick calls this first.
        """
        for slot in () if self._events.is_out_of_turn else self._each_cell:
            may_run = slot.is_needed and (slot.system.while_frozen or not self.frozen)
            if may_run and slot is not self._events.running and only in (None, slot.system.phase):
                with self._events.out_of_turn(slot):
                    slot.run(self._world)

    def before_own_system(self) -> Callable[[], bool] | None:
        """Call this before a game's own system. Pass what it returns, unless None, to `after_own_system`.

        In a game of turns, what a system moves after Collision has run must still touch things in that turn.
        In real time Collision finds that in the next tick, which is soon enough.
        """
        place = self._events.running.place
        if self._world.rate != 1 or place == BETWEEN_TICKS or self._events.is_out_of_turn:
            return None
        if not any(slot.system.phase is Phase.COLLIDE and slot.place < place for slot in self._each_cell):
            return None
        return self._world.entities.watch_arrivals()

    def after_own_system(self, has_moved: Callable[[], bool]) -> None:
        """Run Collision again if the system has moved anything, so that later systems hear what it met."""
        running = self._events.running
        if has_moved():
            # The events count as sent after it, or it would never hear them itself.
            self._events.running = Slot(running.system, running.place + 1)
            self.between_cells(Phase.COLLIDE)
            self._events.running = running

    def call(self, system: System, *canvas: object) -> None:
        """Run one system now, and name it in whatever it raises."""
        try:
            system.runner(self._world, *canvas)
        except Exception as error:
            self._explain_error(system, error)
            raise

    def _begin_tick(self, commands: tuple[str, ...]) -> bool:
        """Return whether this tick is frozen."""
        controls = self._world.controls
        is_frozen = self.frozen = self._world.tick < self._frozen_until
        self._events.begin_tick(is_frozen)
        apply_commands(controls, commands)
        if len(controls.pressed) > 1 or controls.waiting:
            self._sleepers.wake(SeveralPresses)
        return is_frozen

    def _end_tick(self) -> None:
        self._events.running = OUTSIDE
        self._world.tick += 1
        if self.frozen:
            self.frozen = self._world.tick < self._frozen_until
        while self._from_next_tick:
            self._bring_into_use(self._from_next_tick.pop())
        if self._is_stale:
            self._replan()

    def _explain_error(self, system: System, error: Exception) -> None:
        world, self._events.running = self._world, OUTSIDE
        note = f"in the system {system.name}, at tick {world.tick}"
        if note not in getattr(error, "__notes__", ()):
            error.add_note(note)
        if isinstance(error, AttributeError) and error.obj is world and error.name in world.variables:
            error.add_note(f'it is a variable; write world.variables["{error.name}"]')
        state = (world.resources.by_type, *world.entities.tables.values())
        parts = (part for each in world.pack.parts.values() for part in each)
        explain(error, system, state, [*self.permanent, *self._added_in_play, *parts])

    # Freezing and sleeping

    @property
    def frozen_until(self) -> int:
        """Most systems do not run before this tick."""
        return self._frozen_until

    @frozen_until.setter
    def frozen_until(self, tick: int) -> None:
        self._frozen_until, self.frozen = tick, self._world.tick < tick

    def freeze(self, ticks: int) -> None:
        """Stop most systems for some ticks after this one. `frozen` is true at once, for those that ask."""
        if ticks:
            self.frozen_until = max(self.frozen_until, self._world.tick + 1 + ticks)

    def stay_awake(self) -> None:
        """Have the system that is running run in the next tick too, though nothing that it is `on` comes."""
        self._events.running.is_due = True

    def note_resource(self, resource_type: type) -> None:
        self.note_need(resource_type)
        self._sleepers.wake(Restructured)

    def note_need(self, needed: type) -> None:
        """A type of component has come into use, or a resource has come or gone."""
        for slot in self._by_need.get(needed, ()):
            slot.is_needed = self._is_need_met(needed)
            if slot in self._in_use or slot in self._from_next_tick:
                continue
            # A list can be added to in the middle of a loop over it, but only further on.
            if slot.place <= self._events.running.place < BETWEEN_TICKS:
                self._from_next_tick.append(slot)
            else:
                self._bring_into_use(slot)

    def _bring_into_use(self, slot: Slot) -> None:
        insort(self._in_use, slot, key=attrgetter("place"))
        for reason in slot.system.on:
            self._sleepers[reason].append(slot)

    def note_game_code(self) -> None:
        """A game's own code has run. It may have added processors, and written to any field."""
        if self._esper.processors:
            scheduled = {id(each.processor) for each in (*self.permanent, *self._added_in_play)}
            for processor in [each for each in self._esper.processors if id(each) not in scheduled]:
                self.add(processor)
        for slot in self._sleepers[Restructured]:
            slot.is_due = slot.is_due or slot.system.built_in

    # For snapshots

    def save(self) -> SavedSchedule:
        asleep = tuple([slot.name for slot in self._may_sleep if not slot.is_due])
        return SavedSchedule(
            tuple(self._esper.processors), len(self.permanent), self._added_in_play, asleep, self._plan.names
        )

    def restore(self, saved: SavedSchedule) -> None:
        """The saved events must be restored first."""
        added_since = [each.processor for each in self.permanent[saved.permanent :] if each.processor]
        if saved.processors or added_since or self._esper.processors:
            self._esper.set_processors([*saved.processors, *added_since])
        if saved.joined != self._added_in_play:
            self._added_in_play = saved.joined
            self._use_plan(self._new_plan())
        self._renumber_events(saved.names)
        self.set_asleep(saved.asleep)

    def set_asleep(self, names: Collection[str]) -> None:
        for slot in self._may_sleep:
            slot.is_due = slot.name not in names

    # The plan

    def _new_plan(self, *added: System) -> Plan:
        declared = (*self.permanent, *self._added_in_play, *added)
        return plan_for(declared, tuple(self._world.pack.all(System)), self.switched_off)

    def _replan(self) -> None:
        names = self._plan.names
        self._use_plan(self._new_plan())
        self._renumber_events(names)

    def _use_plan(self, plan: Plan) -> None:
        self._plan, self._is_stale = plan, False
        self._slots = [Slot(each, place, plan.names[place]) for place, each in enumerate(plan.each_tick)]
        self._each_cell = _for_each_cell(self._slots)
        self._may_sleep = [slot for slot in self._slots if not slot.always_due]
        self._by_need: dict[type | None, list[Slot]] = defaultdict(list)
        for sleepers in self._sleepers.values():
            sleepers.clear()
        self._in_use, self._from_next_tick, types_in_use = [], [], self._world.entities.types_in_use
        for slot in self._slots:
            needs = slot.system.needs
            self._by_need[needs].append(slot)
            slot.is_needed = needs is None or needs in self._world.resources.by_type or needs in types_in_use
            if slot.is_needed:
                slot.is_needed = self._is_need_met(needs)
                self._bring_into_use(slot)

    def _is_need_met(self, needs: type | None) -> object:
        """For a component it returns the live set of its holders, which is true whenever there are any."""
        return needs is None or needs in self._world.resources.by_type or self._esper.holders[needs]

    def _renumber_events(self, old_names: list[str]) -> None:
        if old_names is not self._plan.names:
            places = {name: place for place, name in enumerate(self._plan.names)}
            self._events.renumber({old: places.get(name, old) for old, name in enumerate(old_names)})


def _for_each_cell(slots: list[Slot]) -> list[Slot]:
    """Between two steps, MOVE and later phases deal with the last. Then earlier phases choose the next."""
    return sorted(
        [slot for slot in slots if slot.system.each_cell], key=lambda slot: slot.system.phase < Phase.MOVE
    )
