"""Pass a window's keys to the console, whatever the system and the keyboard's layout."""

import arcade
from pyglet.window import key as pyglet_key

from ecs_games.frontends.window.key_places import place_of
from ecs_games.loading.language.keys import KEY_NAMES
from ecs_games.shell.console import MODIFIERS, Console

_RENAMED = {
    "return": "enter",
    "num_enter": "enter",
    "num_add": "equal",
    "plus": "equal",
    "num_subtract": "minus",
}
_RENAMED |= {side + name: name for side in "lr" for name in ("shift", "ctrl")}
_RENAMED |= {"lcommand": "ctrl", "rcommand": "ctrl"}


def key_name(symbol: int | None, place: str | None) -> str | None:
    """By what it types. Where that is no key of ours, as on a Russian keyboard, by where it lies."""
    if symbol is None:
        return place
    name = pyglet_key.symbol_string(symbol).lower()
    name = _RENAMED.get(name) or name.removeprefix("num_").removeprefix("_")
    return place if place and name not in KEY_NAMES else name


class Keyboard:
    def __init__(self, console: Console, window: arcade.Window) -> None:
        self._console, self._window = console, window
        self._down: dict[str | int | None, str] = {}
        """A key is let go under the name that it went down with, whatever Shift has done meanwhile."""

    def press(self, symbol: int | None, modifiers: int) -> None:
        place = place_of(self._window, symbol)
        if (name := key_name(symbol, place)) is None:
            return
        if place:
            self._console.layout[place] = name
        self._down[place or symbol] = name
        self._console.key_down(name)
        # macOS never says that a key has come up while Cmd is down.
        if modifiers & pyglet_key.MOD_COMMAND:
            for key in [key for key, held in self._down.items() if held not in MODIFIERS]:
                self._console.key_up(self._down.pop(key))

    def release(self, symbol: int | None) -> None:
        place = place_of(self._window, symbol)
        if name := self._down.pop(place or symbol, None):
            self._console.key_up(name)

    def forget(self) -> None:
        self._down.clear()
        # On X11, a key that is down when focus goes would have its next press swallowed.
        getattr(self._window, "pressed_keys", set()).clear()
