"""When a live game ticks: by the clock, by a move, or by a bot. It also ends levels, and goes back in time."""

import math
from collections.abc import Callable
from functools import partial

from ecs_games.components import COMPASS
from ecs_games.core.events import Blocked, Cancelled
from ecs_games.play.history import MOMENTS_PER_SECOND
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.opponent import is_opponents_turn
from ecs_games.scene.hud.dialogue import speech_of
from ecs_games.scene.hud.stopwatch import Stopwatch
from ecs_games.shell.console import Console
from ecs_games.shell.controller import Controller
from ecs_games.shell.crash import describe_crash
from ecs_games.shell.input_buffer import REWIND_KEYS
from ecs_games.shell.session import Session
from ecs_games.shell.stage import Stage

_READY_SECONDS, _ENDING_SECONDS, _SECONDS_PER_TURN = 2.0, 1.2, 0.25
_REWIND_SPEED, _REWIND_SECONDS = 2, 3
_COUNT_FROM, _SECONDS_PER_COUNT = 3, 0.5


class GameLoop:
    def __init__(
        self, console: Console, session: Session, on_jump: Callable[[], None], on_over: Callable[[], None]
    ) -> None:
        """`on_jump` is called when play has gone back, or on to another level."""
        self._console, self._session, self._on_jump, self._on_over = console, session, on_jump, on_over
        self.stage = Stage(console, self, session.play)
        self.controller = Controller(console, session.options.bot)
        self._waited = 0.0
        """Seconds since the last turn, or since the level began or ended."""
        self._only_reads = False
        """This tick puts away the words of `tell`."""
        self._given: tuple[str, ...] = ()
        self._countdown = 0.0
        """Seconds until a paused game goes on."""

    @property
    def waits_for_click(self) -> bool:
        """A game that is played only by pointing has no countdown: its first click starts it."""
        return not self.controller.bot and inputs_of(self.stage.play).only_pointer

    @property
    def is_hurried(self) -> bool:
        """Whether things happen to a player who does nothing."""
        stage = self.stage
        return stage.play.world.rate > 1 and not (stage.held_still or self.waits_for_click)

    @property
    def count(self) -> int:
        """The number that a countdown has reached, or 0 if there is none."""
        return math.ceil(self._countdown / _SECONDS_PER_COUNT) if self.stage.play.state == "paused" else 0

    def pause(self) -> None:
        """Thumbs need a moment to find their places again, so on a touch screen it goes on after a count."""
        stage = self.stage
        if stage.play.state == "playing":
            stage.play.set_state("paused")
        self._countdown = (
            _COUNT_FROM * _SECONDS_PER_COUNT if self._console.by_touch and self.is_hurried else 0.0
        )

    def show(self, play: Playthrough) -> None:
        self.stage.show(play)
        self.controller.keys.forget_taps()
        self._waited = 0.0

    # Time

    def advance(self, seconds: float) -> None:
        stage, play = self.stage, self.stage.play
        self._waited += 0 if stage.animator.busy or stage.is_reading else seconds
        if play.state == "paused":
            self._countdown = max(self._countdown - seconds, 0.0)
            if self._countdown and play.world.status == "playing":
                return
            play.set_state("playing")
        if not stage.crash:
            self._count_time(seconds)
            self._play_on(seconds)

    def _count_time(self, seconds: float) -> None:
        play = self.stage.play
        if play.state == play.world.status == "playing" and not self.stage.is_reading:
            play.world.cache.get(Stopwatch).real_seconds += seconds
        if self.stage.inspector and self._session.run.ranking.is_by_time and inputs_of(play).only_pointer:
            # It stops the clock, and shows what is hidden.
            self._session.disqualify("After the inspector")

    def _play_on(self, seconds: float) -> None:
        stage, play = self.stage, self.stage.play
        if not stage.by_turns and any(map(self._console.is_held, REWIND_KEYS)):
            self.go_back(stage.clock.ticks(seconds, MOMENTS_PER_SECOND * _REWIND_SPEED))
        elif play.world.status != "playing":
            is_through_door = play.is_travelling and not stage.animator.busy
            if is_through_door or (self._waited >= _ENDING_SECONDS and not stage.inspector):
                self._move_on()
        elif stage.by_turns and not stage.held_still and self.controller.moves_unasked(play):
            stage.attempt(partial(self._take_turn_unasked, seconds))
        elif play.state == "preview":
            is_under_way = play.world.tick or self.controller.bot
            is_due = is_under_way and self._waited >= _READY_SECONDS and not self.waits_for_click
            if is_due or self.controller.follower.targets:
                play.set_state("playing")
        elif not stage.held_still:
            for _ in range(stage.clock.ticks(seconds, stage.ticks_per_second)):
                stage.tick()

    def _take_turn_unasked(self, seconds: float) -> None:
        """A bot and the computer move when the last turn has been seen, and the computer thinks meanwhile."""
        if self.controller.think(self.stage.play, seconds) and self._waited >= _SECONDS_PER_TURN:
            self.stage.tick()

    def _move_on(self) -> None:
        self._waited, play = 0.0, self.stage.play
        # Nobody is there to press Next for a bot, and a terminal has no room for a result beside every board.
        shows_result = play.world.status == "won" and not (self.controller.bot or self._console.in_terminal)
        self.next_level() if play.between_levels and not shows_result else self._on_over()

    def next_level(self) -> None:
        self._waited = 0.0
        self.stage.attempt(self._session.next_level)
        self.stage.visuals.easing.forget()
        self._on_jump()

    # What the player does

    def act(self, command: str, key: str | None = None) -> None:
        stage, play = self.stage, self.stage.play
        if is_opponents_turn(play):
            return
        if play.is_travelling and not stage.crash:
            self._move_on()
        if self.count:
            self.controller.keys.forget_taps()
        self.controller.press(play, command, None if stage.by_turns else key)
        # Of what is tapped during a countdown, only the last direction counts.
        if play.world.status != "playing" or (self.count and command not in COMPASS):
            self.controller.keys.forget_taps()
        elif stage.by_turns and not stage.held_still:
            stage.tick()
        elif play.state == "preview":
            play.set_state("playing")

    def tick_with(self, *commands: str) -> None:
        """Play one tick at once, whatever the clock says. It can be undone by itself."""
        if self._session.run.history:
            self._session.run.history.mark()
        self._given = commands
        self.stage.tick()

    def turn_page(self, key: str | None = None) -> None:
        stage = self.stage
        # A key that is still down would walk straight back into the sign.
        self.controller.let_go()
        stage.reading.turn_page()
        if not stage.is_reading:
            stage.reading.closed_by, self._waited = key, 0.0
            if stage.play.world.status == "playing" and stage.by_turns:
                stage.tick()

    def rewind(self) -> None:
        """A menu's button cannot be held as a key can, so it goes back a few seconds at once."""
        self.go_back(_REWIND_SECONDS * MOMENTS_PER_SECOND)
        self.pause()

    def go_back(self, moments: int) -> None:
        stage, session = self.stage, self._session
        stage.finish_tick()
        for _ in range(moments):
            if session.go_back():
                stage.crash = []
                stage.cue_maker.catch_up()
            if session.play is not stage.play:
                self.show(session.play)
        self._on_jump()

    # What the stage asks for

    def next_commands(self) -> tuple[str, ...] | None:
        play, given, self._given = self.stage.play, self._given, ()
        if given or play.world.status != "playing":
            return given or None
        self._only_reads = speech_of(play.world) is not None
        self._session.before_tick(self.stage.ticks_per_second)
        return self.controller.commands(play)

    def after_tick(self) -> None:
        world, by_turns = self.stage.play.world, self.stage.by_turns
        self._session.after_tick(can_be_undone=not by_turns or self._was_a_turn())
        if by_turns or world.status != "playing":
            self._waited = 0.0

    def _was_a_turn(self) -> bool:
        """An undo passes over a bump, a cancelled move, the end of a speech and the computer's reply."""
        world = self.stage.play.world
        only_bumped = world.events.log and all(isinstance(event, Blocked) for event in world.events.log)
        return not (only_bumped or self._only_reads or self.controller.is_reply or world.events(Cancelled))

    def describe(self, error: Exception) -> list[str]:
        return describe_crash(error, self.stage.play, self._session.options.record)
