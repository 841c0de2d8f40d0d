"""Gamepads, as keys named `pad1.up`, `pad2.a` and so on. They are optional, and may come and go."""

from contextlib import suppress
from functools import cache
from typing import Any

import pyglet

from ecs_games.shell.console import Console

_DEAD_ZONE = 0.5
_RUMBLE_STRENGTH, _RUMBLE_SECONDS = 0.7, 0.25


@cache
def _manager() -> Any:
    return pyglet.input.ControllerManager()


class Gamepads:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._pads: dict[Any, str] = {}
        self._down: dict[tuple[Any, str], str] = {}

    def listen(self) -> None:
        # Looking for controllers raises on a machine that has no input devices to look at.
        with suppress(Exception):
            _manager().push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for controller in _manager().get_controllers():
                self.connect(controller)

    def let_go(self) -> None:
        """Leave the pads free for whichever view comes next."""
        with suppress(Exception):
            _manager().remove_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
        for controller in list(self._pads):
            self.disconnect(controller)
            with suppress(Exception):
                controller.close()

    def connect(self, controller: Any) -> None:
        try:
            controller.open()
        except Exception as error:
            self._console.warn(f"a gamepad cannot be opened: {error}")
            return
        self._pads[controller] = "pad2" if "pad1" in self._pads.values() else "pad1"
        controller.push_handlers(self)

    def disconnect(self, controller: Any) -> None:
        if controller in self._pads:
            for pad, part in list(self._down):
                if pad is controller:
                    self._set(pad, part, None)
            del self._pads[controller]
            controller.remove_handlers(self)
            self._console.lose_focus()

    def rumble(self) -> None:
        for controller in self._pads:
            with suppress(Exception):
                controller.rumble_play_strong(_RUMBLE_STRENGTH, _RUMBLE_SECONDS)

    def on_button_press(self, pad: Any, button: str) -> None:
        self._set(pad, button, button)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._set(pad, button, None)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self.on_stick_motion(pad, "dpad", vector)

    def on_stick_motion(self, pad: Any, part: str, vector: Any) -> None:
        x, y = vector
        way = ("right" if x > 0 else "left") if abs(x) > abs(y) else ("up" if y > 0 else "down")
        self._set(pad, part, way if max(abs(x), abs(y)) >= _DEAD_ZONE else None)

    def _set(self, pad: Any, part: str, name: str | None) -> None:
        key = f"{self._pads[pad]}.{name}" if name and pad in self._pads else None
        before = self._down.pop((pad, part), None)
        if before and before != key:
            self._console.key_up(before)
        if key:
            self._down[pad, part] = key
            self._console.key_down(key)
