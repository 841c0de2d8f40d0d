"""One game from its first level to its end. Live play, bots, scripts and replays all go through `step`."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from ecs_games.components import Cell, Controls, Player
from ecs_games.components.travel import Course
from ecs_games.core.collector import gc_paused
from ecs_games.core.schedule.system import System
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.core.world import Status, World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.keys import check_command
from ecs_games.loading.levels.building import seed_of_level, start
from ecs_games.loading.levels.links import level_numbers, links_by_level
from ecs_games.loading.levels.reader import DEFAULT_ROOM
from ecs_games.loading.loader import load_game
from ecs_games.play import decisions
from ecs_games.play.controls_read import ControlsRead
from ecs_games.play.decisions import Action
from ecs_games.play.journey import Arrival, Journey
from ecs_games.play.search.moves import moves_in
from ecs_games.play.search.position_key import key_of
from ecs_games.play.travel import (
    carry_over,
    leave_level,
    place_players,
    record_entrance,
    remove_players,
    restore_level,
)
from ecs_games.rules.effects.travel import Atlas, Departure
from ecs_games.scene.colors import checked_rgb
from ecs_games.scene.hud.stopwatch import Stopwatch
from ecs_games.systems.ai.bots import Bot

State = Literal["preview", "playing", "paused", "over"]
_TICKS_PER_DIGEST, _TURNS_PER_DIGEST = 120, 20


@dataclass(frozen=True, slots=True)
class StateChanged:
    """The playthrough has become `preview`, `playing`, `paused` or `over`."""

    state: State


@dataclass(frozen=True, slots=True)
class LevelEnded:
    won: bool


@dataclass(frozen=True, slots=True)
class Moment:
    """A snapshot of a playthrough: the world's own, with the level's number and the journey so far."""

    number: int
    input_count: int
    snapshot: Snapshot
    journey: Journey

    @property
    def tick(self) -> int:
        return self.snapshot.tick


def level_at(levels: Sequence[Level], number: int) -> Level:
    """Levels are numbered from 1, and the numbers go on rising in a game that loops."""
    return levels[(number - 1) % len(levels)]


def tuning_stage(game: Game, number: int) -> int:
    """The number that a level is tuned for and shown with. Where each level is a mode, each is level 1."""
    return 1 if game.settings.after_win == "stop" else number


class Playthrough:
    """One game in play, from its first level to its end, with no window. `world` is the current level."""

    def __init__(
        self,
        game: Game | str | Path,
        levels: Sequence[Level] | None = None,
        *,
        seed: int = 0,
        first: int = 1,
        room: tuple[int, int] = DEFAULT_ROOM,
        alone: bool = False,
        trace: Any = None,
    ) -> None:
        """`levels` replace the game's own, and play begins with level number `first`.

        `room` is the size of a level that fills the screen. Levels that link to others are played among the
        rest of the game's, unless `alone` is set. A `trace` is told why each rule did or did not fire.
        """
        if first < 1:
            raise ValueError(f"levels are numbered from 1, so there is no level {first}")
        self.game, self.trace = load_game(game), trace
        self.levels = list(levels or self.game.levels)
        # `vars` asks whether these are the game's own levels, without reading those if nothing has yet.
        if levels and not alone and levels is not vars(self.game).get("levels"):
            whole = self.game.with_the_rest(levels)
            if len(whole) > len(levels):
                self.levels, first = whole, whole.index(level_at(levels, first)) + 1
        self.seed, self.first, self.number, self.room = seed, first, first, room
        self.journey, self._atlas = Journey(), self._make_atlas()
        self.world = self._build_world(started=not self._atlas.is_one_world)
        """The World of the current level."""
        if self._atlas.is_one_world:
            self._start()
        self._opening: tuple[World, Snapshot] | None = None
        """The first level and a snapshot of it, which `restart` goes back to."""
        self._is_opening_started = False
        """That snapshot was taken after the START phase, which used no random numbers."""
        actions = (action for level in self.levels for action in self.game.blueprint(level).bindings)
        self._commands = {sign + action for action in set(actions) for sign in ("", "+", "-")}
        self.state: State = "preview"
        """`preview` before play begins, and then `playing`, `paused` or `over`."""
        self.listeners: list[Callable[[object], None]] = []
        """Functions that are called with every event, including StateChanged."""
        self.inputs: list[tuple[int, tuple[str, ...]]] = []
        """The commands so far, with their ticks."""
        self.digests: dict[int, str] | None = None
        """Set this to a dict to record the world's digest in it, every 120 ticks or 20 turns."""
        self.controls_read = ControlsRead()
        self.marks: dict[Cell, str] = {}
        """The cells that an agent has marked, with their colours. Clones share it."""

    @property
    def level(self) -> Level:
        return level_at(self.levels, self.number)

    @property
    def title(self) -> str:
        return " · ".join(dict.fromkeys(filter(None, (self.game.title, self.level.title))))

    @property
    def actions(self) -> list[str]:
        """The names of the actions that this level has keys for."""
        return list(self.game.blueprint(self.level).bindings)

    @property
    def between_levels(self) -> bool:
        """Whether this level has ended and the next tick will begin another."""
        if self.world.status != "won":
            return self.world.status == "restarting"
        after_win = self.game.settings.after_win
        return after_win == "loop" or (after_win == "next" and self._next_number <= len(self.levels))

    @property
    def is_one_world(self) -> bool:
        """Whether the players keep their components from level to level."""
        return self._atlas.is_one_world or self.journey.entry is not None

    @property
    def is_travelling(self) -> bool:
        """Whether `go` has ended this level, so that the next tick will take the players to another."""
        return (
            self.world.status == "restarting"
            and (self.world.resources.find(Departure) or Departure()).number > 0
        )

    @property
    def status(self) -> Status:
        """`playing`, `won` or `lost`, for the whole game. It is still `playing` between levels."""
        return "playing" if self.between_levels else self.world.status

    @property
    def score(self) -> int:
        """The variable `score`."""
        return self.world.variables["score"]

    def set_state(self, state: State) -> None:
        """Change `state`, and tell the listeners."""
        if state != self.state:
            self.state = state
            self._announce(StateChanged(state))

    def step(self, *commands: str) -> None:
        """Play one tick, even if paused, unless the game is over. See `World.step` for the commands."""
        if self._begin_tick(commands):
            world = self.world
            if self.controls_read.is_watched:
                self.controls_read.step(world, commands)
            else:
                world.schedule.step(commands)
            if self.listeners or self.digests is not None or world.status != "playing":
                self._end_tick()

    def step_by_system(self, *commands: str) -> Iterator[System]:
        """Play one tick as `step` does, and yield each system after it has run."""
        if self._begin_tick(commands):
            yield from self.world.schedule.step_by_system(*commands)
            self._end_tick()

    def _begin_tick(self, commands: tuple[str, ...]) -> bool:
        """False if the game is over."""
        for command in commands:
            if command not in self._commands:
                check_command(str(command), self.actions)
        if self.world.status != "playing":
            if not self.between_levels:
                return False
            self.next_level()
        if self.state != "playing":
            self.set_state("playing")
        if commands:
            self.inputs.append((self.world.tick, commands))
        return True

    def _end_tick(self) -> None:
        world = self.world
        if self.digests is not None:
            gap = _TICKS_PER_DIGEST if world.rate > 1 else _TURNS_PER_DIGEST
            if world.tick % gap == 0:
                self.digests[world.tick] = world.digest()
        if self.listeners:
            for event in world.events.log:
                self._announce(event)
        if world.status in ("won", "lost"):
            self._announce(LevelEnded(world.status == "won"))
            if not self.between_levels:
                self.set_state("over")

    def next_level(self) -> None:
        """Begin the level that follows the one that has ended. `step` does this by itself."""
        before, number = self.world, self._next_number
        is_retry = before.status == "restarting" and number == self.number
        if self.is_travelling or (self._atlas.is_one_world and not is_retry):
            self._travel()
            return
        if is_retry and self.journey.entry:
            self._enter_again(self.journey.entry)
            return
        arrival = Arrival(before.tick, dict(before.variables), before.controls.held)
        if is_retry:
            self.world = self._build_world(before.tick, before.variables, started=False)
            # The random numbers go on, so that each try goes differently.
            self.world.random = before.random
            self._start_with(arrival)
        else:
            self.number = number
            self.begin_level(arrival)

    def begin_level(self, arrival: Arrival) -> None:
        """Build and start the current level, with what is carried into it."""
        self.journey = Journey(arrival=arrival)
        self.world = self._build_world(arrival.tick, arrival.variables, started=False)
        if self.game.settings.remember:
            self.world.variables.update({name: n for name, n in arrival.variables.items() if name != "level"})
        self._start_with(arrival)

    def _start_with(self, arrival: Arrival) -> None:
        self._start()
        self.world.controls.held = arrival.held
        self.set_state("preview")

    def at_level_start(self) -> "Playthrough":
        """A clone that has gone back to the start of this level. Its commands still make a valid replay."""
        twin, arrival = self.clone(), self.journey.arrival
        twin.inputs = [(tick, commands) for tick, commands in self.inputs if tick < arrival.tick]
        if self.digests is not None:
            twin.digests = {tick: digest for tick, digest in self.digests.items() if tick <= arrival.tick}
        if self.journey.entry:
            twin.world.restore(self.journey.entry)
            twin._set_course(twin.world)
            twin.set_state("preview")
        else:
            twin.begin_level(arrival)
        return twin

    def _travel(self) -> None:
        """Go to another level of the same world, which may be remembered, and take the players there."""
        before, origin, by_go = self.world, self.number, self.is_travelling
        trip = before.resource(Departure) if by_go else Departure(self._next_number)
        self.number = trip.number
        self.world = world = self._build_world(before.tick, before.variables, started=False)
        travellers, emptied = leave_level(before, world)
        remembered = {**self.journey.remembered, origin: emptied} if self._atlas.remembers else {}
        if as_left := remembered.pop(trip.number, None):
            restore_level(world, as_left, before.tick)
            self._set_course(world)
        if self._atlas.remembers:
            world.variables.update({name: n for name, n in before.variables.items() if name != "level"})
            world.variables.renumber_level(self._level_number)
        if not as_left:
            self._run_start_phase()
            record_entrance(world)
        with_players = by_go or self.game.settings.keep_player or not world.entities.having(Player)
        if with_players:
            carry_over(before, world, place_players(world, travellers, trip, origin), is_new=not as_left)
        world.controls = Controls(held=before.controls.held, repeat=before.controls.repeat)
        arrival = Arrival(before.tick, dict(before.variables), before.controls.held, with_players)
        self.journey = Journey(remembered, world.snapshot(), arrival)
        if not by_go:
            self.set_state("preview")

    def _enter_again(self, entry: Snapshot) -> None:
        """Restart the level as it was entered. Pickups return, so only variables that outlast a level stay."""
        before = self.world
        self.world = world = self._build_world(started=False)
        restore_level(world, entry, before.tick)
        self._set_course(world)
        kept = ("score", "lives", *self.game.blueprint(self.level).settings.keep)
        world.variables.update({name: n for name, n in before.variables.items() if name in kept})
        world.random, world.controls.held = before.random, before.controls.held
        self.set_state("preview")

    def _make_atlas(self) -> Atlas:
        settings, levels = self.game.settings, self.levels
        is_one_world = bool(settings.remember or settings.keep_player or links_by_level(levels))
        loops = settings.after_win == "loop"
        return Atlas(level_numbers(levels), len(levels), loops, settings.remember, is_one_world=is_one_world)

    def restart(self, seed: int) -> None:
        """Start the game again with this seed. This is quicker than making a new Playthrough."""
        self.seed, self.number, self.inputs = seed, self.first, []
        self.digests = None if self.digests is None else {}
        self.journey = Journey()
        if self._opening is None:
            world = self._build_world(started=False)
            has_formulas = any(kind.formulas for kind in world.kinds.values())
            if self._atlas.is_one_world or self.level.generator or has_formulas:
                # Building it may use random numbers, so it must be built again for each seed.
                self.world = world
                self._start()
                self.set_state("preview")
                return
            self._opening = world, world.snapshot()
        self.world, snapshot = self._opening
        self.world.restore(snapshot)
        self.world.random.state = dice = seed_of_level(seed, self._level_number)
        if not self._is_opening_started:
            self._start()
            # A start that used no random numbers is the same for every seed, and need not be run again.
            if self.world.random.state == dice:
                self._opening, self._is_opening_started = (self.world, self.world.snapshot()), True
        self.set_state("preview")

    def bot_commands(self) -> list[str]:
        """What the game's bot would press now."""
        if self.between_levels:
            self.next_level()
        world, commands = self.world, list[str]()
        # Of two bots for one component, the game's own plays.
        for bot in {bot.component: bot for bot in world.pack.all(Bot)}.values():
            if world.entities.having(bot.component):
                commands += bot.commands(world, self._commands)
        return commands

    @property
    def has_bot(self) -> bool:
        kinds = self.game.blueprint(self.level).kinds.values()
        return any(kind.find(bot.component) for kind in kinds for bot in self.world.pack.all(Bot))

    def legal_actions(self, entity: int | None = None) -> list[str]:
        """The actions that the player can choose from, where `""` means doing nothing.

        Given an entity with an `ai`, the directions that it can take. In a turn-based game, only actions that
        change the position or a variable are listed. If two lead to the same state, only the first is listed,
        unless they use random numbers.
        """
        if entity is not None:
            return decisions.legal_ways(self.world, entity)
        if self.world.status != "playing":
            return []
        by_turns = self.game.settings.clock == "turn"
        return self._distinct_actions() if by_turns else decisions.actions_in_real_time(self)

    def _distinct_actions(self) -> list[str]:
        if self.world.schedule.frozen:
            return [""]
        dice, actions = self.world.random.state, {self._outcome(None): ""}
        for action in moves_in(self):
            with self.trying(action):
                # Two moves that use random numbers might have differed, unless they are the same swap.
                gamble = frozenset(action[1:].split(">") if ">" in action else [action])
                actions.setdefault(self._outcome(gamble if self.world.random.state != dice else None), action)
        return list(actions.values())[1:]

    def _outcome(self, gamble: object) -> object:
        return self.position_key(), ascii(self.world.variables), gamble

    def after(self, action: Action, others: Mapping[int, Action] | None = None) -> "Playthrough":
        """A clone that has taken the action, and played on to the next decision or the end of the level.

        Each of the `others` takes one of its own `legal_actions`, and the rest choose for themselves.
        """
        future = self.clone()
        future._play_action(action, others)
        return future

    @contextmanager
    def trying(self, action: Action, others: Mapping[int, Action] | None = None) -> Iterator["Playthrough"]:
        """Like `after`, but it changes this playthrough, and restores it at the end of the `with`.

        Such blocks can nest. Listeners are not called inside one.
        """
        moment, world, log = self.snapshot(), self.world, self.world.events.log[:]
        outside = self.state, self.listeners, self.digests, self.trace, world.events.trace
        self.listeners, self.digests, self.trace, world.events.trace = [], None, None, None
        try:
            self._play_action(action, others)
            yield self
        finally:
            # The trial may have gone on to another level.
            self.world, self.number = world, moment.number
            self.restore(moment)
            world.events.log = log
            self.state, self.listeners, self.digests, self.trace, world.events.trace = outside

    def _play_action(self, action: Action, others: Mapping[int, Action] | None) -> None:
        if self.between_levels:
            self.next_level()
        decisions.send(self.world, others or {})
        for commands in decisions.ticks_of(self, action):
            self.step(*commands)

    def position_key(self) -> int:
        """A number that identifies the game's state, for a search to skip states that it has seen.

        Two states have the same key only if play can go on from them in the same ways. It leaves out the tick
        and any counter that no rule reads, unless the game has Python.
        """
        return key_of(self)

    def mark(self, cells: Cell | Iterable[Cell], color: str = "yellow") -> None:
        """In an agent: tint one cell or several in the window, until the next decision."""
        checked_rgb(color)
        listed = list(cells) if isinstance(cells, Iterable) else [cells]
        for cell in [tuple(listed)] if listed and isinstance(listed[0], int) else listed:
            if not (isinstance(cell, tuple | list) and [type(each) for each in cell] == [int, int]):
                raise TypeError(f"{cell!r:.60} is not a cell; mark takes cells, as in mark([(3, 4), (3, 5)])")
            if (cell[0], cell[1]) in self.world.board:
                self.marks[cell[0], cell[1]] = color

    def snapshot(self) -> Moment:
        """A copy of the state, to `restore` later."""
        return Moment(self.number, len(self.inputs), self.world.snapshot(), self.journey)

    def restore(self, moment: Moment) -> None:
        """Go back to a snapshot, and forget the commands that came after it."""
        if moment.number != self.number:
            self.number = moment.number
            self.world = self._build_world()
        self.world.restore(moment.snapshot)
        self.journey = moment.journey
        del self.inputs[moment.input_count :]
        if self.digests:
            self.digests = {tick: digest for tick, digest in self.digests.items() if tick <= moment.tick}
        if self.state == "over" and self.status == "playing":
            self.set_state("playing")

    def restore_saved(self, number: int, snapshot: Snapshot, journey: Journey) -> None:
        """Go to a level as a saved game holds it. The game may have gained levels since it was saved."""
        self.restore(Moment(number, 0, snapshot, journey))
        if self.world.status == "playing":
            self._set_course(self.world)

    def clone(self) -> "Playthrough":
        """A separate playthrough in the same state, with no listeners."""
        twin = copy.copy(self)
        twin.world, twin.listeners, twin.inputs = self.world.clone(), [], self.inputs.copy()
        twin.digests, twin.trace, twin._opening, twin._is_opening_started = None, None, None, False
        self._set_stopwatch_rate(twin.world)
        return twin

    @property
    def _next_number(self) -> int:
        course = self.world.resources.find(Course) or Course()
        return course.asked_for or self.number + (self.world.status == "won")

    @property
    def _level_number(self) -> int:
        return tuning_stage(self.game, self.number)

    def _build_world(
        self, tick: int = 0, carried: Mapping[str, int] | None = None, started: bool = True
    ) -> World:
        level = self.level
        if self.game.blueprint(level).settings.size == "screen":
            width, height = max([self.room[0], *map(len, level.rows)]), max(self.room[1], len(level.rows))
            level = replace(level, width=width, height=height)
        number = self._level_number
        world = self.game.world(level, number=number, seed=self.seed, tick=tick, carried=carried, started=False)
        self._set_course(world)
        self._set_stopwatch_rate(world)
        world.events.trace = self.trace
        if started:
            with gc_paused():
                start(world, level, self.game.blueprint(level, number))
        return world

    def _set_course(self, world: World) -> None:
        """Tell a world which level it is, and how many there are."""
        if len(self.levels) > 1 and self.game.settings.after_win != "stop":
            world.set_resource(Course(len(self.levels) if self.game.settings.after_win == "next" else None))
        world.set_resource(replace(self._atlas, here=self.number))

    def _set_stopwatch_rate(self, world: World) -> None:
        if not isinstance(clock := self.game.settings.clock, str):
            world.cache.get(Stopwatch).ticks_per_second = clock

    def _run_start_phase(self) -> None:
        start(self.world, self.level, self.game.blueprint(self.level, self._level_number))

    def _start(self) -> None:
        """Start a level that no players travel into."""
        self._run_start_phase()
        if not self._atlas.is_one_world:
            return
        record_entrance(self.world)
        # Play may begin in a level that has no player of its own, as when it is tried from the editor.
        if not self.world.entities.having(Player) and self.level is not self.levels[0]:
            home = self.game.world(self.levels[0], seed=self.seed)
            place_players(self.world, remove_players(home, self.world), Departure(), origin=1)

    def _announce(self, event: object) -> None:
        for listener in self.listeners:
            listener(event)
