"""A game from opening it to leaving it: starting, restarting, undo, ranks, saves and recordings."""

import random
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from ecs_games.components import Cell
from ecs_games.core.errors import GameError
from ecs_games.loading.problems import LoadError
from ecs_games.play.agents import Agent
from ecs_games.play.history import History
from ecs_games.play.journey import Arrival
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.recovery import with_journey_of
from ecs_games.play.replay import can_be_replayed, save_replay
from ecs_games.play.savegame import SaveWriter
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.saves.autosave import Autosave
from ecs_games.shell.saves.ranking import Ranking
from ecs_games.shell.saves.slot import LoadedGame
from ecs_games.shell.watched_game import WatchedGame

_RESTARTS_KEPT = 20


@dataclass(frozen=True)
class Options:
    first: int = 1
    seed: int | None = None
    record: Path | None = None
    bot: bool | Agent = False
    trial: bool = False
    """A level is being tried from the editor."""
    saved: bool = True
    """False where nothing would ever offer to continue it."""
    trace: object = None
    """A Trace, which records why each rule did or did not fire."""

    @property
    def is_for_real(self) -> bool:
        """Whether it earns scores and progress."""
        return not (self.bot or self.trial)


@dataclass
class Run:
    """One attempt at the game. A restart begins another, and an undo can bring this one back."""

    play: Playthrough
    ranking: Ranking
    history: History | None
    """None where the game's state cannot be copied."""
    is_recorded: bool
    has_moved: bool = False


