"""Which systems a world has, and the resources that switch some of them on."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any, Self, TypeVar

from ecs_games.components import Edges
from ecs_games.core.mail import BETWEEN_TICKS, Mail
from ecs_games.core.ordering import arrange
from ecs_games.core.pack import Pack
from ecs_games.core.schedule import Order, Schedule
from ecs_games.core.slips import missing_call
from ecs_games.core.system import Phase, Restructured, Runnable, Shifted, System, as_system

T = TypeVar("T")
_USUAL_EDGES = Edges()


class Roster(Mail):
    """The part of a World that holds its systems and resources."""

    __slots__ = (
        "_each_cell",
        "_joined",
        "_resources",
        "_schedule_is_stale",
        "_standing",
        "_switched_off",
        "pack",
    )

    def _enlist(self, systems: Iterable[Runnable], pack: Pack, without: Collection[str]) -> None:
        self.pack = pack
        """All that its game can name: shapes, places, gauges and the rest."""
        self._resources: dict[type, Any] = {}
        self._standing, self._switched_off = [as_system(each) for each in systems], without
        self._joined: tuple[System, ...] = ()
        """The systems that other systems have added. Unlike the standing ones, they go when time goes back."""
        self.bridge.set_processors([each.processor for each in self._standing if each.processor])
        self._use(self._new_schedule())

    def _enlist_like(self, other: Self) -> None:
        self.pack, self._resources = other.pack, {}
        self._standing, self._joined = other._standing[:], other._joined
        self._switched_off = other._switched_off
        self._use(self._new_schedule() if other._schedule_is_stale else Schedule(other._schedule.order))

    def resource(self, resource_type: type[T]) -> T:
        """The world's one value of this type. If there is none yet, it is made with its defaults."""
        try:
            return self._resources[resource_type]  # type: ignore[no-any-return]
        except KeyError:
            self.set_resource(resource_type())
            return self.resource(resource_type)

    def find_resource(self, resource_type: type[T]) -> T | None:
        return self._resources.get(resource_type)

    def resources(self) -> list[object]:
        return list(self._resources.values())

    def set_resource(self, value: object) -> None:
        if isinstance(value, type):
            raise missing_call(value, "a resource")
        self._resources[type(value)] = value
        self._schedule.switch(type(value), True)
        if isinstance(value, Edges):
            self._set_edges(value)
        for slot in self._sleepers:
            slot.due = True

    def _restore_resources(self, resources: dict[type, Any]) -> None:
        if resources.keys() != self._resources.keys():
            self._schedule.switch_all({each: each in resources for each in (*self._resources, *resources)})
        self._resources = resources
        self._set_edges(resources.get(Edges, _USUAL_EDGES))

    def _set_edges(self, edges: Edges) -> None:
        if edges is not self.edges and edges != self.edges:
            self.edges = edges
            self.space.terrain_version += 1
            self.space.refold()

    def add_system(self, runnable: Runnable, phase: Phase = Phase.RULES) -> None:
        """Schedule a system, a function of the world or an `esper.Processor`, from the next tick."""
        added, bridge = as_system(runnable, phase), self.bridge
        self._new_schedule(added)  # So that a place that it cannot have is refused at once.
        if added.processor and not bridge.holds(added.processor):
            bridge.set_processors([*bridge.processors, added.processor])
        if self._running == BETWEEN_TICKS:
            self._standing.append(added)
            self._reschedule()
        else:
            still_wanted = (each for each in self._joined if not each.processor or bridge.holds(each.processor))
            self._joined, self._schedule_is_stale = (*still_wanted, added), True

    @property
    def systems(self) -> list[System]:
        """The systems that are switched on, in running order."""
        return [slot.system for slot in self._schedule.switched_on()]

    @property
    def render_systems(self) -> list[System]:
        return list(filter(self._has_need_of, self._schedule.at_render))

    def first_place(self, fits: Callable[[System], bool]) -> int:
        """The place in the order of the first system that fits. With none, it is after them all."""
        return next((slot.index for slot in self._schedule.slots if fits(slot.system)), BETWEEN_TICKS)

    def wake(self, reason: type) -> None:
        """Wake the systems that are `on` this, with no event for them to read."""
        for slot in self._schedule.listeners.get(reason, ()):
            slot.due = True

    def stay_awake(self) -> None:
        """Have the system that is running run in the next tick too, though nothing that it is `on` comes."""
        if 0 <= self._running < len(self._schedule.slots):
            self._schedule.slots[self._running].due = True

    def _new_schedule(self, *added: System) -> Schedule:
        known, declared = tuple(self.pack.all(System)), (*self._standing, *self._joined, *added)
        # A game's own systems are not remembered, since they may hold on to anything.
        is_usual = all(each.built_in for each in (*known, *declared))
        return Schedule((_usual_order if is_usual else _order)(declared, known, tuple(self._switched_off)))

    def _reschedule(self) -> None:
        names = self._schedule.names
        self._use(self._new_schedule())
        self._renumber_senders(names)

    def _use(self, schedule: Schedule) -> None:
        self._schedule, self._each_cell, self._schedule_is_stale = schedule, schedule.each_cell, False
        self._sleepers = schedule.listeners.setdefault(Restructured, [])
        self.space.sleepers = schedule.listeners.setdefault(Shifted, [])
        needs: dict[Any, object] = {None: True, **self.bridge.holders}
        schedule.switch_all(needs | dict.fromkeys(self._resources, True))

    def _schedule_processors(self) -> None:
        """Those that `esper.add_processor` has added. One that is removed is only passed over."""
        scheduled = {id(each.processor) for each in (*self._standing, *self._joined)}
        for processor in [each for each in self.bridge.processors if id(each) not in scheduled]:
            self.add_system(processor)

    def _has_need_of(self, system: System) -> bool:
        return (
            system.needs is None
            or system.needs in self._resources
            or bool(self.bridge.holders.get(system.needs))
        )

    def _save_roster(self) -> tuple[Any, ...]:
        asleep, slot = [], self._schedule.first
        while slot is not None:
            if not slot.due:
                asleep.append(slot.name)
            slot = slot.next
        return tuple(self.bridge.processors), len(self._standing), self._joined, tuple(asleep)

    def _restore_roster(self, saved: tuple[Any, ...]) -> None:
        processors, standing, joined, asleep = saved
        if processors or self.bridge.processors or len(self._standing) > standing:
            since = [each.processor for each in self._standing[standing:] if each.processor]
            self.bridge.set_processors([*processors, *since])
        if joined != self._joined:
            self._joined = joined
            self._reschedule()
        slot = self._schedule.first
        while slot is not None:
            slot.due, slot = slot.wakeful or slot.name not in asleep, slot.next


def _order(declared: tuple[System, ...], known: tuple[System, ...], without: tuple[str, ...]) -> Order:
    drawing = [each for each in known if each.phase is Phase.RENDER and each.built_in and each not in declared]
    return Order(arrange([*drawing, *declared], known, without), declared)


_usual_order = lru_cache(maxsize=32)(_order)
