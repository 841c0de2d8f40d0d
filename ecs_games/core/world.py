"""The World: entities, resources and events, and the systems that run over them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, get_args

from ecs_games.components import CELL, NEWER_NAMES, Board, Controls, Gallery, Kind, Look, Velocity
from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.position import EXACTLY
from ecs_games.core.commands import obey
from ecs_games.core.copying import Memo, duplicate, new_memo
from ecs_games.core.dice import Dice
from ecs_games.core.digest import fingerprint
from ecs_games.core.errors import unknown
from ecs_games.core.hooks import HoldsCrowd
from ecs_games.core.mail import BETWEEN_TICKS
from ecs_games.core.pack import STANDARD, Pack
from ecs_games.core.roster import Roster
from ecs_games.core.schedule import Slot, from_one_step_to_the_next
from ecs_games.core.slips import check_actions, check_look
from ecs_games.core.snapshot import Archive, Snapshot
from ecs_games.core.system import Phase, Runnable, SeveralPresses, System, as_system
from ecs_games.core.tracing import trace_slip
from ecs_games.core.variables import Variables

T = TypeVar("T")
Status = Literal["playing", "won", "lost", "restarting"]
TICKS_PER_SECOND = 60
_MOST_STRIDES = 1000


class _Cache(dict[Any, T]):
    """What a function gave for each key, when that was first asked for."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Any) -> T:
        value = self[key] = self._work_out(key)
        return value


