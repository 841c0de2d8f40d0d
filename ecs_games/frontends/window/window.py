"""The window that the commands open."""

import signal

import arcade
import pyglet

from ecs_games.frontends.window.console_view import ConsoleView
from ecs_games.frontends.window.quitting import answering_signals
from ecs_games.shell.console import Console

_SIZE, _SMALLEST = (1100, 760), (240, 240)


class ConsoleWindow(arcade.Window):
    def __init__(self, console: Console, title: str) -> None:
        super().__init__(*_first_size(), title, resizable=True, antialiasing=False, vsync=True)
        self._console = console
        self.set_minimum_size(*_SMALLEST)
        self.show_view(ConsoleView(console, self))

    def run(self, view: arcade.View | None = None) -> None:
        with answering_signals(self._answer_signal):
            super().run(view)

    def _answer_signal(self, number: int) -> None:
        if number == signal.SIGINT:
            self._console.quit()
        else:
            self._console.abandon()


def _first_size() -> tuple[int, int]:
    screen = pyglet.display.get_display().get_default_screen()
    # macOS measures its screen as it does a window. The others measure it in pixels.
    is_in_pixels = pyglet.compat_platform != "darwin" and not pyglet.options.headless
    scale = screen.get_scale() if is_in_pixels else 1
    return min(_SIZE[0], int(screen.width / scale)), min(_SIZE[1], int(screen.height / scale * 0.9))
