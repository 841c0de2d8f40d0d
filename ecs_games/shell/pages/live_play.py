"""A game being played live: it starts, ticks, goes back, moves on and is recorded."""

import random
from collections import deque
from pathlib import Path
from typing import NamedTuple

from ecs_games.core.errors import GameError
from ecs_games.core.events import Blocked, Cancelled
from ecs_games.loading.problems import LoadError
from ecs_games.play.agents import Agent
from ecs_games.play.history import MOMENTS_PER_SECOND, History
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.replay import save_replay
from ecs_games.play.savegame import edition
from ecs_games.play.search.opponent import Thinker, is_opponents_turn
from ecs_games.scene.hud.dialogue import speech_of
from ecs_games.scene.hud.stopwatch import Stopwatch
from ecs_games.shell.console import Console
from ecs_games.shell.cursor_keys import CursorKeys
from ecs_games.shell.input_buffer import InputBuffer
from ecs_games.shell.pages.stage import Stage
from ecs_games.shell.saves.identity import game_key
from ecs_games.shell.saves.progress import Progress, new_run
from ecs_games.shell.saves.ranking import Ranking
from ecs_games.shell.watched_game import WatchedGame

_READY_SECONDS, _ENDING_SECONDS = 2.0, 1.2
_REWIND_SPEED = 2
_SECONDS_PER_TURN, _LONGEST_THOUGHT = 0.25, 0.04
_LONG_SECONDS, _LONG_TURNS = 20, 20
_RESTARTS_KEPT = 20
REWIND_KEYS = ("backspace", "pad1.back")


def time_to_think(frame_seconds: float) -> float:
    """Half of each frame, so that a display which is slow already does not slow the thinking too."""
    return min(max(frame_seconds, 1 / 60) / 2, _LONGEST_THOUGHT)


class _Attempt(NamedTuple):
    """A game as it stood when it was restarted."""

    play: Playthrough
    history: History | None
    ranking: Ranking
    run: str
    is_continued: bool