class Session:
    def __init__(self, console: Console, watched: WatchedGame, options: Options) -> None:
        self._console, self.watched, self.options = console, watched, options
        self._restarted: deque[Run] = deque(maxlen=_RESTARTS_KEPT)
        self.autosave = self._new_autosave()
        self.run = self._run_of(self._new_play(options.first))

    @property
    def play(self) -> Playthrough:
        return self.run.play

    @property
    def has_carried(self) -> bool:
        """Whether anything came into this level from another, so that a restart is not a new game."""
        return bool(self.play.journey.arrival.variables)

    @property
    def restarts_level_only(self) -> bool:
        """A puzzle that is lost is tried again. Any other game that has ended starts over."""
        play = self.play
        is_puzzle = play.game.settings.clock == "turn" and not play.is_one_world
        return self.has_carried and (play.status == "playing" or (play.status == "lost" and is_puzzle))

    # Beginning

    def new_game(self, first: int = 1) -> None:
        self._restarted.clear()
        self._begin(self._run_of(self._new_play(first)))

    def restart(self, can_be_undone: bool) -> None:
        """Begin the level again with what was carried into it, or after the end, the game."""
        before, play = self.run, self.play
        by_turns, has_played = play.game.settings.clock == "turn", play.world.tick > play.journey.arrival.tick
        if play.status == "won":
            self.new_game(play.first)
            return
        if can_be_undone and by_turns and has_played:
            self._restarted.append(before)
            self._console.notify("Restarted. Undo takes that back.", 2.5)
        if not self.restarts_level_only:
            self._begin(self._run_of(self._new_play(play.first)))
            return
        self._begin(self._run_of(play.at_level_start(), before.is_recorded))
        ranking = self.run.ranking
        ranking.counts &= before.ranking.counts or ranking.is_by_level
        if has_played and not ranking.is_by_level:
            ranking.disqualify("After a restart")
        self._note_change()

    def reload(self) -> None:
        """The game's files have changed. Begin the level again under the new ones."""
        number, carried, earlier = self.play.number, self.play.journey.arrival.variables, self.autosave
        self.autosave = self._new_autosave()
        if self.autosave and earlier:
            self.autosave.carry_on_from(earlier)
        play = self._new_play(number)
        # A replay cannot begin with anything carried.
        if carried and not self.options.record:
            play.first = min(self.play.first, number)
            play.begin_level(Arrival(variables=carried))
            play = with_journey_of(self.play, play)
        self._restarted.clear()
        self._begin(self._run_of(play))
        self.run.ranking.counts &= self.run.ranking.is_by_level or not self.has_carried

    def load(self) -> LoadedGame | None:
        """The saved game, if there is one that can be played. Nothing is changed until it is resumed."""
        try:
            return self.autosave.slot.load(self.watched.game, self.watched.levels) if self.autosave else None
        except Exception as error:
            self._console.warn(f"the saved game's level cannot start: {describe_error(error)[0]}")
            return None

    def resume(self, loaded: LoadedGame) -> None:
        assert self.autosave is not None
        is_recorded = self.options.record is not None and can_be_replayed(loaded.play)
        self._begin(self._run_of(loaded.play, is_recorded))
        self.autosave.run, self.run.has_moved, ranking = loaded.run, True, self.run.ranking
        was_ranked = self.autosave.slot.claim_rank(loaded.run)
        if not loaded.is_exact:
            ranking.counts = ranking.is_by_level or not self.has_carried
            cost = "" if ranking.counts or not ranking.has_table else ", off the score table"
            self._console.notify(f"The game has changed, so this level starts again{cost}")
            # Otherwise the same notice would come again after a crash.
            self.save(None)
        elif not was_ranked:
            ranking.disqualify("As before")
        if self.options.record and not is_recorded:
            self._console.warn("the game has changed since this run began, so it cannot be recorded")

    def _new_play(self, first: int) -> Playthrough:
        seed = random.randrange(10**9) if self.options.seed is None else self.options.seed
        watched, room, trace = self.watched, self._console.room, self.options.trace
        return Playthrough(watched.game, watched.levels, seed=seed, first=first, room=room, trace=trace)

    def _new_autosave(self) -> Autosave | None:
        console, watched = self._console, self.watched
        # This also carries over old scores, so it comes before any are read.
        progress = None if self.options.trial else console.progress(watched.game)
        if not (progress and self.options.is_for_real and self.options.saved):
            return None
        return Autosave(progress.slot_for(watched), SaveWriter(watched.game, watched.levels), console.warn)

    def _run_of(self, play: Playthrough, can_be_recorded: bool = True) -> Run:
        is_recorded = can_be_recorded and self.options.record is not None
        play.digests = (play.digests or {}) if is_recorded else None
        ranking = Ranking(play, self._console.scores, self._console.notify, self.options.is_for_real)
        return Run(play, ranking, History(play), is_recorded)

    def _begin(self, run: Run) -> None:
        self.run = run
        if self.autosave:
            self.autosave.cancel()

    # Playing

    def before_tick(self, ticks_per_second: float) -> None:
        try:
            if self.run.history:
                self.run.history.note(ticks_per_second)
        except GameError as error:
            self.run.history = None
            self._console.warn(f"there is no rewind, because {error}")

    def after_tick(self, can_be_undone: bool) -> None:
        play = self.play
        self._note_change()
        if self.run.history and not can_be_undone:
            self.run.history.forget_last()
        if play.world.status == "playing":
            return
        self.run.ranking.enter(self._console.preferences["name"])
        if play.world.status == "won" and self.options.is_for_real:
            self._console.progress(play.game).solve(play.level, self.watched.all_levels)
        if self.autosave and play.status == "lost" and self.restarts_level_only:
            # Continue offers another try, as "Play again" does.
            self.autosave.save(play.at_level_start(), self.run.ranking.is_by_level, None)
        elif self.autosave and play.status != "playing":
            self.autosave.forget()
        self.save_recording()

    def next_level(self) -> None:
        by_go, history = self.play.is_travelling, self.run.history
        self.play.next_level()
        self._note_change()
        if history and history.by_turns and not by_go:
            history.clear()
            self._restarted.clear()
            self.run.ranking.begin_level()

    def go_back(self) -> bool:
        """Go back by one moment, or to before a restart, if there is either."""
        history = self.run.history
        if not (history and history.back()):
            if not self._restarted:
                return False
            self.run = self._restarted.pop()
            self._console.clear_notice()
        self.disqualify("After an undo" if self.play.game.settings.clock == "turn" else "After a rewind")
        self._note_change()
        return True

    def disqualify(self, cause: str) -> None:
        if self.run.ranking.counts and self.run.has_moved:
            self._note_change()
        self.run.ranking.disqualify(cause)

    def _note_change(self) -> None:
        self.run.has_moved = True
        if self.autosave:
            self.autosave.note_change()

    # Saving

    def save(self, cursor: Cell | None, quick: bool = False) -> None:
        if self.autosave and self.run.has_moved:
            self.autosave.save(self.play, self.run.ranking.counts, cursor, quick)

    def save_recording(self) -> None:
        path, play = self.options.record, self.play
        has_played = self.run.has_moved and play.world.tick > 0
        # A game that was restarted and then left must not wipe out the one before it.
        if path and self.run.is_recorded and (has_played or not path.exists()):
            try:
                save_replay(play, path)
            except (LoadError, GameError) as error:
                self._console.warn(str(error))
                self._console.failed = True