class World(Roster):
    """One game in progress. Worlds never see each other.

    Inside a system, and inside `with world:`, plain `esper.*` calls act on this world.
    """

    __slots__ = (
        "_archive",
        "_derived",
        "_kept",
        "_pointed",
        "_status",
        "actions",
        "answers",
        "controls",
        "frozen",
        "frozen_until",
        "moving_types",
        "random",
        "rate",
        "steering_types",
        "strides",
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
        component_types: Mapping[str, type] | None = None,
        seed: int = 0,
        rate: int = TICKS_PER_SECOND,
        pack: Pack = STANDARD,
        without_systems: Collection[str] = (),
    ) -> None:
        """The pack's RENDER systems draw it, and only the `systems` that are given run in its ticks."""
        types = pack.components if component_types is None else component_types
        self._set_up(Board(width, height), kinds or {}, types, seed, rate, pack)
        self._enlist(systems, pack, without_systems)

    def _set_up(
        self,
        board: Board,
        kinds: Mapping[str, Kind],
        types: Mapping[str, type],
        seed: int,
        rate: int,
        pack: Pack,
    ) -> None:
        super().__init__(board, kinds, types)
        self.rate = rate
        """Ticks in one unit of time: 60 to the second, or 1 where time is counted in turns."""
        self.tick = 0
        self.frozen_until = 0
        """Most systems do not run before this tick."""
        self.frozen = False
        """Whether this tick is one of those."""
        self._status: Status = "playing"
        self.variables: dict[str, int] = Variables(score=0, lives=1, level=1)
        self.random = Dice(seed % 2**64)
        self.controls, self._pointed = Controls(), False
        self.actions: Collection[str] = ()
        """Those of its game. A world that a test has put together has none."""
        self.steering_types: tuple[type, ...] = ()
        """The components in use that are declared with `steers`."""
        self.moving_types: tuple[type, ...] = ()
        """The components in use that are declared with `moves`."""
        self._derived, self._kept = _Cache(lambda make: make(self)), _Cache(lambda make: make(self))
        self.answers = _Cache(
            lambda hook: [(self.holders(each.component), each.function) for each in pack.all(hook)]
        )
        """For each Hook, its answers, with the entities that they are for."""
        self.strides = _Cache(self._stride)
        """For each speed, the progress across a cell that it makes in one tick."""
        self._archive: Archive | None = None

    def __enter__(self) -> Self:
        self.bridge.enter()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._catch_up()
            if self.bridge.processors:
                self._schedule_processors()
        finally:
            self.bridge.leave()
        # There is no telling which fields a game's own code has written to.
        for slot in self._sleepers:
            slot.due = slot.due or slot.built_in

    def _set_status(self, status: Status) -> None:
        if status not in get_args(Status):
            raise ValueError(unknown("status", str(status), get_args(Status)))
        self._status = status

    if TYPE_CHECKING:

        @property
        def status(self) -> Status: ...
        @status.setter
        def status(self, status: Status) -> None: ...

    else:
        # It is read several times in each tick, and this getter runs no Python.
        status = property(attrgetter("_status"), _set_status)

    def count(self, selector: str) -> int:
        """How many there are of a kind or with a component, as entities or else in a crowd."""
        found = len(self.members(selector))
        for holders, crowd_of in () if found else self.answers[HoldsCrowd]:
            for entity in holders:
                crowd = crowd_of(self, entity)
                found += crowd.size * (crowd.kind == selector)
        return found

    # Caches

    def derived(self, work_out: Callable[[Self], T]) -> T:
        """A cache for what can be worked out from the state. It is dropped on restore, and never saved."""
        return self._derived[work_out]  # type: ignore[no-any-return]

    def kept(self, make: Callable[[Self], T]) -> T:
        """Like `derived`, for a cache that can tell when it is stale, and so outlasts a restore."""
        return self._kept[make]  # type: ignore[no-any-return]

    # Time

    def ticks(self, seconds: float) -> int:
        """A time from a game file, in ticks."""
        return round(seconds * self.rate)

    def _stride(self, speed: float) -> int:
        if len(self.strides) > _MOST_STRIDES:
            self.strides.clear()
        # Rounding up keeps a step of 17 ticks from taking 18.
        gain = int(speed * (CELL / self.rate) + 0.999)
        return min(gain, CELL) if self.rate == 1 else gain

    def start(self) -> None:
        """Run the START systems. Loading a level does this."""
        self._running = -1
        for each in filter(self._has_need_of, self._schedule.at_start):
            self.call(each)
        self._running = BETWEEN_TICKS
        if self._schedule_is_stale:
            self._reschedule()
        # What lies still in a level has met nothing.
        self.space.arrivals.intersection_update(self.bridge.holders.get(Velocity, ()))

    def freeze(self, ticks: int) -> None:
        """Stop most systems for some ticks, from the next one."""
        if ticks:
            self.frozen_until = max(self.frozen_until, self.tick + 1 + ticks)
            self.frozen = self.tick < self.frozen_until

    def step(self, *commands: str) -> None:
        """Run one tick. A command taps an action (`"left"`), holds one (`"+left"`), releases one
        (`"-left"`) or clicks a cell (`"@3,4"`)."""
        awake = self._begin_tick(commands)
        slot = self._schedule.first
        try:
            while slot is not None:
                if slot.due and slot.needed and (awake or slot.while_frozen):
                    self._running = slot.index
                    slot.due, run = slot.wakeful, slot.run
                    run(self)
                slot = slot.next
        except Exception as error:
            assert slot is not None
            self._blame(slot.system, error)
            raise
        self._end_tick()

    def step_by_system(self, *commands: str) -> Iterator[System]:
        """Run one tick as `step` does, and yield each system that runs when it has run."""
        awake = self._begin_tick(commands)
        for slot in self._schedule.slots:
            if slot.due and slot.needed and (awake or slot.while_frozen):
                self._running = slot.index
                slot.due = slot.wakeful
                self.call(slot.system)
                yield slot.system
        self._end_tick()

    def run(self, *systems: Runnable, ticks: int = 1, press: str = "", events: Iterable[object] = ()) -> None:
        """Run only these systems, in this order. The first tick gets `press` as commands, and `events`."""
        chosen = [as_system(each) for each in systems]
        if chosen and all(each.phase is Phase.RENDER for each in chosen):
            raise TypeError(
                f"a RENDER system draws; write canvas = Canvas(world), then {chosen[0].name}(world, canvas)"
            )
        chosen = [each for each in chosen if each.phase is not Phase.RENDER]
        check_actions(press.split(), self.actions, all(each.built_in for each in chosen))
        each_cell = from_one_step_to_the_next([Slot(each, at, True) for at, each in enumerate(chosen)])
        try:
            for tick in range(ticks):
                self._begin_tick(() if tick else tuple(press.split()))
                self._running, self._missed, self._each_cell = -1, None, each_cell
                for event in () if tick else events:
                    self.emit(event)
                for self._running, each in enumerate(chosen):
                    self.call(each)
                self._end_tick()
        finally:
            self._each_cell = self._schedule.each_cell

    def between_cells(self, only: Phase | None = None) -> None:
        """Run the `each_cell` systems, or those of one phase.

        Whoever moves an entity again within a tick calls this first.
        """
        for slot in self._each_cell if self._out_of_turn is None else ():
            may_run = slot.needed and (slot.while_frozen or not self.frozen)
            if may_run and slot.index != self._running and only in (None, slot.system.phase):
                self._run_out_of_turn(slot)

    def call(self, system: System, *canvas: object) -> None:
        """Run one system now, and name it in whatever it raises."""
        try:
            system.runner(self, *canvas)
        except Exception as error:
            self._blame(system, error)
            raise

    def _begin_tick(self, commands: tuple[str, ...]) -> bool:
        """False in a freeze."""
        if self._events or self._late:
            self._late, self._late_senders = self._events, self._senders
            self._events, self._senders, self.log = {}, {}, []
            if self._heard or self._late_heard:
                self._late_heard, self._heard = self._heard, {}
        controls = self.controls
        if not (
            controls.waiting
            or self._pointed
            or len(commands) > 1
            or (commands and commands[0] not in self.actions)
        ):
            controls.pressed = commands
        else:
            obey(controls, commands)
            self._pointed = bool(controls.clicks or controls.right_clicks or controls.drags)
            if len(controls.pressed) > 1 or controls.waiting:
                self.wake(SeveralPresses)
        self.frozen = frozen = self.tick < self.frozen_until
        if frozen or self._missed is not None:
            self._keep_missed(frozen)
        return not frozen

    def _end_tick(self) -> None:
        self._running = BETWEEN_TICKS
        self.tick += 1
        self.frozen = self.tick < self.frozen_until
        if self._schedule_is_stale:
            self._reschedule()

    def _blame(self, system: System, error: Exception) -> None:
        self._running = BETWEEN_TICKS
        note = f"in the system {system.name}, at tick {self.tick}"
        if note not in getattr(error, "__notes__", ()):
            error.add_note(note)
        trace_slip(self, system, error)

    def _first_of_type(self, component_type: type) -> None:
        self._schedule.switch(component_type, self.bridge.holders[component_type])
        declaration = declaration_of(component_type)
        if declaration and declaration.steers and component_type not in self.steering_types:
            self.steering_types += (component_type,)
        if declaration and declaration.moves and component_type not in self.moving_types:
            self.moving_types += (component_type,)
        if component_type not in self.component_types.values():
            name = key_for(component_type)
            taken = self.component_types.get(name)
            if taken is None or (name in NEWER_NAMES and taken is STANDARD.components.get(name)):
                self.component_types[name] = component_type

    def check_look(self, look: Look) -> None:
        if self.actions:
            drawings = (self.find_resource(Gallery) or Gallery()).drawings
            check_look(look, drawings.keys() | self.pack.named("shape").keys())

    # Snapshots

    def snapshot(self) -> Snapshot:
        self._catch_up()
        self._archive = self._archive or Archive(self)
        memo = new_memo()
        rest = {
            "clock": (self.tick, self.frozen_until, self._status),
            "counters": (self.random.state, self.bridge.next_entity),
            "variables": self.variables.copy(),
            "controls": duplicate(self.controls, memo),
            "resources": (*self._archive.copier.copy_resources(self._resources, memo).values(),),
            "arrivals": tuple(self.space.arrivals),
            "mail": self._save_mail(),
            "roster": self._save_roster(),
        }
        return self._archive.capture(rest, memo)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot of this world or of a clone. Components fetched before this are stale."""
        self._catch_up()
        self._archive = self._archive or Archive(self)
        rest, memo = snapshot.rest, new_memo()
        self._archive.restore(snapshot, memo)
        self.tick, self.frozen_until, self._status = rest["clock"]
        self.frozen = self.tick < self.frozen_until
        self.random.state, self.bridge.next_entity = rest["counters"]
        self.variables = Variables(rest["variables"])
        self.controls, self._pointed = duplicate(rest["controls"], memo), True
        resources = {type(each): each for each in rest["resources"]}
        self._restore_resources(self._archive.copier.copy_resources(resources, memo))
        self._derived.clear()
        self.space.arrivals = set(rest["arrivals"])
        self._restore_roster(rest["roster"])
        self._restore_mail(rest["mail"])

    def clone(self) -> "World":
        """A separate world in the same state."""
        snapshot, twin = self.snapshot(), World.__new__(World)
        twin._set_up(self.board, self.kinds, self.component_types, 0, self.rate, self.pack)
        twin.actions, twin.steering_types, twin.edges = self.actions, self.steering_types, self.edges
        twin.moving_types = self.moving_types
        assert self._archive is not None
        twin._archive = self._archive.copy_for(twin, snapshot)
        twin._enlist_like(self)
        twin.restore(snapshot)
        twin.bridge.take_handlers(self.bridge.handlers)
        return twin

    def __deepcopy__(self, memo: Memo) -> "World":
        if EXACTLY in memo:
            raise TypeError("it holds a world")
        return self.clone()

    def __reduce__(self) -> tuple[Callable[..., "World"], tuple[Any, ...]]:
        making = {"systems": self._standing[:], "kinds": self.kinds, "component_types": self.component_types}
        more = {"rate": self.rate, "pack": self.pack, "without_systems": self._switched_off}
        return _rebuild, (self.board, making | more, self.actions, self.snapshot())

    def digest(self) -> str:
        """A fingerprint of everything that can affect play."""
        clock = (self.tick, self.frozen_until, self._status)
        header = (clock, self.random.state, self.variables, self.controls.held)
        entities = ((entity, self.parts(entity).values()) for entity in self.entities())
        return fingerprint(header, ((0, self._resources.values()), *entities))


def _rebuild(board: Board, making: dict[str, Any], actions: Collection[str], snapshot: Snapshot) -> World:
    world = World(board.width, board.height, **making)
    world.actions = actions
    world.restore(snapshot)
    return world
