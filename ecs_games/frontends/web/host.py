"""The console in a page. Each frame the script sends what has happened, and gets back what has changed."""

import json
import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ecs_games.frontends.shared import synth
from ecs_games.frontends.shared.art.easel import Easel
from ecs_games.frontends.shared.frame import Frame, Rect
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.web.canvas_easel import css
from ecs_games.frontends.web.frame_diff import FrameDiffer
from ecs_games.frontends.web.keyboard import key_name
from ecs_games.frontends.web.touch.button_drawing import draw_buttons
from ecs_games.frontends.web.touch.button_layout import TARGET, Button
from ecs_games.frontends.web.touch.fingers import Fingers
from ecs_games.frontends.web.touch.gestures import Surface
from ecs_games.frontends.web.touch.screen_layout import lay_out_for_fingers, text_box
from ecs_games.shell.console import Console
from ecs_games.shell.input.touch import PAUSE, Touch
from ecs_games.shell.screen import PointerKind, Screen

_MOUSE = -1
"""While the mouse presses an on-screen button, it counts as the finger with this number."""
_SHAKE_BUZZ, _LONG_PRESS_BUZZ = 120, 20
"""In milliseconds of vibration."""
_COLORS = {
    name: {part: css(color) for part, color in asdict(theme).items() if isinstance(color, tuple)}
    for name, theme in THEMES.items()
}


