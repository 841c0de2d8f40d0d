"""The page on which a game is played."""

import random
from dataclasses import replace
from pathlib import Path, PurePath

from ecs_games.components import COMPASS, Player
from ecs_games.core.errors import GameError
from ecs_games.core.events import Blocked
from ecs_games.loading.language.keys import Bindings
from ecs_games.loading.problems import LoadError, Problem, has_errors
from ecs_games.play.history import MOMENTS_PER_SECOND, History
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.replay import save_replay
from ecs_games.rules.rulebook import Rulebook
from ecs_games.shell.console import Console
from ecs_games.shell.input_buffer import InputBuffer
from ecs_games.shell.pages.game_menus import OverPage, PausePage
from ecs_games.shell.pages.settings import ControlsPage
from ecs_games.shell.pages.stage import Stage
from ecs_games.shell.scores import Entry, game_key, result, spell, table_key
from ecs_games.shell.screen import Line, Mark, Panel, Pointer, Screen
from ecs_games.shell.watched_game import WatchedGame

_READY_SECONDS, _ENDING_SECONDS = 2.0, 1.2
_REWIND_SPEED = 2
_REWIND_KEYS = ("backspace", "pad1.back")


class GamePage(Stage):
    def __init__(
        self,
        console: Console,
        watched: WatchedGame,
        *,
        first: int = 1,
        seed: int | None = None,
        record: Path | None = None,
        bot: bool = False,
        trial: bool = False,
    ) -> None:
        """A `trial` is a level being tried from the editor: Escape goes straight back."""
        super().__init__(console)
        self.watched, self.record = watched, record
        self._seed, self._bot, self._trial = seed, bot, trial
        self._input = InputBuffer()
        self._start(first)

    def _start(self, first: int) -> None:
        seed = random.randrange(10**9) if self._seed is None else self._seed
        watched = self.watched
        self.show(Playthrough(watched.game, watched.levels, seed=seed, first=first, room=self.console.room))
        self.play.digests = {} if self.record else None
        self.history: History | None = History(self.play)
        self._ranked = not (self._bot or self._trial)

        self._entry: Entry | None = None
        self._waited = 0.0
        self._input.forget_taps()
        table = self.console.scores.table(table_key(self.play))
        self.high_score = table[0].value if table and self._rank_is("most", "score") else 0

    def restart(self, first: int | None = None) -> None:
        """A puzzle starts its level again, and any other game starts over."""
        self._save_recording()
        while self.console.pages[-1] is not self:
            self.console.pages[-1].close()
        same_level = self.ticks_per_second == 0 and self.play.status != "won"
        try:
            self._start(first or (self.play.number if same_level else self.play.first))
        except Exception as error:
            self.fail(error)

    def leave(self) -> None:
        self.close()

    def closed(self) -> None:
        self._save_recording()

    @property
    def bindings(self) -> Bindings:
        return self.console.bindings(self.play)

    # Input

    def key(self, key: str) -> bool:
        action = InputBuffer.action_of(key, self.bindings)
        if action is not None:
            self._act(action, key)
        elif key == "escape" and self._trial:
            self.leave()
        elif key in ("escape", "p") or key.endswith(".start"):
            self.pause()
        elif key == "r":
            self.restart()
        elif key in ("f1", "h"):
            self.pause()
            self.console.open(ControlsPage(self.console, self.play))
        elif key in _REWIND_KEYS or (key in ("z", "u") and self.ticks_per_second == 0):
            # A terminal reports no held keys, so there each press must go back a good way.
            self.go_back(4 if self.console.in_terminal and self.ticks_per_second else 1)
        elif key in ("enter", "space") and self.play.state == "preview":
            self.play.set_state("playing")
        else:
            return self.inspector_key(key)
        return True

    def key_repeat(self, key: str) -> None:
        if self.ticks_per_second == 0 and (
            key in (*_REWIND_KEYS, "z", "u") or InputBuffer.action_of(key, self.bindings)
        ):
            if self.play.state == "playing" and self.play.world.status == "playing":
                self.key(key)
        else:
            super().key_repeat(key)

    def key_up(self, key: str) -> None:
        self._input.release(key)

    def pointer(self, pointer: Pointer) -> None:
        if self.inspector:
            super().pointer(pointer)
        elif command := self._input.gesture(pointer):
            self._act(command)

    def interrupt(self) -> None:
        if self.play.state == "playing" and self.ticks_per_second and not (self.held_still or self._bot):
            self.pause()

    def pause(self) -> None:
        if self.play.state == "playing":
            self.play.set_state("paused")
        self.console.open(PausePage(self))

    def _act(self, command: str, key: str | None = None) -> None:
        if key is not None and self.ticks_per_second:
            self._input.press(key, command)
        else:
            self._input.tap(command)
        if self.play.world.status != "playing":
            self._input.forget_taps()
        elif self.ticks_per_second == 0 and not self.held_still:
            self.tick()
        elif self.play.state == "preview":
            self.play.set_state("playing")

    # Time

    def next_commands(self) -> tuple[str, ...] | None:
        play = self.play
        if play.world.status != "playing":
            return None
        try:
            if self.history:
                self.history.note(self.ticks_per_second)
        except GameError as error:
            self.history = None
            self.console.warn(f"there is no rewind, because {error}")
        commands = tuple(play.bot_commands()) if self._bot else self._input.commands(play.world.controls.held)
        repeat = self.console.preferences["repeat"].get(game_key(play.game), [0, 0])
        if tuple(repeat) != play.world.controls.repeat:
            commands = (f"={repeat[0]},{repeat[1]}", *commands)
        return commands

    def after_tick(self) -> None:
        super().after_tick()
        world = self.play.world
        idle_turn = self.ticks_per_second == 0 and world.log and all(isinstance(e, Blocked) for e in world.log)
        if self.history and idle_turn:
            self.history.forget_last()
        if world.status != "playing":
            self._waited = 0.0
            self._enter_score()
            self._save_recording()

    def advance(self, seconds: float) -> None:
        self.idle(seconds)
        play = self.play
        self._waited += seconds
        if play.state == "paused":
            play.set_state("playing")
        if self.crash:
            return
        if self.ticks_per_second and any(map(self.console.is_held, _REWIND_KEYS)):
            self.go_back(self.clock.ticks(seconds, MOMENTS_PER_SECOND * _REWIND_SPEED))
        elif play.world.status != "playing":
            if self._waited >= _ENDING_SECONDS and not self.inspector:
                self._move_on()
        elif play.state == "preview":
            if (play.world.tick or self._bot) and self._waited >= _READY_SECONDS:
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
                self._ranked, self.crash = False, []
                self.commentator.catch_up()

    def _move_on(self) -> None:
        self._waited = 0.0
        if not self.play.between_levels:
            self.console.open(OverPage(self, self._entry, self._verdict()))
            return
        try:
            self.play.next_level()
        except Exception as error:
            self.fail(error)
        self.visuals.easing.forget()
        if self.history and self.history.by_turns:
            self.history.clear()
            self._ranked |= self._rank_is("fewest") and not (self._bot or self._trial)

    # Results

    def _rank_is(self, order: str, of: str | None = None) -> bool:
        rank = self.play.game.blueprint(self.play.level).settings.rank
        return rank.order == order and of in (None, rank.of)

    def _enter_score(self) -> None:
        value, self._entry = result(self.play), None
        if value is not None and self._ranked:
            name = self.console.preferences["name"]
            self._entry = self.console.scores.enter(table_key(self.play), value, name, self._rank_is("fewest"))

    def _verdict(self) -> str:
        value = result(self.play)
        if value is None:
            return ""
        of = self.play.game.blueprint(self.play.level).settings.rank.of.replace("_", " ").capitalize()
        return f"{of} {spell(self.play, value)}" + ("" if self._ranked else " (not ranked)")

    def _save_recording(self) -> None:
        self.finish_tick()
        # A game that was restarted and then left must not wipe out the one before it.
        if self.record and not self.crash and (self.play.world.tick or not self.record.exists()):
            try:
                save_replay(self.play, self.record)
            except (LoadError, GameError) as error:
                self.console.warn(str(error))
                self.console.failed = True

    # Showing

    def screen(self) -> Screen:
        play, banner = self.play, ""
        if play.state == "preview" and self.ticks_per_second and not self.inspector:
            banner = "READY!"
        elif play.between_levels and play.world.status == "won" and self.ticks_per_second == 0:
            banner = "SOLVED!"
        screen = self.dressed(self.hint(), banner)
        problems = self.watched.problems
        if not has_errors(problems):
            problems = [
                each for each in problems if play.state == "preview" and each.spot.line in play.level.lines
            ]
            problems = [each for each in problems if each.spot.file == play.level.file]
        return with_problems(screen, problems, play.level.file) if problems and not screen.panel else screen

    def hint(self) -> str:
        bindings = self.bindings
        own = [
            f"{keys[0].title()} {action.replace('p2.', 'P2 ').replace('_', ' ')}"
            for action, keys in bindings.items()
            if keys and action.removeprefix("p2.") not in COMPASS
        ]
        ways = {way for _, player in self.play.world.query(Player) for way in player.ways}
        arrows = [bindings[name][0] for name, way in COMPASS.items() if bindings[name] and way in ways]
        move = "Arrows" if set(arrows) <= set(COMPASS) else "/".join(arrows).upper()
        move += " and WASD" if bindings.get("p2.up") == ("w",) else ""
        clicks = any(rule.trigger == "click" for rule in self.play.world.resource(Rulebook).rules)
        kinds = self.play.world.kinds.values()
        moving = [f"{move} move"] * any(kind.find(Player) for kind in kinds) + ["Click a cell"] * clicks
        time = "Z undo  R restart" if self.ticks_per_second == 0 else "Backspace rewind"
        return "  ".join([*moving, *own, time, "Esc edit" if self._trial else "Esc menu"])


def with_problems(screen: Screen, problems: list[Problem], file: str) -> Screen:
    lines = tuple(
        Line(f"{PurePath(p.spot.file).name}:{p.spot.line}:{p.spot.column}: {p.message}", tone)  # type: ignore[arg-type]
        for p in problems[:4]
        for tone in ["bad" if p.severity == "error" else "warn"]
    )
    marks = [
        Mark(p.cell, "red" if p.severity == "error" else "orange")
        for p in problems
        if p.cell and p.spot.file == file
    ]
    return replace(screen, panel=Panel(lines=lines, place="below", columns=90), marks=(*screen.marks, *marks))
