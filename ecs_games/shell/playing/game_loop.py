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
from ecs_games.shell.crash import describe_crash
from ecs_games.shell.input.keymap import REWIND_KEYS
from ecs_games.shell.playing.controller import Controller
from ecs_games.shell.playing.presenter import Presenter
from ecs_games.shell.playing.session import Session

_READY_SECONDS, _ENDING_SECONDS, _SECONDS_PER_TURN = 2.0, 1.2, 0.25
_REWIND_SPEED, _REWIND_SECONDS = 2, 3
_COUNT_FROM, _SECONDS_PER_COUNT = 3, 0.5


class GameLoop:
    def __init__(
        self, console: Console, session: Session, on_jump: Callable[[], None], on_over: Callable[[], None]
    ) -> None:
        """`on_jump` is called when play has gone back, or on to another level."""
        self._console, self._session, self._on_jump, self._on_over = console, session, on_jump, on_over
        self.presenter = Presenter(console, self, session.play)
        self.controller = Controller(console, session.options.bot)
        self._waited = 0.0
        """Seconds since the last turn, or since the level began or ended."""
        self._only_reads = False
        """This tick only closes a dialogue box."""
        self._given: tuple[str, ...] = ()
        """The commands of `tick_with`, in place of the controller's."""
        self._countdown = 0.0
        """Seconds until a paused game goes on."""

    @property
    def waits_for_click(self) -> bool:
        """A game that is played only by pointing has no countdown: its first click starts it."""
        return not self.controller.bot and inputs_of(self.presenter.play).only_pointer

    @property
    def runs_by_itself(self) -> bool:
        """Whether the game moves on while the player does nothing."""
        presenter = self.presenter
        return presenter.play.world.rate > 1 and not (presenter.is_stopped or self.waits_for_click)

    @property
    def count(self) -> int:
        """The number that a countdown has reached, or 0 if there is none."""
        return math.ceil(self._countdown / _SECONDS_PER_COUNT) if self.presenter.play.state == "paused" else 0

    def pause(self) -> None:
        """Thumbs need a moment to find their places again, so on a touch screen it goes on after a count."""
        if self.presenter.play.state == "playing":
            self.presenter.play.set_state("paused")
        has_countdown = self._console.by_touch and self.runs_by_itself
        self._countdown = _COUNT_FROM * _SECONDS_PER_COUNT if has_countdown else 0.0

    def show(self, play: Playthrough) -> None:
        self.presenter.show(play)
        self.controller.keys.forget_taps()
        self._waited = 0.0

    # Time

    def advance(self, seconds: float) -> None:
        presenter, play = self.presenter, self.presenter.play
        self._waited += 0 if presenter.animator.busy or presenter.is_reading else seconds
        if play.state == "paused":
            self._countdown = max(self._countdown - seconds, 0.0)
            if self._countdown and play.world.status == "playing":
                return
            play.set_state("playing")
        if not presenter.crash:
            self._count_time(seconds)
            self._play_on(seconds)

    def _count_time(self, seconds: float) -> None:
        play = self.presenter.play
        if play.state == play.world.status == "playing" and not self.presenter.is_reading:
            play.world.cache.get(Stopwatch).real_seconds += seconds
        if self.presenter.inspector and self._session.run.ranking.is_by_time and inputs_of(play).only_pointer:
            # The inspector stops the clock and shows what is hidden, so the time would mean nothing.
            self._session.disqualify("After the inspector")

    def _play_on(self, seconds: float) -> None:
        presenter, play = self.presenter, self.presenter.play
        if not presenter.by_turns and any(map(self._console.is_held, REWIND_KEYS)):
            self.go_back(presenter.clock.ticks(seconds, MOMENTS_PER_SECOND * _REWIND_SPEED))
        elif play.world.status != "playing":
            is_through_door = play.is_travelling and not presenter.animator.busy
            if is_through_door or (self._waited >= _ENDING_SECONDS and not presenter.inspector):
                self._move_on()
        elif presenter.by_turns and not presenter.is_stopped and self.controller.is_computers_move(play):
            presenter.attempt(partial(self._take_computers_turn, seconds))
        elif play.state == "preview":
            is_under_way = play.world.tick or self.controller.bot
            is_due = is_under_way and self._waited >= _READY_SECONDS and not self.waits_for_click
            if is_due or self.controller.paddle.targets:
                play.set_state("playing")
        elif not presenter.is_stopped:
            for _ in range(presenter.clock.ticks(seconds, presenter.ticks_per_second)):
                presenter.tick()

    def _take_computers_turn(self, seconds: float) -> None:
        """A bot and the computer move when the last turn has been seen, and the computer thinks meanwhile."""
        if self.controller.think(self.presenter.play, seconds) and self._waited >= _SECONDS_PER_TURN:
            self.presenter.tick()

    def _move_on(self) -> None:
        self._waited, play = 0.0, self.presenter.play
        # Nobody is there to press Next for a bot, and a terminal has no room for a result beside every board.
        shows_result = play.world.status == "won" and not (self.controller.bot or self._console.in_terminal)
        if play.between_levels and not shows_result:
            self.next_level()
        else:
            self._on_over()

    def next_level(self) -> None:
        self._waited = 0.0
        self.presenter.attempt(self._session.next_level)
        self.presenter.visuals.easing.forget()
        self._on_jump()

    # What the player does

    def act(self, command: str, key: str | None = None) -> None:
        presenter, play = self.presenter, self.presenter.play
        if is_opponents_turn(play):
            return
        if play.is_travelling and not presenter.crash:
            self._move_on()
        if self.count:
            self.controller.keys.forget_taps()
        self.controller.press(play, command, None if presenter.by_turns else key)
        # Of what is tapped during a countdown, only the last direction counts.
        if play.world.status != "playing" or (self.count and command not in COMPASS):
            self.controller.keys.forget_taps()
        elif presenter.by_turns and not presenter.is_stopped:
            presenter.tick()
        elif play.state == "preview":
            play.set_state("playing")

    def tick_with(self, *commands: str) -> None:
        """Play one tick at once, whatever the clock says. It can be undone by itself."""
        if self._session.run.history:
            self._session.run.history.mark()
        self._given = commands
        self.presenter.tick()

    def turn_page(self, key: str | None = None) -> None:
        presenter = self.presenter
        # A key that is still down would walk straight back into the sign.
        self.controller.let_go()
        presenter.dialogue.turn_page()
        if not presenter.is_reading:
            presenter.dialogue.closed_by, self._waited = key, 0.0
            if presenter.play.world.status == "playing" and presenter.by_turns:
                presenter.tick()

    def rewind(self) -> None:
        """A menu's button cannot be held as a key can, so it goes back a few seconds at once."""
        self.go_back(_REWIND_SECONDS * MOMENTS_PER_SECOND)
        self.pause()

    def go_back(self, moments: int) -> None:
        presenter, session = self.presenter, self._session
        presenter.finish_tick()
        for _ in range(moments):
            if session.go_back():
                presenter.crash = []
                presenter.cue_maker.catch_up()
            if session.play is not presenter.play:
                self.show(session.play)
        self._on_jump()

    # As a TickSource

    def next_commands(self) -> tuple[str, ...] | None:
        play, given, self._given = self.presenter.play, self._given, ()
        if given or play.world.status != "playing":
            return given or None
        self._only_reads = speech_of(play.world) is not None
        self._session.before_tick(self.presenter.ticks_per_second)
        return self.controller.commands(play)

    def after_tick(self) -> None:
        world, by_turns = self.presenter.play.world, self.presenter.by_turns
        self._session.after_tick(can_be_undone=not by_turns or self._was_a_turn())
        if by_turns or world.status != "playing":
            self._waited = 0.0

    def _was_a_turn(self) -> bool:
        """An undo passes over a bump, a cancelled move, the end of a speech and the computer's reply."""
        world = self.presenter.play.world
        only_bumped = world.events.log and all(isinstance(event, Blocked) for event in world.events.log)
        return not (only_bumped or self._only_reads or self.controller.is_reply or world.events(Cancelled))

    def describe_error(self, error: Exception) -> list[str]:
        return describe_crash(error, self.presenter.play, self._session.options.record)
