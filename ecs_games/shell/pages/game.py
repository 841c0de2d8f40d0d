"""The page on which a game is played: its keys, its menus and what it shows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs_games.loading.game import Game
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.opponent import is_opponents_turn
from ecs_games.shell.crash import describe_error
from ecs_games.shell.cursor_keys import job_of
from ecs_games.shell.hinter import HINT_CONTROL, HINT_KEYS, Hinter, can_give_hints, is_puzzle
from ecs_games.shell.hints import controls_hint
from ecs_games.shell.input_buffer import InputBuffer
from ecs_games.shell.pages.controls import ControlsPage
from ecs_games.shell.pages.game_menus import PausePage
from ecs_games.shell.pages.live_play import REWIND_KEYS, time_to_think
from ecs_games.shell.pages.pointed_play import PointedPlay
from ecs_games.shell.pages.result import OverPage
from ecs_games.shell.problem_display import with_problems
from ecs_games.shell.screen import Screen
from ecs_games.shell.touch import RESTART_KEY, Control, Touch, game_touch

_KEYS_OVER_WORDS = ("escape", "f1", "f3", RESTART_KEY, "pad1.start", "pad2.start", *REWIND_KEYS)


class GamePage(PointedPlay):
    @staticmethod
    def suits(game: Game) -> bool:
        return True

    def _begin(self, play: Playthrough) -> None:
        super()._begin(play)
        self.hinter = Hinter(self.console)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._think_of_hint(partial(self.hinter.advance, self.play, time_to_think(seconds)))

    def _think_of_hint(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            # It was a move that has not been played that went wrong, so the game itself can go on.
            self.hinter.put_away()
            self.console.warn(f"there is no hint, because of this: {describe_error(error)[0]}")
        if self.hinter.move:
            self.ranking.disqualify()

    # Input

    def key(self, key: str) -> bool:
        is_meant = self.reading.is_meant(key, self.play.world, self.console.in_terminal)
        if self.is_reading and key not in _KEYS_OVER_WORDS:
            if is_meant:
                self.turn_page(key)
            return True
        if self.cursor_key(key):
            return True
        action = InputBuffer.action_of(key, self.bindings)
        if action is not None:
            self.act(action, key)
        elif key == "escape" and self._trial:
            self.leave()
        elif key in ("escape", "p") or key.endswith(".start"):
            self.pause()
        elif key in HINT_KEYS and can_give_hints(self.play) and not self.crash:
            self.finish_tick()
            self._think_of_hint(partial(self.hinter.ask, self.play))
        elif key in ("r", RESTART_KEY):
            self.restart()
        elif key in ("f1", "h"):
            self.pause()
            self.console.open(ControlsPage(self.console, self.play, self.cursor_keys))
        elif key in REWIND_KEYS or (key in ("z", "u") and self.ticks_per_second == 0):
            # A terminal reports no held keys, so there each press must go back a good way.
            self.go_back(4 if self.console.in_terminal and self.ticks_per_second else 1)
        elif key in ("enter", "space") and self.play.state == "preview" and not self.waits_for_click:
            self.play.set_state("playing")
        else:
            return self.inspector_key(key)
        return True

    def key_repeat(self, key: str) -> None:
        if self.is_reading or key == self.reading.closed_by:
            return
        if self.cursor_is_on and self.way_of(key):
            self.cursor_key(key)
        elif self.cursor_is_on and job_of(key, self.cursor_keys):
            return
        elif self.ticks_per_second == 0 and (
            key in (*REWIND_KEYS, "z", "u") or InputBuffer.action_of(key, self.bindings)
        ):
            if self.play.state == "playing" and self.play.world.status == "playing":
                self.key(key)
        else:
            super().key_repeat(key)

    def touch(self) -> Touch:
        if self.inspector:
            return Touch("Tap anything on the board  Swipe to scroll", (Control("f3", "Close"),), "scroll")
        touch = game_touch(inputs_of(self.play), self.bindings, self.ticks_per_second == 0)
        offered = (HINT_CONTROL,) if is_puzzle(self.play) else ()
        return touch._replace(hint=self._thoughts() or touch.hint, controls=(*touch.controls, *offered))

    def key_up(self, key: str) -> None:
        self._input.release(key)

    def interrupt(self) -> None:
        if self.play.state == "playing" and self.ticks_per_second and not (self.held_still or self._bot):
            self.pause()

    def pause(self) -> None:
        if self.play.state == "playing":
            self.play.set_state("paused")
        self.console.open(PausePage(self))

    def game_over(self) -> None:
        self.console.open(OverPage(self))

    # Showing

    def screen(self) -> Screen:
        play, banner = self.play, ""
        if play.state == "preview" and self.ticks_per_second and not (self.inspector or self.waits_for_click):
            banner = "READY!"
        elif play.between_levels and play.world.status == "won" and self.ticks_per_second == 0:
            banner = "SOLVED!"
        self.tell_pointer()
        screen = self.dressed(self.hint(), banner)
        if self.shows_cursor and play.world.status == "playing":
            screen = replace(screen, marks=(*screen.marks, *self.cursor.marks()))
        screen = replace(screen, marks=(*screen.marks, *self.hinter.marks(play)))
        return with_problems(screen, self.watched.problems, play)

    def _thoughts(self) -> str:
        return "The computer is thinking..." if is_opponents_turn(self.play) else self.hinter.words

    def hint(self) -> str:
        if thoughts := self._thoughts():
            return thoughts
        if self._bot:
            return f"{'The bot' if self._bot is True else 'Your agent'} is playing  Esc menu"
        is_free = InputBuffer.action_of(HINT_KEYS[0], self.bindings) is None
        controls = controls_hint(
            inputs_of(self.play), self.bindings, self.cursor_keys, self.cursor_is_on, self.ticks_per_second == 0
        )
        controls += "  N hint" * (is_free and is_puzzle(self.play))
        return f"{controls}  Esc {'edit' if self._trial else 'menu'}"