class LivePlay(Stage):
    is_saved = True
    _only_reads = False
    """This tick puts away the words of `tell`, and is not a turn to be undone."""
    _is_reply = False
    """This tick is the computer's move, which is undone with the player's."""

    def __init__(
        self,
        console: Console,
        watched: WatchedGame,
        *,
        first: int = 1,
        seed: int | None = None,
        record: Path | None = None,
        bot: bool | Agent = False,
        trial: bool = False,
    ) -> None:
        """A `trial` is a level being tried from the editor: Escape goes straight back."""
        super().__init__(console)
        self.watched, self.record = watched, record
        self._seed, self._bot, self._trial = seed, bot, trial
        self._input, self._thinker = InputBuffer(), Thinker()
        self._restarted: deque[_Attempt] = deque(maxlen=_RESTARTS_KEPT)
        self._start(first)

    def _start(self, first: int) -> None:
        seed = random.randrange(10**9) if self._seed is None else self._seed
        watched = self.watched
        play = Playthrough(watched.game, watched.levels, seed=seed, first=first, room=self.console.room)
        self._begin(play)
        self._run, self._is_continued = new_run(), False

    def _begin(self, play: Playthrough) -> None:
        self.show(play)
        # Noted now, since the files may have changed by the time that it is left.
        self._edition = edition(play.game, play.levels) if self._is_a_sitting else ""
        self.play.digests = {} if self.record else None
        self.history: History | None = History(self.play)
        self.ranking = Ranking(self.play, self.console.scores, eligible=not (self._bot or self._trial))
        self.high_score = self.ranking.high_score()
        self._waited = 0.0
        self._input.forget_taps()

    @property
    def is_trial(self) -> bool:
        return self._trial

    @property
    def progress(self) -> Progress:
        return self.console.progress(self.play.game)

    @property
    def _is_a_sitting(self) -> bool:
        """Whether a person is playing the whole game, which is worth keeping a place in."""
        return self.is_saved and self.watched.is_whole and not (self._bot or self._trial)

    @property
    def can_continue(self) -> bool:
        return self._is_a_sitting and self._seed is None and self.progress.left_at is not None

    def continue_game(self) -> bool:
        """Take up the game that was left, in place of this one. If that cannot be done, say why."""
        try:
            continued = self.progress.take(self.watched.game, self.watched.levels)
        except GameError as error:
            self.console.warn(f"that game cannot be continued: {error}; start a new one")
            return False
        self._begin(continued.play)
        self._run, self._is_continued = continued.run, True
        if not continued.ranked:
            self.ranking.disqualify()
        return True

    def save_game(self) -> None:
        play, pace = self.play, self.ticks_per_second
        is_long = play.world.tick >= (_LONG_SECONDS * pace or _LONG_TURNS) or play.number != play.first
        is_worth_it = is_long or self._is_continued or play.journey.entry is not None
        if self._is_a_sitting and is_worth_it and not self.crash and play.status == "playing":
            self.progress.keep(play, self._edition, self._run, self.ranking.counts)
            # If it goes on and ends, the place is to be forgotten.
            self._is_continued = True

    def restart(self, first: int | None = None) -> None:
        """A puzzle starts its level again, and any other game starts over."""
        self._save_recording()
        while self.console.pages[-1] is not self:
            self.console.close(self.console.pages[-1])
        same_level = self.ticks_per_second == 0 and self.play.status != "won" and not self.play.is_one_world
        if first is not None or self.play.status == "won":
            self._restarted.clear()
        elif self.ticks_per_second == 0 and self.play.inputs and not self.crash:
            self._restarted.append(
                _Attempt(self.play, self.history, self.ranking, self._run, self._is_continued)
            )
            self.console.notify("Restarted. Undo takes that back.", 2.5)
        try:
            self._start(first or (self.play.number if same_level else self.play.first))
        except Exception as error:
            self.fail(error)

    def leave(self) -> None:
        self.close()

    def closed(self) -> None:
        self._save_recording()
        self.save_game()

    def game_over(self) -> None:
        raise NotImplementedError

    @property
    def cursor_keys(self) -> CursorKeys:
        raise NotImplementedError

    @property
    def waits_for_click(self) -> bool:
        """A game that is played only by pointing has no countdown: its first click starts it."""
        return not self._bot and inputs_of(self.play).only_pointer

    @property
    def turns_own_pages(self) -> bool:
        return bool(self._bot)

    def turn_page(self, key: str | None = None) -> None:
        # A key that is still down would walk straight back into the sign.
        self._input = InputBuffer()
        self.reading.turn_page()
        if not self.is_reading:
            self.reading.closed_by, self._waited = key, 0.0
            if self.play.world.status == "playing" and not self.ticks_per_second:
                self.tick()

    def act(self, command: str, key: str | None = None) -> None:
        if is_opponents_turn(self.play):
            return
        if self.play.is_travelling and not self.crash:
            self._move_on()
        if key is not None and self.ticks_per_second:
            self._input.press(key, command)
            if self.console.only_taps and self.play.world.rate > 1:
                self._input.held_keys.stroke(self.play.world, command)
        else:
            self._input.tap(command)
        if self.play.world.status != "playing":
            self._input.forget_taps()
        elif self.ticks_per_second == 0 and not self.held_still:
            self.tick()
        elif self.play.state == "preview":
            self.play.set_state("playing")

    def next_commands(self) -> tuple[str, ...] | None:
        play = self.play
        if play.world.status != "playing":
            return None
        self._only_reads = speech_of(play.world) is not None
        try:
            if self.history:
                self.history.note(self.ticks_per_second)
        except GameError as error:
            self.history = None
            self.console.warn(f"there is no rewind, because {error}")
        commands = self._choose_commands()
        repeat = self.console.preferences["repeat"].get(game_key(play.game), [0, 0])
        if tuple(repeat) != play.world.controls.repeat:
            commands = (f"={repeat[0]},{repeat[1]}", *commands)
        return commands

    def _choose_commands(self) -> tuple[str, ...]:
        play = self.play
        self._is_reply = is_opponents_turn(play)
        if self._is_reply:
            return (self._thinker.move(play) or "",)
        if isinstance(self._bot, Agent):
            return self._bot.commands(play)
        return tuple(play.bot_commands()) if self._bot else self._input.commands(play.world.controls.held)

    def _take_turn_unasked(self, seconds: float) -> None:
        """A bot and the computer move when the last turn has been seen, and the computer thinks meanwhile."""
        is_ready = bool(self._bot)
        try:
            if is_opponents_turn(self.play):
                is_ready = self._thinker.move(self.play, time_to_think(seconds)) is not None
        except Exception as error:
            self.fail(error)
        if is_ready and self._waited >= _SECONDS_PER_TURN:
            self.tick()

    def after_tick(self) -> None:
        super().after_tick()
        world = self.play.world
        idle_turn = self.ticks_per_second == 0 and world.log and all(isinstance(e, Blocked) for e in world.log)
        no_turn = self.ticks_per_second == 0 and (self._only_reads or self._is_reply or world.events(Cancelled))
        if self.history and (idle_turn or no_turn):
            self.history.forget_last()
        if world.status != "playing" or not self.ticks_per_second:
            self._waited = 0.0
        if world.status != "playing":
            self.ranking.enter(self.console.preferences["name"])
            if world.status == "won" and not (self._bot or self._trial):
                self.progress.solve(self.play.level)
            if self._is_continued and self.play.status != "playing":
                self.progress.forget(self._run)
            self._save_recording()

    def advance(self, seconds: float) -> None:
        self.idle(seconds)
        play = self.play
        self._waited += 0 if self.animator.busy or self.is_reading else seconds
        if play.state == "paused":
            play.set_state("playing")
        if self.crash:
            return
        if play.state == play.world.status == "playing" and not self.is_reading:
            play.world.kept(Stopwatch).real_seconds += seconds
        if self.inspector and self.ranking.is_by_time and inputs_of(play).only_pointer:
            # It stops the clock, and shows what is hidden.
            self.ranking.disqualify()
        if self.ticks_per_second and any(map(self.console.is_held, REWIND_KEYS)):
            self.go_back(self.clock.ticks(seconds, MOMENTS_PER_SECOND * _REWIND_SPEED))
        elif play.world.status != "playing":
            is_through_door = play.is_travelling and not self.animator.busy
            if is_through_door or (self._waited >= _ENDING_SECONDS and not self.inspector):
                self._move_on()
        elif not (self.ticks_per_second or self.held_still) and (self._bot or is_opponents_turn(play)):
            self._take_turn_unasked(seconds)
        elif play.state == "preview":
            if (play.world.tick or self._bot) and self._waited >= _READY_SECONDS and not self.waits_for_click:
                play.set_state("playing")
        elif not self.held_still:
            for _ in range(self.clock.ticks(seconds, self.ticks_per_second)):
                self.tick()

    def idle(self, seconds: float) -> None:
        super().idle(seconds)
        if not self._trial and self.watched.reload_if_saved(seconds):
            self.console.failed = False
            self.restart(self.play.number)
            self.console.notify("Reloaded", 1.0)

    def go_back(self, moments: int) -> None:
        self.finish_tick()
        for _ in range(moments):
            if self.history and self.history.back():
                self.crash = []
                self.ranking.disqualify()
                self.cue_maker.catch_up()
            elif self._restarted:
                self._undo_restart(self._restarted.pop())

    def _undo_restart(self, attempt: _Attempt) -> None:
        play, self.history, self.ranking, self._run, self._is_continued = attempt
        # Its old cue maker would play everything a second time.
        play.listeners.clear()
        self.show(play)
        self._waited = 0.0
        self.console.notify("", 0)
        self.ranking.disqualify()

    def _move_on(self) -> None:
        self._waited = 0.0
        if not self.play.between_levels:
            self.game_over()
            return
        by_go = self.play.is_travelling
        try:
            self.play.next_level()
        except Exception as error:
            self.fail(error)
        self.visuals.easing.forget()
        if self.history and self.history.by_turns and not by_go:
            self.history.clear()
            self._restarted.clear()
            self.ranking.begin_puzzle()

    def _save_recording(self) -> None:
        self.finish_tick()
        # A game that was restarted and then left must not wipe out the one before it.
        if self.record and not self.crash and (self.play.world.tick or not self.record.exists()):
            try:
                save_replay(self.play, self.record)
            except (LoadError, GameError) as error:
                self.console.warn(str(error))
                self.console.failed = True