class Host:
    def __init__(self, easel: Easel[Any], script: Any, begin: Callable[[Console], None]) -> None:
        """`begin` opens the first page, and does so again if the player leaves it."""
        self.console = Console()
        self.console.can_quit = False
        self._script, self._begin = script, begin
        self._surface = Surface(self.console)
        self._differ, self._fingers = FrameDiffer(easel, script.keepPicture), Fingers(self._surface)
        self._width, self._height, self._ratio = 640.0, 480.0, 1.0
        self._frame: Frame | None = None
        self._keys: dict[str, str] = {}
        self._sounds: dict[bytes, int] = {}
        self._sent_state: dict[str, object] = {}
        self._has_focus, self._may_play_sound = True, False
        self._touch, self._typing_box = Touch(), Rect(0, 0, 1, 1)
        self._uses_mouse = True

    def frame(self, seconds: float, events: str) -> str:
        console = self.console
        for name, *details in json.loads(events):
            getattr(self, f"_on_{name}")(*details)
        if not console.pages:
            self._begin(console)
        long_pressed = self._fingers.advance(seconds)
        console.advance(seconds)
        self._touch = console.touch()
        target = TARGET if console.by_touch and self._touch.taps_cells else None
        console.fit_to(int(self._width), int(self._height), target)
        news = {"frame": console.draw(self._draw), "messages": console.messages[:], **self._cues(long_pressed)}
        console.messages.clear()
        state = self._state()
        news |= {name: value for name, value in state.items() if self._sent_state.get(name, ...) != value}
        self._sent_state = state
        return json.dumps(news, separators=(",", ":"))

    def _draw(self, screen: Screen) -> dict[str, Any]:
        console, finger = self.console, math.ceil(TARGET * self._ratio)
        size = max(round(self._width * self._ratio), 1), max(round(self._height * self._ratio), 1)
        theme = THEMES[console.preferences["theme"]]
        if console.by_touch:
            empty = Frame(*size, theme, finger)
            frame, placed = lay_out_for_fingers(console, screen, self._touch, empty, self._ratio)
            buttons, self._typing_box = placed.buttons, text_box(placed, frame)
        else:
            frame = lay_out(screen, *size, theme)
            shows_pause = self._uses_mouse and self._touch.world
            buttons = (Button(PAUSE, Rect(finger // 8, finger // 8, finger, finger)),) if shows_pause else ()
        frame.layers.append(draw_buttons(buttons, self._fingers.pressed, finger, theme))
        self._frame = self._surface.frame = frame
        self._surface.ratio, self._fingers.buttons = self._ratio, buttons
        try:
            return self._differ.since_last(frame)
        except Exception:
            # A game's own shape has raised, and what was noted as sent never will be.
            self._differ.forget()
            raise

    def _state(self) -> dict[str, object]:
        console, touch = self.console, self._touch
        is_typing = console.by_touch and touch.typed is not None
        music = console.preferences.music_volume * self._has_focus * self._may_play_sound
        return {
            "theme": _COLORS[console.preferences["theme"]],
            "controls": (
                self._fingers.buttons,
                self._ratio,
                (touch.typed, self._typing_box) if is_typing else None,
            ),
            # How many presses of the browser's Back have a use here: one to pause, and one to leave the game.
            "backs": (len(console.pages) > 1) + bool(touch.world),
            "music": (self._sound_number(synth.tune()) if music else None, music),
            "fullscreen": console.fullscreen,
        }

    def _cues(self, long_pressed: bool) -> dict[str, object]:
        console, cues = self.console, self.console.cues[:]
        console.cues.clear()
        volume = console.preferences.sound_volume * self._may_play_sound
        names = dict.fromkeys(cue.name for cue in cues if cue.kind == "sound" and volume)
        buzz = _SHAKE_BUZZ if any(cue.kind == "shake" for cue in cues) else _LONG_PRESS_BUZZ * long_pressed
        return {
            "sounds": [
                (self._sound_number(console.sounds.get(name) or synth.effect(name)), volume) for name in names
            ],
            "buzz": buzz * console.preferences["rumble"],
        }

    def _sound_number(self, wav: bytes) -> int:
        if wav not in self._sounds:
            self._sounds[wav] = len(self._sounds)
            self._script.keepSound(self._sounds[wav], wav)
        return self._sounds[wav]

    # The events that the script sends, by name

    def _on_size(self, width: float, height: float, ratio: float) -> None:
        if self.console.by_touch and (width > height) != (self._width > self._height):
            # The phone has been turned, and neither the board nor the buttons are where they were.
            self._fingers.cancel_all()
            self.console.lose_focus()
        self._width, self._height, self._ratio = width, height, ratio
        self.console.fit_to(int(width), int(height))

    def _on_touch(self, by_touch: bool) -> None:
        self.console.by_touch = by_touch

    def _on_sound_allowed(self) -> None:
        """A page may make no sound until it has been touched."""
        self._may_play_sound = True

    def _on_focus(self, has_focus: bool) -> None:
        self._has_focus = has_focus
        if not has_focus:
            self._keys.clear()
            self._fingers.cancel_all()
            self.console.lose_focus()

    def _on_hidden(self) -> None:
        self._on_focus(False)
        self.console.save_game()

    def _on_back(self) -> None:
        self.console.go_back()

    def _on_unsaved(self, name: str, reason: str) -> None:
        self.console.warn(f"{name} could not be saved: {reason}. Trying again")

    def _on_saved(self) -> None:
        self.console.notify("Saved after all")

    def _on_fullscreen(self, is_full: bool) -> None:
        self._sent_state["fullscreen"] = self.console.fullscreen = is_full

    def _on_key(self, key: str, code: str, is_down: bool) -> None:
        """A key is let go under the name that it went down with, whatever Shift has done meanwhile."""
        if is_down:
            self._uses_mouse = False
            self.console.layout[key_name("", code)] = name = self._keys.setdefault(code, key_name(key, code))
            self.console.key_down(name)
            if len(key) == 1 and not self.console.is_held("ctrl"):
                self.console.character(key)
        elif code in self._keys:
            self.console.key_up(self._keys.pop(code))

    def _on_button(self, key: str, is_down: bool) -> None:
        self.console.key_down(key) if is_down else self.console.key_up(key)

    def _on_typed(self, words: str) -> None:
        for _ in self.console.touch().typed or "":
            self.console.tap("backspace")
        for char in words:
            self.console.character(char)

    def _on_mouse(self, kind: PointerKind, x: float, y: float, secondary: bool, ctrl: bool) -> None:
        self._uses_mouse, fingers = True, self._fingers
        if kind == "press" and any(
            each.rect.holds(x * self._ratio, y * self._ratio) for each in fingers.buttons
        ):
            fingers.down(_MOUSE, x, y, 0)
        elif fingers.is_down(_MOUSE):
            (fingers.up if kind == "release" else fingers.move)(_MOUSE, x, y, 0)
        else:
            self.console.pointer(self._surface.pointer(kind, x, y)._replace(secondary=secondary, ctrl=ctrl))

    def _on_finger(self, what: str, *details: float) -> None:
        getattr(self._fingers, what)(*details)
