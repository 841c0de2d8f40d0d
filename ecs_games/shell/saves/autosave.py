"""Save a game as it is played, so that a crash costs only seconds."""

import secrets
import time

from ecs_games.components import Cell
from ecs_games.core.errors import GameError
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.savegame import SaveWriter
from ecs_games.shell.saves.slot import LoadedGame, SaveSlot
from ecs_games.shell.saves.storage import Warn

_QUICK_GAP_SECONDS, _SLOW_GAP_SECONDS = 2.0, 5.0
_PLAY_PER_SAVE = 30
"""The gap between slow saves is at least this many times as long as one of them takes."""


class Autosave:
    def __init__(self, slot: SaveSlot, writer: SaveWriter, warn: Warn) -> None:
        self.slot, self.writer, self._warn = slot, writer, warn
        self.run = secrets.token_hex(8)
        self._replacing = ""
        self._has_changed = False
        self._wait = 0.0
        self._last_problem = ""

    def allow_replacing(self) -> None:
        """The player has agreed that this game may take the place of the one that is saved."""
        self._replacing = self.slot.saved["run"] if self.slot.saved else ""

    def carry_on_from(self, earlier: "Autosave") -> None:
        self.run, self._replacing = earlier.run, earlier._replacing

    def note_change(self) -> None:
        self._has_changed = True

    def cancel(self) -> None:
        """Another game has begun, so the changes to the last one need no saving."""
        self._has_changed = False

    def is_due(self, seconds: float) -> bool:
        self._wait -= seconds
        return self._has_changed and self._wait <= 0

    def save(self, play: Playthrough, ranked: bool, cursor: Cell | None, quick: bool = False) -> None:
        if play.status != "playing":
            return
        # Closing a window that was left idle must not undo what has been played in another.
        if not self._has_changed and self.slot.has_changed_elsewhere():
            return
        began, problem = time.perf_counter(), ""
        self._has_changed = False
        try:
            game = LoadedGame(play, self.run, cursor)
            if not self.slot.save(game, self.writer, ranked, quick, self._replacing):
                problem = "that would replace another"
        except GameError as error:
            problem = str(error)
        if problem and problem != self._last_problem:
            self._warn(f"this game is not being saved, because {problem}")
        self._last_problem = problem
        slow_gap = max(_SLOW_GAP_SECONDS, _PLAY_PER_SAVE * (time.perf_counter() - began))
        self._wait = _QUICK_GAP_SECONDS if self.writer.can_be_quick else slow_gap

    def forget(self) -> None:
        """The game has ended."""
        self.cancel()
        self.slot.forget(self.run, self._replacing)
