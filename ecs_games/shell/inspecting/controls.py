"""The keys and clicks that work a presenter's inspector, and its panel beside the board."""

from dataclasses import replace

from ecs_games.shell.console import Console
from ecs_games.shell.inspecting.inspector import TABS, Inspector
from ecs_games.shell.playing.presenter import Presenter
from ecs_games.shell.screen import Pointer, Screen

_HINT = "F5 run/stop  F6 tick  F7 system  F8 view  F9 boxes  F10 paths  I close"
_PAD_HINT = "Left shoulder view  Right shoulder tick  X run/stop  Y system  Start menu"
_PAD_KEYS = {"leftshoulder": "f8", "rightshoulder": "f6", "x": "f5", "y": "f7"}


class InspectorControls:
    def __init__(self, console: Console, presenter: Presenter) -> None:
        self._console, self._presenter = console, presenter

    def toggle(self) -> None:
        presenter = self._presenter
        presenter.finish_tick()
        presenter.inspector = None if presenter.inspector else Inspector()
        presenter.is_stopped = presenter.inspector is not None and not presenter.by_turns

    def key(self, key: str) -> bool:
        presenter, inspector = self._presenter, self._presenter.inspector
        key = _PAD_KEYS.get(key.partition(".")[2], key)
        if key in ("i", "f3") and self._console.has_tools:
            self.toggle()
        elif inspector is None:
            return False
        elif key == "f5":
            presenter.is_stopped = not presenter.is_stopped
        elif key in ("f6", "f7"):
            presenter.is_stopped = True
            presenter.tick(one_system=key == "f7")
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
        inspector, world = self._presenter.inspector, self._presenter.play.world
        if inspector and pointer.kind == "scroll":
            self.key("pagedown" if pointer.secondary else "pageup")
        elif inspector and pointer.kind == "press" and pointer.item is not None and not self._presenter.crash:
            self.key(inspector.press(world, pointer.item) or "")
        elif inspector and pointer.kind == "press" and pointer.cell is not None:
            inspector.select(world, pointer.cell)

    def added_to(self, screen: Screen) -> Screen:
        presenter, inspector = self._presenter, self._presenter.inspector
        if inspector is None or presenter.crash:
            return screen
        marks = tuple(inspector.marks(presenter.play.world, self._console.in_terminal))
        panel = inspector.panel(presenter.play.world, is_running=not presenter.is_stopped)
        return replace(screen, hint=_PAD_HINT if self._console.by_pad else _HINT, panel=panel, marks=marks)
