"""The World: entities, resources and events, and the systems that run over them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, Self, TypeVar

from ecs_games.components import (
    BUILT_IN,
    Board,
    Controls,
    Kind,
    Velocity,
)
from ecs_games.components.declare import key_for
from ecs_games.core.commands import obey
from ecs_games.core.copying import duplicate
from ecs_games.core.dice import Dice
from ecs_games.core.digest import fingerprint
from ecs_games.core.grid import Grid
from ecs_games.core.pack import STANDARD, Pack
from ecs_games.core.schedule import Phase, Restructured, Runnable, Schedule, System, as_system
from ecs_games.core.snapshot import Archive, Snapshot

T = TypeVar("T")
Status = Literal["playing", "won", "lost", "restarting"]
TICKS_PER_SECOND = 60
_BETWEEN_TICKS = 1_000_000


class _Cache(dict[Callable[[Any], Any], Any]):
    """For each function of the world, what it gave when it was first asked for."""

    def __init__(self, world: "World") -> None:
        self._world = world

    def __missing__(self, make: Callable[[Any], Any]) -> Any:
        value = self[make] = make(self._world)
        return value


class World(Grid):
    """One game in progress. Worlds never see each other.

    Inside a system, and inside `with world:`, plain `esper.*` calls act on this world.
    """

    __slots__ = (
        "_archive",
        "_derived",
        "_events",
        "_kept",
        "_late",
        "_late_senders",
        "_resources",
        "_running",
        "_schedule",
        "_senders",
        "controls",
        "frozen_until",
        "log",
        "pack",
        "random",
        "rate",
        "status",
        "tick",
        "variables",
    )

    def __init__(
        self,
        width: int = 100,
        height: int = 100,
        *,
        systems: Iterable[Runnable] = (),
        kinds: Mapping[str, Kind] | None = None,
        component_types: Mapping[str, type] = BUILT_IN,
        seed: int = 0,
        rate: int = TICKS_PER_SECOND,
        pack: Pack = STANDARD,
    ) -> None:
        super().__init__(Board(width, height), kinds or {}, component_types)
        self.pack = pack
        """All that its game can name: shapes, places, gauges and the rest."""
        self.rate = rate
        """Ticks in one unit of time: 60 to the second, or 1 where time is counted in turns."""
        self.tick = 0
        self.frozen_until = 0
        """Most systems do not run before this tick."""
        self.status: Status = "playing"
        self.variables: dict[str, int] = {"score": 0, "lives": 1, "level": 1}
        self.random = Dice(seed % 2**64)
        self.controls = Controls()
        self._resources: dict[type, Any] = {}
        self._derived, self._kept = _Cache(self), _Cache(self)
        self._use(Schedule([as_system(each) for each in systems]))
        self._archive: Archive | None = None
        self._running = _BETWEEN_TICKS
        self.log: list[object] = []
        """Every event of this tick, in order."""
        self._events: dict[type, list[Any]] = {}
        self._late: dict[type, list[Any]] = {}
        self._senders: dict[type, list[int]] = {}
        self._late_senders: dict[type, list[int]] = {}

    def __enter__(self) -> Self:
        self._context.enter()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._catch_up()
            while self._context.processors:
                self.add_system(self._context.processors.pop(0))
        finally:
            self._context.leave()

    # Resources

    def resource(self, resource_type: type[T]) -> T:
        """The world's one value of this type. If there is none yet, it is made with its defaults."""
        try:
            return self._resources[resource_type]  # type: ignore[no-any-return]
        except KeyError:
            self.set_resource(resource_type())
            return self.resource(resource_type)

    def find_resource(self, resource_type: type[T]) -> T | None:
        return self._resources.get(resource_type)

    def set_resource(self, value: object) -> None:
        self._resources[type(value)] = value
        self._schedule.switch(type(value), True)

    def derived(self, work_out: Callable[[Self], T]) -> T:
        """A cache for what can be worked out from the state. It is dropped on restore, and never saved."""
        return self._derived[work_out]  # type: ignore[no-any-return]

    def kept(self, make: Callable[[Self], T]) -> T:
        """Like `derived`, for a cache that can tell when it is stale, and so outlasts a restore."""
        return self._kept[make]  # type: ignore[no-any-return]

    # Events

    def emit(self, event: object) -> None:
        event_type = type(event)
        self.log.append(event)
        if event_type in self._events:
            self._events[event_type].append(event)
            self._senders[event_type].append(self._running)
        else:
            self._events[event_type] = [event]
            self._senders[event_type] = [self._running]
        for slot in self._schedule.listeners.get(event_type, ()):
            slot.due = True

    def events(self, event_type: type[T]) -> list[T]:
        """In a system, the events that have come since its turn in the last tick, so that it sees each once.

        Between ticks, the events of the last tick.
        """
        current = self._events.get(event_type) or []
        if event_type not in self._late or self._late_senders[event_type][-1] <= self._running:
            return current
        late = zip(self._late[event_type], self._late_senders[event_type], strict=True)
        return [event for event, sender in late if sender > self._running] + current

    # Time

    def ticks(self, seconds: float) -> int:
        """A time from a game file, in ticks."""
        return round(seconds * self.rate)

    def add_system(self, runnable: Runnable, phase: Phase = Phase.RULES) -> None:
        """Schedule a system, a function of the world or an `esper.Processor`."""
        self._use(Schedule([*self._schedule.systems, as_system(runnable, phase)]))
        for need, needed in (self._context.holders | dict.fromkeys(self._resources, True)).items():
            self._schedule.switch(need, needed)

    def _use(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._sleepers = schedule.listeners.setdefault(Restructured, [])

    def start(self) -> None:
        """Run the START systems. Loading a level does this."""
        self._running = -1
        for each in self._schedule.at_start:
            if each.needs is None or each.needs in self._resources or self._context.holders.get(each.needs):
                self._call(each)
        self._running = _BETWEEN_TICKS
        # What lies still in a level has met nothing.
        self.space.arrivals.intersection_update(self._context.holders.get(Velocity, ()))

    def freeze(self, ticks: int) -> None:
        """Stop most systems for some ticks, from the next one."""
        if ticks:
            self.frozen_until = max(self.frozen_until, self.tick + 1 + ticks)

    @property
    def frozen(self) -> bool:
        return self.tick < self.frozen_until

    def step(self, *commands: str) -> None:
        """Run one tick. A command taps an action (`"left"`), holds one (`"+left"`), releases one
        (`"-left"`) or clicks a cell (`"@3,4"`)."""
        self._begin_tick(commands)
        awake = self.tick >= self.frozen_until
        slot = self._schedule.first
        try:
            while slot is not None:
                if slot.due and slot.needed and (awake or slot.while_frozen):
                    self._running = slot.index
                    slot.due = slot.wakeful
                    slot.run(self)
                slot = slot.next
        except Exception as error:
            assert slot is not None
            self._blame(slot.system, error)
            raise
        self._running = _BETWEEN_TICKS
        self.tick += 1

    def step_by_system(self, *commands: str) -> Iterator[System]:
        """Run one tick as `step` does, and yield each system that runs when it has run."""
        self._begin_tick(commands)
        frozen = self.frozen
        for slot in self._schedule.slots:
            if slot.due and slot.needed and (not frozen or slot.while_frozen):
                self._running = slot.index
                slot.due = slot.wakeful
                self._call(slot.system)
                yield slot.system
        self._running = _BETWEEN_TICKS
        self.tick += 1

    def run(self, *systems: Runnable, ticks: int = 1, press: str = "", events: Iterable[object] = ()) -> None:
        """Run only these systems, in this order. The first tick gets `press` as commands, and `events`."""
        chosen = [as_system(each) for each in systems]
        for tick in range(ticks):
            self._begin_tick(() if tick else tuple(press.split()))
            self._running = -1
            for event in () if tick else events:
                self.emit(event)
            for self._running, each in enumerate(chosen):
                self._call(each)
            self._running = _BETWEEN_TICKS
            self.tick += 1

    @property
    def systems(self) -> list[System]:
        """The systems that are switched on, in running order."""
        return [slot.system for slot in self._schedule.switched_on()]

    def _begin_tick(self, commands: tuple[str, ...]) -> None:
        if self._events or self._late:
            self._late, self._late_senders = self._events, self._senders
            self._events, self._senders, self.log = {}, {}, []
        controls = self.controls
        if commands or controls.pressed or controls.clicks:
            obey(controls, commands)

    def _call(self, system: System) -> None:
        try:
            system.runner(self)
        except Exception as error:
            self._blame(system, error)
            raise

    def _blame(self, system: System, error: Exception) -> None:
        self._running = _BETWEEN_TICKS
        error.add_note(f"in the system {system.name}, at tick {self.tick}")

    def _first_of_type(self, component_type: type) -> None:
        self._schedule.switch(component_type, self._context.holders[component_type])
        if component_type not in self.component_types.values():
            self.component_types.setdefault(key_for(component_type), component_type)

    # Snapshots

    def snapshot(self) -> Snapshot:
        self._catch_up()
        self._archive = self._archive or Archive(self)
        rest = {
            "clock": (self.tick, self.frozen_until, self.status),
            "counters": (self.random.state, self._context.next_entity),
            "variables": self.variables.copy(),
            "controls": duplicate(self.controls),
            "resources": [duplicate(each) for each in self._resources.values()],
            "arrivals": tuple(self.space.arrivals),
            "events": {each: (events[:], self._senders[each][:]) for each, events in self._events.items()},
            "asleep": {slot.index for slot in self._schedule.slots if not slot.due},
        }
        return self._archive.capture(rest)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot of this world or of a clone. Components fetched before this are stale."""
        self._catch_up()
        self._archive = self._archive or Archive(self)
        self._archive.restore(self, snapshot)
        rest = snapshot.rest
        self.tick, self.frozen_until, self.status = rest["clock"]
        self.random.state, self._context.next_entity = rest["counters"]
        self.variables = rest["variables"].copy()
        self.controls = duplicate(rest["controls"])
        for resource_type in self._resources:
            self._schedule.switch(resource_type, False)
        self._resources.clear()
        for each in rest["resources"]:
            self.set_resource(duplicate(each))
        self._derived.clear()
        self.space.arrivals = set(rest["arrivals"])
        self._events = {each: events[:] for each, (events, _) in rest["events"].items()}
        self._senders = {each: senders[:] for each, (_, senders) in rest["events"].items()}
        self._late, self._late_senders, self.log = {}, {}, []
        slot = self._schedule.first
        while slot is not None:
            slot.due, slot = slot.wakeful or slot.index not in rest["asleep"], slot.next

    def clone(self) -> "World":
        """A separate world in the same state."""
        twin = World(
            self.board.width,
            self.board.height,
            systems=self._schedule.systems,
            kinds=self.kinds,
            component_types=self.component_types,
            rate=self.rate,
            pack=self.pack,
        )
        twin.restore(self.snapshot())
        return twin

    def digest(self) -> str:
        """A fingerprint of everything that can affect play."""
        clock = (self.tick, self.frozen_until, self.status)
        header = (clock, self.random.state, self.variables, self.controls.held)
        entities = ((entity, self._entities[entity].values()) for entity in self.entities())
        return fingerprint(header, ((0, self._resources.values()), *entities))
