"""The World: what a system is given. Each job is done by one of its members."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Literal, Self, TypeVar, get_args, overload

from ecs_games.components import Board, Cell, Controls, Edges, Gallery, Kind, Look, Position
from ecs_games.components.description import fields_of
from ecs_games.components.palette import SOUNDS
from ecs_games.components.position import EXACTLY
from ecs_games.components.travel import Course
from ecs_games.components.values import Selector
from ecs_games.core import limits
from ecs_games.core.cache import Cache
from ecs_games.core.checks import arguments
from ecs_games.core.checks.runs import Run, runs_of
from ecs_games.core.dice import Dice
from ecs_games.core.entities import Entities
from ecs_games.core.errors import GameError, unknown, with_article
from ecs_games.core.esper_context import NOTHING, Components
from ecs_games.core.event_queue import EventQueue
from ecs_games.core.events import Blocked, Cue, Touched
from ecs_games.core.hooks import HoldsCrowd
from ecs_games.core.pack import STANDARD, Pack
from ecs_games.core.pairs import Pairs, selector_test
from ecs_games.core.printing import name_for, print_census
from ecs_games.core.resources import Resources
from ecs_games.core.schedule.ordering import draws
from ecs_games.core.schedule.scheduler import Scheduler
from ecs_games.core.schedule.slot import Sleepers
from ecs_games.core.schedule.system import Renderer, Runnable, System, as_system
from ecs_games.core.spawning import components_of, with_required
from ecs_games.core.state.copying import Memo, duplicate, duplicate_all, new_memo, originals_in
from ecs_games.core.state.digest import fingerprint
from ecs_games.core.state.snapshot import Archive, Snapshot
from ecs_games.core.variables import Variables

__tracebackhide__ = True

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Without = type | tuple[type, ...]
Among = Iterable[int] | None
Status = Literal["playing", "won", "lost", "restarting"]
TICKS_PER_SECOND = 60
_USUAL_EDGES = Edges()
_RUNS_KEPT = 8


class World:
    """One level in progress: its entities, resources and events, and the systems that run over them.

    Worlds never see each other. In a system, and inside `with world:`, plain `esper.*` calls act on this one.
    """

    def __init__(
        self,
        width: int = 100,
        height: int = 100,
        *,
        systems: Iterable[Runnable] | Scheduler = (),
        kinds: Mapping[str, Kind] | None = None,
        component_types: Mapping[str, type] | None = None,
        seed: int = 0,
        rate: int = TICKS_PER_SECOND,
        pack: Pack = STANDARD,
        without_systems: Collection[str] = (),
    ) -> None:
        """Only the `systems` that are given run in its ticks. The pack's RENDER systems draw it.

        Given another world's `schedule` for `systems`, it has the same ones.
        """
        arguments.check_board(width, height)
        self.board = Board(width, height)
        self.kinds = dict(kinds or {})
        self.component_types = dict(pack.components if component_types is None else component_types)
        self.pack = pack
        """The Pack that holds everything this game can name, such as shapes, places and gauges."""
        self.rate = rate
        """Ticks in one unit of time: 60 to the second, or 1 where time is counted in turns."""
        self.tick = 0
        self.variables = Variables({"score": 0, "lives": 1, "level": 1}, self._go_to_level)
        self.random = Dice(seed % 2**64)
        self.controls = Controls()
        self._status: Status = "playing"

        sleepers = Sleepers()
        self.entities = Entities(self.board, self.kinds, self.component_types, sleepers, self._note_type)
        self.space = self.entities.space
        self.resources = Resources(self._note_resource)
        self.events = EventQueue(sleepers)
        self.cache = Cache(self)
        self.schedule = Scheduler(self, sleepers)
        if isinstance(systems, Scheduler):
            self.schedule.copy_systems(systems)
        else:
            self.schedule.set_systems(systems, without_systems)
        self._esper, self._tables = self.entities.esper, self.entities.tables
        self._queries = self.entities.queries.known

    # Making and changing entities

    def spawn(self, *components: object) -> int:
        """Make an entity from these components, plus any that they require."""
        chosen = with_required(self._checked({type(each): each for each in components}), NOTHING)
        [entity] = self.entities.new_ids()
        self.entities.create(entity, chosen)
        return entity

    def place(self, kind: str | Kind, x: int, y: int, *components: object) -> int:
        """Make an entity of a kind. Any components given are added, or replace the kind's own."""
        if isinstance(kind, str):
            if kind not in self.kinds:
                raise KeyError(unknown("kind", kind, self.kinds))
            kind = self.kinds[kind]
        if len(self.space.occupants.get((x, y), ())) >= limits.PILE:
            raise GameError(
                f"the spawning of {kind.name} runs away: {limits.PILE:,} entities are piled up at {x},{y}; "
                "limit it with `most` or a guard, or give them a lifetime"
            )
        extras = self._checked({type(each): each for each in components}) if components else NOTHING
        chosen = components_of(kind, (x, y), extras)
        [entity] = self.entities.new_ids()
        self.entities.create(entity, chosen)
        for formula in kind.formulas:
            formula(self, entity)
        return entity

    def despawn(self, entity: int) -> None:
        """Remove an entity at once, with all that is attached to it. One that is already gone is left alone."""
        arguments.check_entity(entity)
        self.entities.catch_up()
        if entity in self._tables:
            if self._esper.recording:
                just_removed(self)[entity] = self._tables[entity]
            self.entities.delete((entity,))
            self.entities.delete_attached_to((entity,))

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, replacing any of that type.

        Any components that it requires are added too.
        """
        given = self._checked({type(component): component})
        self.entities.catch_up()
        if entity not in self._tables:
            raise KeyError(f"cannot add {type(component).__name__}: there is no entity {entity}")
        present = self._tables[entity]
        self.entities.add(entity, given if type(component) in present else with_required(given, present))

    def remove(self, entity: int, component_type: type) -> None:
        """Take a component from an entity, if it has one."""
        self.entities.catch_up()
        if not isinstance(component_type, type):
            raise arguments.not_a_class("remove", component_type)
        if component_type in self._tables.get(entity, NOTHING):
            self.entities.remove(entity, component_type)

    def _checked(self, by_type: Components) -> Components:
        arguments.check_components(by_type)
        # Checking values takes time, so it is done only for a game's own code.
        if self._esper.recording:
            arguments.check_values(by_type)
            if Look in by_type:
                check_look(self, by_type[Look])
        return by_type

    # Reading one entity

    def exists(self, entity: int) -> bool:
        """Whether the entity has been made, and has not been removed."""
        return entity in self._tables and entity not in self._esper.doomed

    def has(self, entity: int, component_type: type | tuple[type, ...]) -> bool:
        """Whether the entity has a component of this type, or of any in a tuple."""
        if type(component_type) is type or isinstance(component_type, type):
            return component_type in self._tables.get(entity, NOTHING)
        if isinstance(component_type, tuple):
            return any(self.has(entity, each) for each in component_type)
        raise arguments.not_a_class("has", component_type)

    def find(self, entity: int, component_type: type[A]) -> A | None:
        """The entity's component of this type, or None."""
        try:
            return self._tables.get(entity, NOTHING).get(component_type)
        except TypeError:
            if isinstance(component_type, type):
                raise arguments.not_an_entity(entity) from None
            raise arguments.not_a_class("find", component_type) from None

    def get(self, entity: int, component_type: type[A]) -> A:
        """The entity's component of this type, which it must have."""
        try:
            return self._tables[entity][component_type]  # type: ignore[no-any-return]
        except (KeyError, TypeError):
            if not isinstance(component_type, type):
                raise arguments.not_a_class("get", component_type) from None
            arguments.check_entity(entity)
            if entity not in self._tables:
                raise KeyError(f"entity {entity} does not exist") from None
            what = with_article(name_for(self._tables[entity]))
            raise KeyError(f"entity {entity} has no {component_type.__name__}; it is {what}") from None

    def cell_of(self, entity: int) -> Cell | None:
        """The cell of its Position, if it has one."""
        position: Position | None = self._tables.get(entity, NOTHING).get(Position)
        return None if position is None else position.cell

    def matches(self, entity: int, selector: Selector) -> bool:
        """Whether the entity is of a kind or has a component. Give a name, or the component's class."""
        return entity in self.entities.named(selector)

    # Finding entities

    @overload
    def query(self, a: type[A], /, *, without: Without = (), among: Among = None) -> list[tuple[int, A]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], /, *, without: Without = (), among: Among = None
    ) -> list[tuple[int, A, B]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = (), among: Among = None
    ) -> list[tuple[int, A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = (), among: Among = None
    ) -> list[tuple[int, A, B, C, D]]: ...
    @overload
    def query(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        /,
        *,
        without: Without = (),
        among: Among = None,
    ) -> list[tuple[int, A, B, C, D, E]]: ...
    def query(self, *types: type, without: Without = (), among: Among = None) -> list[Any]:
        """A row of (entity, component, ...) for each entity that has all these and none of `without`.

        The oldest is first. The list is your own, so it is safe to sort it, and to spawn and despawn in a
        loop over it. Given `among`, only those entities are looked at.
        """
        if self._esper.recording:
            self.entities.catch_up()
        if among is not None:
            return self.entities.queries.rows_among(among, types, without)
        try:
            query = self._queries[(types, without) if without else types]
        except (KeyError, TypeError):
            query = self.entities.queries.add(types, without)
        rows = query.rows
        return (query.sort_rows() if rows is None else rows).copy()

    def every(self, selector: Selector) -> list[int]:
        """The entities of a kind or with a component, oldest first."""
        return sorted(self.entities.named(selector))

    def count(self, selector: Selector) -> int:
        """How many entities are of a kind or have a component.

        Members of a Crowd, such as Life's cells, count too.
        """
        found = len(self.entities.named(selector))
        for holders, crowd_of in () if found else HoldsCrowd.answers(self):
            crowds = [crowd_of(self, entity) for entity in holders]
            found += sum(crowd.size for crowd in crowds if crowd.kind == selector)
        return found

    def at(self, x: int, y: int, *wanted: Selector) -> tuple[int, ...]:
        """The entities in a cell, oldest first. Given classes or names, only the ones that match them all."""
        if self._esper.recording:
            self.entities.catch_up()
        found = self.space.occupants.get((x, y), ())
        if not found and type(x) is tuple:  # type: ignore[comparison-overlap]
            raise arguments.not_x_and_y()
        for each in wanted:
            fitting = self._esper.holders.get(each, ()) if isinstance(each, type) else self.entities.named(each)
            found = tuple([entity for entity in found if entity in fitting])
        return found

    def near(self, position: Position | Cell, reach: int, *wanted: Selector) -> list[int]:
        """The entities within `reach` steps up, down, left and right of a Position or a cell, oldest first."""
        x, y = position.cell if isinstance(position, Position) else position
        found: set[int] = set()
        for dy in range(-reach, reach + 1):
            for dx in range(abs(dy) - reach, reach - abs(dy) + 1):
                found.update(self.at(x + dx, y + dy, *wanted))
        return sorted(found)

    def solid_at(self, x: int, y: int) -> bool:
        """Whether the cell holds something solid, or lies off the board."""
        self.entities.catch_up()
        return (x, y) in self.space.solids or (x, y) not in self.board

    # Resources, events and status

    def resource(self, resource_type: type[A]) -> A:
        """The world's one value of this type. If there is none yet, it is made with its defaults."""
        try:
            return self.resources.by_type[resource_type]  # type: ignore[no-any-return]
        except KeyError:
            pass
        if required := [each.name for each in fields_of(resource_type) if each.is_required]:
            raise arguments.no_resource(resource_type, required[0])
        self.set_resource(made := resource_type())
        return made

    def set_resource(self, value: object) -> None:
        """Give the world a resource, in place of any that it has of that type."""
        if isinstance(value, type):
            raise arguments.missing_call(value, "a resource")
        self.resources.set(value)

    def _note_type(self, component_type: type) -> None:
        self.schedule.note_need(component_type)

    def _note_resource(self, resource_type: type) -> None:
        self.schedule.note_resource(resource_type)
        if resource_type is Edges:
            self.space.set_edges(self.resources.find(Edges) or _USUAL_EDGES)

    def emit(self, event: object) -> None:
        """Send any object to the systems that read `world.events` of its type."""
        if type(event) is Cue and event.kind == "sound" and event.name not in SOUNDS:
            arguments.check_sound(event.name, (self.resources.find(Gallery) or Gallery()).sounds)
        self.events.emit(event)

    def touches(self, who: Selector, other: Selector = "anything") -> list[tuple[int, int]]:
        """The pairs of entities that have just met, each in this order. Give classes, or the names of kinds.

        A tuple of them means any. A loop over the pairs skips those of which one has been removed or respawned
        meanwhile. An entity that walks into a solid bumps it, and does not touch it: see `bumps`.
        """
        is_who, is_other = selector_test(self.entities, who), selector_test(self.entities, other)
        pairs = Pairs(self.entities, self.events)
        for touch in self.events(Touched):
            if is_who(touch.first) and is_other(touch.second):
                pairs.append((touch.first, touch.second))
            elif is_who(touch.second) and is_other(touch.first):
                pairs.append((touch.second, touch.first))
        return pairs

    @overload
    def bumps(  # type: ignore[overload-overlap]
        self, who: Selector, other: Literal["edge", "anything"] = ...
    ) -> list[tuple[int, int | None]]: ...
    @overload
    def bumps(self, who: Selector, other: Selector) -> list[tuple[int, int]]: ...
    def bumps(self, who: Selector, other: Selector = "anything") -> list[Any]:
        """Like `touches`, but each pair is a mover and what blocked it. The board's `"edge"` is None."""
        is_who, is_other = selector_test(self.entities, who), selector_test(self.entities, other)
        pairs = Pairs(self.entities, self.events)
        pairs += [
            (bump.entity, bump.by) for bump in self.events(Blocked) if is_who(bump.entity) and is_other(bump.by)
        ]
        return pairs

    def _go_to_level(self, number: int) -> None:
        if course := self.resources.find(Course):
            course.asked_for = max(number, 1)
            self._status = "won" if course.last and number > course.last else "restarting"

    @property
    def status(self) -> Status:
        """Set it to `"won"` or `"lost"` to end the level."""
        return self._status

    @status.setter
    def status(self, status: Status) -> None:
        if status not in get_args(Status):
            raise ValueError(unknown("status", str(status), get_args(Status)))
        self._status = status

    # Time

    @property
    def frozen(self) -> bool:
        """Whether a `freeze` is on, in which only the systems that are `while_frozen` run."""
        return self.schedule.frozen

    def ticks(self, seconds: float) -> int:
        """Convert a time in seconds to ticks. Where the clock counts turns, the time is in turns."""
        return round(seconds * self.rate)

    def step(self, *commands: str) -> None:
        """Run one tick.

        A command taps an action (`"left"`), holds one (`"+left"`), releases one (`"-left"`) or clicks a
        cell (`"@3,4"`).
        """
        arguments.check_commands(commands)
        self.schedule.step(commands)

    def run(self, *systems: Runnable, ticks: int = 1, press: str = "", events: Iterable[object] = ()) -> Any:
        """Run only these systems, in this order. The first tick gets `press` as commands, and `events`.

        Any RENDER systems among them then draw one frame, and its Scene is returned. Afterwards,
        `world.events.of_run(Type)` gives the events of all the ticks.
        """
        arguments.check_run(ticks, press, events)
        chosen = [as_system(each) for each in systems]
        drawing = [each for each in chosen if draws(each, self.pack.all(System))]
        playing = [each for each in chosen if each not in drawing]
        arguments.check_actions(press.split(), self.schedule.actions, all(each.built_in for each in playing))
        run, latest = Run(self, playing), self.cache.get(runs_of)
        latest[:] = [*latest[-_RUNS_KEPT:], run]
        self.events.run_log = []
        with run.watching():
            for tick in range(ticks if playing or not drawing else 0):
                self.schedule.step_only(playing, () if tick else tuple(press.split()), () if tick else events)
                self.events.run_log += self.events.log
        return self.pack.all(Renderer)[-1](self, drawing) if drawing else None

    def __repr__(self) -> str:
        size = f"{self.board.width} by {self.board.height}"
        return f"<World {size}, {self._status} at tick {self.tick}: {print_census(self._tables)}>"

    def __enter__(self) -> Self:
        self._esper.start_recording()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.entities.catch_up()
            self.schedule.note_game_code()
            arguments.check_no_stray_variable(self)
        finally:
            self._esper.stop_recording()

    # The state as a whole

    def snapshot(self) -> Snapshot:
        """A copy of the state, to `restore` later."""
        self.entities.catch_up()
        archive, memo = self.cache.get(archive_of), new_memo()
        return Snapshot(
            tick=self.tick,
            frozen_until=self.schedule.frozen_until,
            status=self._status,
            dice=self.random.state,
            variables=self.variables.copy(),
            controls=duplicate(self.controls, memo),
            resources=duplicate_all(self.resources.by_type, memo),
            entities=archive.save(memo),
            events=self.events.save(),
            schedule=self.schedule.save(),
            origin=archive.token,
            originals=originals_in(memo),
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot of this world or of a clone. Fetch components again afterwards."""
        self.entities.catch_up()
        archive = self.cache.get(archive_of)
        memo = new_memo(snapshot.originals if snapshot.origin is archive.token else None)
        self.tick, self.schedule.frozen_until = snapshot.tick, snapshot.frozen_until
        self._status, self.random.state = snapshot.status, snapshot.dice
        self.variables.restore(snapshot.variables)
        self.controls = duplicate(snapshot.controls)
        self.resources.restore(duplicate_all(snapshot.resources, memo))
        self.space.set_edges(self.resources.find(Edges) or _USUAL_EDGES)
        archive.restore(snapshot.entities, memo)
        self.events.restore(snapshot.events)
        self.schedule.restore(snapshot.schedule)
        self.cache.after_restore()

    def clone(self) -> "World":
        """A separate world in the same state."""
        twin = World(self.board.width, self.board.height, systems=self.schedule, **self._settings())
        twin.restore(self.snapshot())
        twin._esper.adopt_handlers(self._esper.handlers)
        return twin

    def digest(self) -> str:
        """A short hash of the entities, resources, variables, clock and random numbers, but not the looks."""
        clock = (self.tick, self.schedule.frozen_until, self._status)
        header = (clock, self.random.state, self.variables, self.controls.held)
        entities = ((entity, self._tables[entity].values()) for entity in self.entities())
        return fingerprint(header, ((0, self.resources), *entities))

    def _settings(self) -> dict[str, Any]:
        return {
            "kinds": self.kinds,
            "component_types": self.component_types,
            "pack": self.pack,
            "rate": self.rate,
        }

    def __deepcopy__(self, memo: Memo) -> "World":
        if EXACTLY in memo:
            raise TypeError("it holds a world")
        return self.clone()

    def __reduce__(self) -> tuple[Callable[..., "World"], tuple[Any, ...]]:
        systems = {"systems": self.schedule.permanent[:], "without_systems": self.schedule.switched_off}
        return _unpickle, (self.board, self._settings() | systems, self.schedule.actions, self.snapshot())


def archive_of(world: World) -> Archive:
    """Ask for it through `world.cache`."""
    return Archive(world.entities)


def just_removed(world: World) -> dict[int, Components]:
    """What a game's own code has despawned in this tick, so that an effect can still be placed where it was."""
    by_tick = world.cache.until_restore(_removed_by_tick)
    if world.tick not in by_tick:
        by_tick.clear()
    return by_tick.setdefault(world.tick, {})


def _removed_by_tick(_: World) -> dict[int, dict[int, Components]]:
    return {}


def check_look(world: World, look: Look) -> None:
    """A world that a test has put together has no game, and so no list of shapes."""
    if world.schedule.actions:
        drawings = (world.resources.find(Gallery) or Gallery()).drawings
        arguments.check_look(look, drawings.keys() | world.pack.named("shape").keys())


def _unpickle(board: Board, settings: dict[str, Any], actions: Collection[str], snapshot: Snapshot) -> World:
    world = World(board.width, board.height, **settings)
    world.schedule.actions = actions
    world.restore(snapshot)
    return world
