"""The page on which a game is played. It passes the player's input and the time on to its members:

session             the playthrough, with its undo history, rank and saves
loop                decides when to tick, and with whose commands
presenter           runs each tick, and draws the result
cursor_controls     the cursor, for a game that is played by pointing
inspector_controls  the inspector
hinter              hints in a puzzle
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs_games.components import COMPASS, Cell
from ecs_games.loading.game import Game
from ecs_games.loading.language.keys import Bindings
from ecs_games.play.inputs import Inputs, inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.opponent import is_opponents_turn
from ecs_games.shell.clock import time_to_think
from ecs_games.shell.console import Console, Page
from ecs_games.shell.input.keymap import ACTION_KEY, REWIND_KEYS, action_of
from ecs_games.shell.input.prompts import controls_hint
from ecs_games.shell.input.touch import RESTART_KEY, Control, Touch
from ecs_games.shell.inspecting.controls import InspectorControls
from ecs_games.shell.pages.controls import ControlsPage
from ecs_games.shell.pages.game_menus import PausePage
from ecs_games.shell.pages.result import ResultPage
from ecs_games.shell.playing.cursor_controls import CursorControls
from ecs_games.shell.playing.game_loop import GameLoop
from ecs_games.shell.playing.hinter import HINT_CONTROL, HINT_KEYS, Hinter, can_give_hints, is_puzzle
from ecs_games.shell.playing.session import Options, Session
from ecs_games.shell.problem_display import with_problems
from ecs_games.shell.saves.slot import LoadedGame
from ecs_games.shell.screen import Pointer, Screen
from ecs_games.shell.watched_game import WatchedGame

_MOVES_WITH_HINT, _SECONDS_WITH_HINT = 4, 4
"""On a touch screen, the hint goes away once play is this far along."""
_KEYS_OVER_DIALOGUE = ("escape", "f1", "f3", RESTART_KEY, "pad1.start", "pad2.start", *REWIND_KEYS)
"""The keys that do their usual job while a dialogue box is open. Any other turns its page."""
EditLevel = Callable[[Playthrough], None] | None
"""Opens the editor on the level that is being played. It is None where the editor is the page underneath."""


class GamePage(Page):
    def __init__(
        self, console: Console, watched: WatchedGame, options: Options, edit: EditLevel = None
    ) -> None:
        super().__init__(console)
        self._edit = edit
        self.session = Session(console, watched, options)
        self.loop = GameLoop(console, self.session, self._after_jump, lambda: console.open(ResultPage(self)))
        self.presenter = self.loop.presenter
        self.cursor_controls = CursorControls(console, self.presenter, self.loop.act)
        self.inspector_controls = InspectorControls(console, self.presenter)
        self.hinter = Hinter(console)
        self._cached_touch: tuple[Inputs, Bindings, Touch] | None = None

    @staticmethod
    def suits(game: Game) -> bool:
        return True

    @property
    def play(self) -> Playthrough:
        return self.presenter.play

    @property
    def bindings(self) -> Bindings:
        return self.console.bindings(self.play)

    # What the menus ask for

    def new_game(self, first: int = 1) -> None:
        self._begin(partial(self.session.new_game, first))

    def restart(self) -> None:
        self._begin(partial(self.session.restart, can_be_undone=not self.presenter.crash))

    def resume(self, loaded: LoadedGame) -> None:
        self.session.resume(loaded)
        self.show(loaded.play, loaded.cursor)

    def edit(self) -> None:
        if self._edit:
            self._edit(self.play)
        else:
            self.leave()

    def leave(self) -> None:
        self.close()

    def pause(self) -> None:
        self.loop.pause()
        self.save_game()
        self.console.open(PausePage(self))

    def save_game(self, quick: bool = False) -> None:
        if not (self.presenter.crash or self.presenter.is_mid_tick):
            self.session.save(self.cursor_controls.cursor.last, quick)

    def closed(self) -> None:
        self._save_run()

    def show(self, play: Playthrough, cursor: Cell | None = None) -> None:
        self.loop.show(play)
        self.cursor_controls.reset(cursor)
        self.hinter = Hinter(self.console)

    def _begin(self, change_run: Callable[[], None]) -> None:
        self._save_run()
        while self.console.pages[-1] is not self:
            self.console.pages[-1].close()
        before = self.session.run
        self.presenter.attempt(change_run)
        if self.session.run is not before:
            self.show(self.session.play)

    def _save_run(self) -> None:
        self.presenter.finish_tick()
        if not self.presenter.crash:
            self.session.save_recording()
        self.save_game()

    # Time

    def advance(self, seconds: float) -> None:
        self.idle(seconds)
        self.loop.advance(seconds)
        self.hinter.advance(self.play, time_to_think(seconds))
        self._charge_for_hint()
        if self.session.autosave and self.session.autosave.is_due(seconds):
            self.save_game(quick=True)

    def idle(self, seconds: float) -> None:
        self.presenter.animate(seconds, turns_pages=bool(self.loop.controller.bot))
        if not self.session.options.trial and self.session.watched.reload_if_saved(seconds):
            self.console.failed = False
            self.reload()

    def reload(self) -> None:
        self._begin(self.session.reload)
        self.console.notify("Reloaded", 1.0)

    def _charge_for_hint(self) -> None:
        """A notice would hide the hint, so the cost is said beside it."""
        if self.hinter.move and self.session.run.ranking.counts:
            self.session.disqualify("After a hint")
            if self.session.run.ranking.has_table:
                self.hinter.words += "  Off the score table"
            self.console.clear_notice()

    def _after_jump(self) -> None:
        self.cursor_controls.cursor.lifted = None
        self.cursor_controls.tell_world()

    # Input

    def key(self, key: str) -> bool:
        presenter, play = self.presenter, self.play
        turns_page = presenter.dialogue.note_press(key, play.world, self.console.in_terminal)
        if presenter.is_reading and key not in _KEYS_OVER_DIALOGUE:
            if turns_page:
                self.loop.turn_page(key)
        elif self.cursor_controls.key(key):
            pass
        elif (action := action_of(key, self.bindings)) is not None:
            self.loop.act(action, key)
        elif key == "escape" and self.session.options.trial:
            self.leave()
        elif key in ("escape", "p") or key.endswith(".start"):
            self.pause()
        elif key in HINT_KEYS and can_give_hints(play) and not presenter.crash:
            presenter.finish_tick()
            self.console.clear_notice()
            self.hinter.ask(play)
            self._charge_for_hint()
        elif key in ("r", RESTART_KEY):
            self.restart()
        elif key in ("f1", "h"):
            self.pause()
            self.console.open(ControlsPage(self.console, play, self.cursor_controls.keys))
        elif key in REWIND_KEYS and self.console.by_touch and self.loop.runs_by_itself:
            self.loop.rewind()
        elif key in REWIND_KEYS or (key in ("z", "u") and presenter.by_turns):
            # A terminal reports no held keys, so there each press must go back a good way.
            self.loop.go_back(4 if self.console.in_terminal and not presenter.by_turns else 1)
        elif key in ("enter", "space") and play.state == "preview" and not self.loop.waits_for_click:
            play.set_state("playing")
        else:
            return self.inspector_controls.key(key)
        return True

    def key_repeat(self, key: str) -> None:
        presenter = self.presenter
        if presenter.is_reading or key == presenter.dialogue.closed_by or self.cursor_controls.key_repeat(key):
            return
        if key.startswith(ACTION_KEY) and key.rpartition(".")[2] not in COMPASS:
            # A thumb that lingers on a button must not spend a second turn.
            return
        if presenter.by_turns and (key in (*REWIND_KEYS, "z", "u") or action_of(key, self.bindings)):
            if self.play.state == self.play.world.status == "playing":
                self.key(key)
        else:
            self.inspector_controls.key_repeat(key)

    def key_up(self, key: str) -> None:
        self.loop.controller.keys.release(key)

    def pointer(self, pointer: Pointer) -> None:
        self.cursor_controls.note_mouse(None if self.presenter.inspector else pointer.spot)
        if self.presenter.inspector:
            self.inspector_controls.pointer(pointer)
        elif not self.presenter.is_reading:
            self.cursor_controls.pointer(pointer)
        elif pointer.kind == "press":
            self.loop.turn_page()
        self.cursor_controls.follow_mouse()
        self.cursor_controls.tell_world()

    def interrupt(self) -> None:
        presenter = self.presenter
        is_under_way = self.play.state in ("playing", "paused") or (
            self.play.state == "preview" and self.play.world.tick
        )
        if is_under_way and not (presenter.by_turns or presenter.is_stopped or self.loop.controller.bot):
            self.pause()

    # Showing

    def screen(self) -> Screen:
        play, cursor_controls, ranking = self.play, self.cursor_controls, self.session.run.ranking
        if self.console.pages[-1:] == [self]:
            cursor_controls.follow_mouse()
        cursor_controls.tell_world()
        cursor_controls.tell_camera()
        hint = "" if self.console.by_touch else self.hint()
        screen = self.inspector_controls.added_to(
            self.presenter.screen(hint, self._banner(), ranking.high_score)
        )
        cursor = (
            cursor_controls.cursor.marks()
            if cursor_controls.is_shown and play.world.status == "playing"
            else ()
        )
        scene = screen.scene and ranking.with_true_best(screen.scene)
        screen = replace(screen, scene=scene, marks=(*screen.marks, *cursor, *self.hinter.marks(play)))
        return with_problems(screen, self.session.watched.problems, play) if self.console.has_tools else screen

    def cannot_draw(self, error: Exception) -> bool:
        self.presenter.cannot_draw(error)
        return True

    def touch(self) -> Touch:
        if self.presenter.inspector:
            return Touch("Tap anything on the board  Swipe to scroll", (Control("f3", "Close"),), "scroll")
        inputs, touch, view = inputs_of(self.play), self._game_touch(), self.cursor_controls.free_view
        is_new = self.loop.runs_by_itself and self.play.world.tick < _SECONDS_WITH_HINT * self.play.world.rate
        hint = touch.hint if is_new or len(self.play.inputs) < _MOVES_WITH_HINT else ""
        stroke = "drag" if self.presenter.is_reading else touch.stroke
        if view and not view.is_whole:
            hint = hint and f"{hint}  Pinch to zoom"
            stroke = "pan" if stroke == "drag" and not inputs.drags else stroke
        taps_cells = touch.taps_cells and self.play.world.status == "playing"
        return touch._replace(hint=self._thinking() or hint, stroke=stroke, taps_cells=taps_cells, view=view)

    def _game_touch(self) -> Touch:
        """The buttons and gestures, which change only with the level's rules or the keys."""
        inputs, bindings, cached = inputs_of(self.play), self.bindings, self._cached_touch
        if cached and cached[0] is inputs and cached[1] == bindings:
            return cached[2]
        # Only a web page asks, so the launch of a window does not wait for this code.
        from ecs_games.shell.input.on_screen_controls import game_touch

        touch = game_touch(inputs, bindings, self.presenter.by_turns)
        controls = (*touch.controls, HINT_CONTROL) if is_puzzle(self.play) else touch.controls
        touch = touch._replace(controls=controls, paddle=self.loop.controller.paddle)
        self._cached_touch = inputs, bindings, touch
        return touch

    def hint(self) -> str:
        play, bot, cursor_controls = self.play, self.loop.controller.bot, self.cursor_controls
        if thinking := self._thinking():
            return thinking
        if bot:
            return f"{'The bot' if bot is True else 'Your agent'} is playing  Esc menu"
        is_free = action_of(HINT_KEYS[0], self.bindings) is None
        controls = controls_hint(
            inputs_of(play), self.bindings, cursor_controls.keys, cursor_controls.is_on, self.presenter.by_turns
        )
        if is_free and is_puzzle(play):
            controls += "  N hint"
        return f"{controls}  Esc {'edit' if self.session.options.trial else 'menu'}"

    def _thinking(self) -> str:
        return "The computer is thinking..." if is_opponents_turn(self.play) else self.hinter.words

    def _banner(self) -> str:
        play, presenter = self.play, self.presenter
        if self.loop.count and self.console.pages[-1] is self:
            return str(self.loop.count)
        if presenter.by_turns:
            return "SOLVED!" if play.between_levels and play.world.status == "won" else ""
        return (
            "READY!"
            if play.state == "preview" and not (presenter.inspector or self.loop.waits_for_click)
            else ""
        )
