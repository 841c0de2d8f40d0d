"""The keys and clicks that work a stage's inspector, and its panel beside the board."""

from dataclasses import replace

from ecs_games.shell.console import Console
from ecs_games.shell.inspecting.inspector import TABS, Inspector
from ecs_games.shell.screen import Pointer, Screen
from ecs_games.shell.stage import Stage

_HINT = "F5 run/stop  F6 tick  F7 system  F8 view  F9 boxes  F10 paths  I close"
_PAD_HINT = "Left shoulder view  Right shoulder tick  X run/stop  Y system  Start menu"
_PAD_KEYS = {"leftshoulder": "f8", "rightshoulder": "f6", "x": "f5", "y": "f7"}


class InspectorControls:
    def __init__(self, console: Console, stage: Stage) -> None:
        self._console, self._stage = console, stage

    def toggle(self) -> None:
        stage = self._stage
        stage.finish_tick()
        stage.inspector = None if stage.inspector else Inspector()
        stage.held_still = stage.inspector is not None and not stage.by_turns

    def key(self, key: str) -> bool:
        stage, inspector = self._stage, self._stage.inspector
        key = _PAD_KEYS.get(key.partition(".")[2], key)
        if key in ("i", "f3") and self._console.has_tools:
            self.toggle()
        elif inspector is None:
            return False
        elif key == "f5":
            stage.held_still = not stage.held_still
        elif key in ("f6", "f7"):
            stage.held_still = True
            stage.tick(one_system=key == "f7")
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
            self.key(key)

    def pointer(self, pointer: Pointer) -> None:
        inspector, world = self._stage.inspector, self._stage.play.world
        if inspector and pointer.kind == "scroll":
            self.key("pagedown" if pointer.secondary else "pageup")
        elif inspector and pointer.kind == "press" and pointer.item is not None and not self._stage.crash:
            self.key(inspector.press(world, pointer.item) or "")
        elif inspector and pointer.kind == "press" and pointer.cell is not None:
            inspector.select(world, pointer.cell)

    def added_to(self, screen: Screen) -> Screen:
        stage, inspector = self._stage, self._stage.inspector
        if inspector is None or stage.crash:
            return screen
        marks = tuple(inspector.marks(stage.play.world, self._console.in_terminal))
        panel = inspector.panel(stage.play.world, is_running=not stage.held_still)
        return replace(screen, hint=_PAD_HINT if self._console.by_pad else _HINT, panel=panel, marks=marks)
