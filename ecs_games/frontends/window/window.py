"""The window that the commands open."""

import arcade

from ecs_games.frontends.window.console_view import ConsoleView
from ecs_games.shell.console import Console

_SIZE, _SMALLEST = (1100, 760), (240, 240)


def console_window(console: Console, title: str) -> arcade.Window:
    most_width, most_height = arcade.get_display_size()
    width, height = min(_SIZE[0], most_width), min(_SIZE[1], most_height * 9 // 10)
    window = arcade.Window(width, height, title, resizable=True, antialiasing=False, vsync=True)
    window.set_minimum_size(*_SMALLEST)
    window.show_view(ConsoleView(console, window))
    return window
