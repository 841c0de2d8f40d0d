"""The window. Only this package imports arcade, and only when a window is wanted."""

import os
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ecs_games.core.collector import gc_frozen
from ecs_games.shell.console import Console

if TYPE_CHECKING:
    import arcade


ADD_ARCADE = "pip install --no-deps arcade==3.3.3"
"""arcade asks for a pymunk that Python 3.14 cannot install, and runs as well on the newer one that we bring."""


class NoWindowError(Exception):
    """A window cannot be opened here. The message says what is missing."""


def has_arcade() -> bool:
    return find_spec("arcade") is not None


def open_window(console: Console, title: str) -> "arcade.Window":
    has_display = os.environ.get("DISPLAY") or "ARCADE_HEADLESS" in os.environ
    lacks = []
    if sys.platform not in ("win32", "darwin") and not has_display:
        lacks.append("there is no display")
    if not has_arcade():
        lacks.append(f"arcade is not installed; add it with `{ADD_ARCADE}`")
    if lacks:
        raise NoWindowError(", and ".join(lacks))
    try:
        with gc_frozen():
            from ecs_games.frontends.window.window import ConsoleWindow

            return ConsoleWindow(console, title)
    except Exception as error:
        raise NoWindowError(f"{error}; it needs a display with OpenGL 3.3") from None
