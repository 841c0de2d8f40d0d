"""What live play and a replay share: a playthrough on show, with its sparks and the inspector."""

from dataclasses import replace
from pathlib import Path

from ecs_games.components import Gallery
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.scene import Scene
from ecs_games.shell.animator import Animator
from ecs_games.shell.clock import Clock
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_crash
from ecs_games.shell.cues import CueMaker
from ecs_games.shell.inspecting.inspector import TABS, Inspector
from ecs_games.shell.inspecting.rule_matches import RuleMatches
from ecs_games.shell.pages.page import Page
from ecs_games.shell.problem_display import crash_panel
from ecs_games.shell.reading import Reading
from ecs_games.shell.screen import Pointer, Screen
from ecs_games.shell.visual_effects import VisualEffects
from ecs_games.systems import render

INSPECTOR_HINT = "F5 run/stop  F6 tick  F7 system  F8 view  F9 boxes  F10 paths  I close"
_PAD_HINT = "Left shoulder view  Right shoulder tick  X run/stop  Y system  Start menu"
_PAD_KEYS = {"leftshoulder": "f8", "rightshoulder": "f6", "x": "f5", "y": "f7"}


class Stage(Page):
    record: Path | None = None

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self.inspector: Inspector | None = None
        self.held_still = False
        self.high_score = 0
        self.haste = 1.0
        """How fast turns are shown."""
        self._seconds = 0.0
        self._undrawable = False

    def show(self, play: Playthrough) -> None:
        self.play = play
        self.crash: list[str] = []
        self.clock, self.reading = Clock(), Reading()
        self.visuals = VisualEffects(self.console.cues.append)
        self.animator = Animator(self.visuals.cue)
        self.cue_maker = CueMaker(play, self.animator.cue)
        self.inspector = self.inspector and Inspector()
        self.console.sounds = play.world.resource(Gallery).sounds
        clock = play.game.settings.clock
        self.ticks_per_second: float = 60 if clock == "real" else 0 if clock == "turn" else clock

    def next_commands(self) -> tuple[str, ...] | None:
        """The commands for a tick that is about to begin, or None if there is to be no tick."""
        raise NotImplementedError

    @property
    def is_reading(self) -> bool:
        """Words are waiting to be read. With the inspector they pass like any other tick."""
        return not self.inspector and self.reading.speech(self.play.world) is not None

    @property
    def turns_own_pages(self) -> bool:
        return True

    def tick(self, one_system: bool = False) -> None:
        if self.crash or self.is_reading:
            return
        inspector = self.inspector
        try:
            commands = () if inspector and inspector.mid_tick else self.next_commands()
            if commands is None:
                return
            self.animator.before_tick(self.play.world, self.console.preferences["animate"] and not inspector)
            if inspector is None:
                self.play.step(*commands)
            else:
                (inspector.step_system if one_system else inspector.step_tick)(self.play, commands)
        except Exception as error:
            self.fail(error)
        else:
            if not (inspector and inspector.mid_tick):
                self.after_tick()

    def after_tick(self) -> None:
        self.cue_maker.after_tick()
        self.play.world.kept(RuleMatches).note(self.play.world)
        self.animator.after_tick(self.play.world)

    def fail(self, error: Exception) -> None:
        self.crash = self.report(error)
        self.console.report_crash(self.crash)

    def cannot_draw(self, error: Exception) -> bool:
        # A system that raised may have left the world unfit to draw, and then its error is the one that helps.
        if not self.crash:
            self.fail(error)
        self._undrawable = True
        return True

    def report(self, error: Exception) -> list[str]:
        return describe_crash(error, self.play, self.record)

    def finish_tick(self) -> None:
        if self.inspector and self.inspector.mid_tick:
            self.tick()

    def idle(self, seconds: float) -> None:
        self._seconds += seconds
        self.reading.advance(seconds * self.haste)
        speech = self.reading.speech(self.play.world)
        if speech and self.turns_own_pages and self.reading.has_had_time(speech):
            self.reading.turn_page()
        self.visuals.advance(seconds)
        self.animator.advance(seconds * self.haste)

    def inspector_key(self, key: str) -> bool:
        inspector, key = self.inspector, _PAD_KEYS.get(key.partition(".")[2], key)
        if key in ("i", "f3"):
            self.finish_tick()
            self.inspector = None if inspector else Inspector()
            self.held_still = inspector is None and self.ticks_per_second > 0
        elif inspector is None:
            return False
        elif key == "f5":
            self.held_still = not self.held_still
        elif key in ("f6", "f7"):
            self.held_still = True
            self.tick(one_system=key == "f7")
        elif key == "f8":
            inspector.tab, inspector.scroll = (inspector.tab + 1) % len(TABS), 0
        elif key == "f9":
            inspector.show_colliders = not inspector.show_colliders
        elif key == "f10":
            inspector.show_targets = not inspector.show_targets
        elif key in ("pageup", "pagedown"):
            inspector.page(1 if key == "pagedown" else -1)
        else:
            return False
        return True

    def key_repeat(self, key: str) -> None:
        if key in ("f6", "f7", "pageup", "pagedown"):
            self.inspector_key(key)

    def pointer(self, pointer: Pointer) -> None:
        if self.inspector and pointer.kind == "scroll":
            self.inspector_key("pagedown" if pointer.secondary else "pageup")
        elif self.inspector and pointer.kind == "press" and pointer.item is not None and not self.crash:
            self.inspector_key(self.inspector.press(self.play.world, pointer.item) or "")
        elif self.inspector and pointer.kind == "press" and pointer.cell is not None:
            self.inspector.select(self.play.world, pointer.cell)

    def guide(self, tracker: Tracker) -> None:
        """Tell it what the world cannot. A replay has no cursor, so there it goes by the clicks."""
        tracker.display, board, controls = self.console.display, self.play.world.board, self.play.world.controls
        if inputs_of(self.play).pointer:
            cells = (*controls.clicks, *controls.right_clicks, *(end for _, end in controls.drags))
            tracker.cursor = cells[-1] if cells else tracker.cursor or (board.width // 2, board.height // 2)

    def dressed(self, hint: str, banner: str = "") -> Screen:
        play, world = self.play, self.play.world
        self._undrawable &= bool(self.crash)
        if self._undrawable:
            scene = Scene(world.board.width, world.board.height, (), (), view=self.visuals.tracker.view)
        else:
            seconds = self._seconds if world.rate == 1 or play.state == "preview" else None
            is_running = world.rate > 1 and play.state == "playing" and not self.inspector
            self.visuals.easing.ticks_behind = self.clock.ticks_behind if is_running else 0.0
            self.guide(self.visuals.tracker)
            scene = render(world, seconds, self.high_score, self.visuals.easing, self.visuals.tracker)
        scene = self.animator.dress(replace(scene, banner=banner or scene.banner), world, self.high_score)
        scene = replace(scene, speech=self.reading.speech(world), banner="") if scene.speech else scene
        if self.inspector and not self.console.in_terminal:
            scene = replace(scene, overlays=(*scene.overlays, *self.inspector.lines_over_board(world)))
        screen = self.visuals.dress(scene, self.console.preferences["shake"])
        title = play.title
        if self.crash:
            panel = crash_panel(self.crash)
            return replace(screen, title=title, panel=panel, hint="Save a fix to play on  R restart  Esc menu")
        if self.inspector is None:
            return replace(screen, title=title, hint=hint)
        marks = tuple(self.inspector.marks(world, self.console.in_terminal))
        panel = self.inspector.panel(world, is_running=not self.held_still)
        hint = _PAD_HINT if self.console.by_pad else INSPECTOR_HINT
        return replace(screen, title=title, hint=hint, panel=panel, marks=marks)
