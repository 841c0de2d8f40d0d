"""The window. Only this package imports arcade, and only when a window is wanted."""

import os
import sys
from typing import TYPE_CHECKING

from ecs_games.core.collector import for_good
from ecs_games.shell.console import Console

if TYPE_CHECKING:
    import arcade


class NoWindowError(Exception):
    """A window cannot be opened here. The message says what is missing."""


def open_window(console: Console, title: str) -> "arcade.Window":
    has_display = os.environ.get("DISPLAY") or "ARCADE_HEADLESS" in os.environ
    if sys.platform not in ("win32", "darwin") and not has_display:
        raise NoWindowError("there is no display")
    try:
        with for_good():
            from ecs_games.frontends.window.window import console_window

            return console_window(console, title)
    except Exception as error:
        raise NoWindowError(f"{error}; it needs a display with OpenGL 3.3") from None
