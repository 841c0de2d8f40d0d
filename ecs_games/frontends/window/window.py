"""An arcade window that shows a console and passes it the keys and the mouse."""

import sys
from typing import Literal

import arcade
from pyglet.window import key as pyglet_key

from ecs_games.frontends.shared.frame import Frame
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.window.gamepads import Gamepads
from ecs_games.frontends.window.renderer import Renderer
from ecs_games.frontends.window.speakers import Speakers
from ecs_games.shell.console import Console
from ecs_games.shell.screen import Pointer

_SIZE, _SMALLEST = (1100, 760), (240, 240)
_UNITS_PER_CELL = 32
_KEY_NAMES = {
    "return": "enter",
    "num_enter": "enter",
    "num_add": "equal",
    "plus": "equal",
    "num_subtract": "minus",
}
_KEY_NAMES |= {side + name: name for side in "lr" for name in ("shift", "ctrl")}
_KEY_NAMES |= {"lcommand": "ctrl", "rcommand": "ctrl"}


def key_name(symbol: int) -> str:
    name = pyglet_key.symbol_string(symbol).lower()
    return _KEY_NAMES.get(name) or name.removeprefix("num_").removeprefix("_")


class ConsoleWindow(arcade.Window):
    def __init__(self, console: Console, title: str) -> None:
        self._console = console
        self._frame: Frame | None = None
        self._focused = True
        most_width, most_height = arcade.get_display_size()
        width, height = min(_SIZE[0], most_width), min(_SIZE[1], most_height * 9 // 10)
        super().__init__(width, height, title, resizable=True, antialiasing=False, vsync=True)
        self.set_minimum_size(*_SMALLEST)
        self._renderer, self._speakers, self._gamepads = Renderer(self), Speakers(console), Gamepads(console)
        self.on_resize(width, height)

    def on_update(self, delta_time: float) -> None:
        console = self._console
        console.advance(delta_time)
        cues = console.cues[:]
        console.cues.clear()
        if self._frame is not None:
            self._speakers.play([cue.name for cue in cues if cue.kind == "sound"], self._focused)
        if console.preferences["rumble"] and any(cue.kind == "shake" for cue in cues):
            self._gamepads.rumble()
        if console.fullscreen != self.fullscreen:
            self.set_fullscreen(console.fullscreen)
        while console.messages:
            print(console.messages.pop(0), file=sys.stderr)
        if not console.pages:
            arcade.exit()

    def on_draw(self) -> None:
        width, height = self.get_framebuffer_size()
        theme = THEMES[self._console.preferences["theme"]]
        self._frame = lay_out(self._console.screen(), max(width, 1), max(height, 1), theme)
        self._renderer.draw(self._frame)

    def on_resize(self, width: int, height: int) -> None:
        self._console.room = (max(width // _UNITS_PER_CELL, 8), max(height // _UNITS_PER_CELL - 3, 8))

    def on_close(self) -> None:
        self._console.quit()

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self._focused = False
        # On X11, a key that is down when focus goes would have its next press swallowed.
        getattr(self, "pressed_keys", set()).clear()
        self._console.lose_focus()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._console.key_down(key_name(symbol))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._console.key_up(key_name(symbol))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("press", x, y, button != arcade.MOUSE_BUTTON_LEFT)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("release", x, y, button != arcade.MOUSE_BUTTON_LEFT)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._point("drag", x, y, not buttons & arcade.MOUSE_BUTTON_LEFT)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point("move", x, y)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self._point("scroll", x, y, scroll_y < 0)

    def _point(
        self,
        kind: Literal["press", "drag", "release", "move", "scroll"],
        x: float,
        y: float,
        secondary: bool = False,
    ) -> None:
        frame, y = self._frame, self.height - y
        if frame is not None:
            ratio = frame.width / max(self.width, 1)
            pixel = (x * ratio, y * ratio)
            self._console.pointer(Pointer(kind, x, y, frame.cell_at(*pixel), frame.item_at(*pixel), secondary))
