"""An arcade view that shows a console and passes it the keys and the mouse."""

import sys
from contextlib import suppress

import arcade

from ecs_games.frontends.shared.frame import Frame
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.window.gamepads import Gamepads
from ecs_games.frontends.window.keyboard import Keyboard
from ecs_games.frontends.window.quitting import close_windows_on_cmd_q
from ecs_games.frontends.window.renderer import Renderer
from ecs_games.frontends.window.speakers import Speakers
from ecs_games.loading.problems import printable
from ecs_games.shell.console import Console
from ecs_games.shell.screen import Pointer, PointerKind, Screen

_ROUNDING = 1e-6


class ConsoleView(arcade.View):
    def __init__(self, console: Console, window: arcade.Window | None = None) -> None:
        super().__init__(window)
        self._console = console
        self._frame: Frame | None = None
        self._focused, self._has_quit = True, False
        self._was_fullscreen = console.fullscreen = self.window.fullscreen
        self._renderer = Renderer(self.window)
        self._speakers, self._gamepads = Speakers(console), Gamepads(console)
        self._keyboard, self._notches = Keyboard(console, self.window), 0.0
        self._console.fit_to(*self.window.get_size())
        close_windows_on_cmd_q()

    def on_quit(self) -> None:
        """The player has quit. Unless this is overridden, `arcade.run` returns."""
        arcade.exit()

    def on_show_view(self) -> None:
        self._focused, self._has_quit = True, False
        self._console.fit_to(*self.window.get_size())
        self._gamepads.listen()

    def on_hide_view(self) -> None:
        self._console.lose_focus()
        self._speakers.play([], focused=False)
        self._gamepads.let_go()

    def on_update(self, delta_time: float) -> None:
        console = self._console
        console.advance(delta_time)
        cues = console.cues[:]
        console.cues.clear()
        if self._frame is not None:
            sounds = [cue.name for cue in cues if cue.kind == "sound"]
            self._speakers.play(sounds, self._focused and bool(console.pages))
        if console.preferences["rumble"] and any(cue.kind == "shake" for cue in cues):
            self._gamepads.rumble()
        # The window's owner may switch it too, so only a change that the player asks for is passed on.
        if console.fullscreen != self._was_fullscreen:
            self.window.set_fullscreen(console.fullscreen)
        self._was_fullscreen = console.fullscreen = self.window.fullscreen
        self._print_messages()
        if not console.pages and not self._has_quit:
            self._has_quit = True
            self.on_quit()

    def on_draw(self) -> None:
        self._console.draw(self._draw)

    def on_resize(self, width: int, height: int) -> None:
        self._console.fit_to(width, height)

    def on_close(self) -> bool:
        """The window stays open while a page asks about unsaved work."""
        self._console.quit()
        self._print_messages()
        self._has_quit = not self._console.pages
        return not self._has_quit

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self._focused = False
        self._keyboard.forget()
        self._console.lose_focus()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._keyboard.press(symbol, modifiers)

    def on_text(self, text: str) -> None:
        self._console.character(text)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keyboard.release(symbol)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("press", x, y, button != arcade.MOUSE_BUTTON_LEFT, bool(modifiers & arcade.key.MOD_CTRL))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("release", x, y, button != arcade.MOUSE_BUTTON_LEFT)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._point("drag", x, y, not buttons & arcade.MOUSE_BUTTON_LEFT)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point("move", x, y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._console.pointer(Pointer("move"))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """A trackpad sends parts of a notch, which add up. With Shift, macOS turns a wheel sideways."""
        turned = scroll_y or scroll_x * self._console.is_held("shift")
        self._notches = turned + (self._notches if turned * self._notches >= 0 else 0)
        if abs(self._notches) >= 1 - _ROUNDING:
            self._point("scroll", x, y, self._notches < 0, self._console.is_held("ctrl"))
            self._notches = 0

    def _draw(self, screen: Screen) -> None:
        self._frame = self._lay_out(screen)
        self._renderer.draw(self._frame)

    def _lay_out(self, screen: Screen) -> Frame:
        width, height = self.window.get_framebuffer_size()
        return lay_out(screen, max(width, 1), max(height, 1), THEMES[self._console.preferences["theme"]])

    def _print_messages(self) -> None:
        while self._console.messages:
            # The terminal that the window came from may have been closed.
            with suppress(OSError):
                print(printable(self._console.messages.pop(0)), file=sys.stderr)

    def _point(
        self, kind: PointerKind, x: float, y: float, secondary: bool = False, ctrl: bool = False
    ) -> None:
        frame, y = self._frame, self.height - y
        if frame is not None:
            ratio = frame.width / max(self.width, 1)
            self._console.pointer(frame.pointer(kind, x, y, ratio)._replace(secondary=secondary, ctrl=ctrl))
