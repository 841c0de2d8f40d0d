"""Run the ticks of a playthrough, and show it with sounds, sparks and animation. Errors end up here too."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from ecs_games.components import Gallery
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.frame import draw_frame
from ecs_games.scene.scene import Scene
from ecs_games.shell.clock import Clock, tick_rate
from ecs_games.shell.console import Console
from ecs_games.shell.input.prompts import reworded
from ecs_games.shell.inspecting.inspector import Inspector
from ecs_games.shell.inspecting.rule_matches import RuleMatches
from ecs_games.shell.playing.animator import Animator
from ecs_games.shell.playing.cues import CueMaker
from ecs_games.shell.playing.dialogue import DialogueBox
from ecs_games.shell.playing.visual_effects import VisualEffects
from ecs_games.shell.problem_display import crash_panel
from ecs_games.shell.screen import Mark, Screen


class TickSource(Protocol):
    """Where a presenter's commands come from: live play, or a replay."""

    def next_commands(self) -> tuple[str, ...] | None:
        """The commands for a tick that is about to begin, or None if there is to be no tick."""

    def after_tick(self) -> None: ...

    def describe_error(self, error: Exception) -> list[str]: ...


class Presenter:
    def __init__(self, console: Console, source: TickSource, play: Playthrough) -> None:
        self._console, self._source = console, source
        self.inspector: Inspector | None = None
        self.is_stopped = False
        """The inspector or the player has stopped the clock. Single ticks can still be run."""
        self.speed = 1.0
        """How fast turns are animated, and dialogue is read."""
        self._seconds = 0.0
        self._undrawable = False
        self.show(play)

    def show(self, play: Playthrough) -> None:
        self.play = play
        self.crash: list[str] = []
        self.clock, self.dialogue = Clock(), DialogueBox(self._reworded)
        self.visuals = VisualEffects(self._console.cues.append)
        self.animator = Animator(self.visuals.cue)
        # If it has been on show before, each cue would be played twice.
        play.listeners.clear()
        self.cue_maker = CueMaker(play, self.animator.cue)
        self.inspector = self.inspector and Inspector()
        self._console.sounds = play.world.resource(Gallery).sounds
        self.ticks_per_second = tick_rate(play, turns_per_second=0)

    @property
    def by_turns(self) -> bool:
        return self.ticks_per_second == 0

    @property
    def is_reading(self) -> bool:
        """Words are waiting to be read. With the inspector they pass like any other tick."""
        return not self.inspector and self.dialogue.speech(self.play.world) is not None

    @property
    def is_mid_tick(self) -> bool:
        """The inspector has run some of this tick's systems, and not all."""
        return bool(self.inspector and self.inspector.mid_tick)

    def tick(self, one_system: bool = False) -> None:
        if self.crash or self.is_reading:
            return
        play, inspector = self.play, self.inspector
        try:
            commands = () if self.is_mid_tick else self._source.next_commands()
            if commands is None:
                return
            self.animator.before_tick(play.world, self._console.preferences["animate"] and not inspector)
            if inspector is None:
                play.step(*commands)
            else:
                (inspector.step_system if one_system else inspector.step_tick)(play, commands)
        except Exception as error:
            self.fail(error)
            return
        if not self.is_mid_tick:
            self.cue_maker.after_tick()
            play.world.cache.get(RuleMatches).note(play.world)
            self.animator.after_tick(play.world)
            self._source.after_tick()

    def finish_tick(self) -> None:
        if self.is_mid_tick:
            self.tick()

    def attempt(self, work: Callable[[], object]) -> None:
        """Do something in which a game's own rules or Python may raise."""
        try:
            work()
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        self.crash = self._source.describe_error(error)
        self._console.report_crash(self.crash)

    def cannot_draw(self, error: Exception) -> None:
        # A system that raised may have left the world unfit to draw, and then its error is the one that helps.
        if not self.crash:
            self.fail(error)
        self._undrawable = True

    def animate(self, seconds: float, turns_pages: bool) -> None:
        """With `turns_pages`, words go away by themselves once there has been time to read them."""
        self._seconds += seconds
        self.dialogue.advance(seconds * self.speed)
        speech = self.dialogue.speech(self.play.world)
        if speech and turns_pages and self.dialogue.has_had_time(speech):
            self.dialogue.turn_page()
        self.visuals.advance(seconds)
        self.animator.advance(seconds * self.speed)

    def screen(self, hint: str, banner: str = "", high_score: int = 0) -> Screen:
        world, scene = self.play.world, self._scene(high_score)
        scene = self.animator.applied_to(replace(scene, banner=banner or scene.banner), world, high_score)
        scene = replace(scene, speech=self.dialogue.speech(world), banner="") if scene.speech else scene
        if (self._console.by_touch or self._console.by_pad) and (scene.banner or scene.log.entries):
            log = scene.log._replace(entries=tuple(map(self._reworded, scene.log.entries)))
            scene = replace(scene, banner=self._reworded(scene.banner), log=log)
        if self.inspector and not self._console.in_terminal:
            scene = replace(scene, overlays=(*scene.overlays, *self.inspector.lines_over_board(world)))
        screen = self.visuals.screen_of(scene, self._console.preferences["shake"])
        panel = crash_panel(self.crash, self._console.has_tools) if self.crash else None
        if self.crash:
            hint = "Fix it to play on  " * self._console.has_tools + "R restart  Esc menu"
        marks = tuple(Mark(cell, color, "tint") for cell, color in self.play.marks.items())
        return replace(screen, title=self.play.title, hint=hint, panel=panel, marks=marks)

    def _reworded(self, words: str) -> str:
        return reworded(words, self.play.game.blueprint(self.play.level).settings, self._console)

    def _scene(self, high_score: int) -> Scene:
        play, world, visuals = self.play, self.play.world, self.visuals
        self._undrawable &= bool(self.crash)
        if self._undrawable:
            return Scene(world.board.width, world.board.height, (), (), view=visuals.tracker.view)
        seconds = self._seconds if world.rate == 1 or play.state == "preview" else None
        is_running = world.rate > 1 and play.state == "playing" and not self.inspector
        visuals.easing.ticks_behind = self.clock.ticks_behind if is_running else 0.0
        return draw_frame(world, seconds, high_score, visuals.easing, visuals.tracker)
