"""Where on the keyboard a key lies, named as on an American one. pyglet says only what the key types."""

from contextlib import suppress
from importlib import import_module
from typing import Any

import pyglet

from ecs_games.shell.input.keymap import PUNCTUATION


def _places(rows: dict[int, str]) -> dict[int, str]:
    """From runs of keys, each under the code of its first. A space is a key that is of no use."""
    codes = ((first + at, char) for first, row in rows.items() for at, char in enumerate(row))
    return {code: PUNCTUATION.get(char, char) for code, char in codes if char != " "}


_PC = _places({2: "1234567890-=", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm,./"})
_MAC = _places({0: "asdfhgzxcv bqweryt123465=97-80 ou ip lj k  ,/nm."})
_X11_OFFSET, _USER_KEY_BITS, _TO_SCAN_CODE = 8, 32, 0


def place_of(window: Any, symbol: int | None) -> str | None:
    """For the key whose event is being handled."""
    # Where the system will not say, as with no display, keys go by their names alone.
    with suppress(Exception):
        if pyglet.compat_platform == "darwin":
            return _on_macos()
        if symbol is not None:
            return _on_windows(symbol) if pyglet.compat_platform == "win32" else _on_x11(window, symbol)
    return None


def _on_macos() -> str | None:
    application = import_module("pyglet.app.cocoa").NSApplication.sharedApplication()
    event = application.currentEvent()
    # Asking any other event for its key raises in Cocoa, where Python cannot catch it.
    cocoa = import_module("pyglet.libs.darwin.cocoapy")
    return _MAC.get(event.keyCode()) if event.type() in (cocoa.NSKeyDown, cocoa.NSKeyUp) else None


def _on_windows(symbol: int) -> str | None:
    user32 = import_module("pyglet.libs.win32")._user32
    if symbol >> _USER_KEY_BITS:
        virtual_key = symbol >> _USER_KEY_BITS
    elif symbol < 128:
        virtual_key = ord(chr(symbol).upper()) if chr(symbol).isalnum() else user32.VkKeyScanW(symbol) & 0xFF
    else:
        return None
    return _PC.get(user32.MapVirtualKeyW(virtual_key, _TO_SCAN_CODE))


def _on_x11(window: Any, symbol: int) -> str | None:
    xlib = import_module("pyglet.libs.x11.xlib")
    code = symbol >> _USER_KEY_BITS or xlib.XKeysymToKeycode(window._x_display, symbol)
    return _PC.get(code - _X11_OFFSET)
