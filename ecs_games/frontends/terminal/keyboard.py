"""Name a terminal's keystrokes as the window names its keys."""

from blessed.keyboard import Keystroke

from ecs_games.shell.input.keymap import PUNCTUATION

_RENAMED = {"pgup": "pageup", "pgdown": "pagedown", "delete": "backspace", "control": "ctrl"}
_RENAMED |= {"sleft": "shift_left", "sright": "shift_right", "sup": "shift_up", "sdown": "shift_down"}


def character_of(stroke: Keystroke) -> str:
    """What it types, if anything."""
    # Enter and Tab come as the codes of Ctrl-J and Ctrl-I, whose value is that letter.
    char = str(stroke) if len(stroke) == 1 else stroke.value or ""
    return char if len(char) == 1 and char.isprintable() and "CTRL" not in (stroke.name or "") else ""


def keys_of(stroke: Keystroke) -> list[str]:
    """Any modifiers, and then the key itself."""
    name = (stroke.key_name or "").removeprefix("KEY_").lower()
    if not name:
        char = (stroke.key_value or str(stroke))[:1].lower()
        return [PUNCTUATION.get(char, char)] if char else []
    if name.endswith(("_shift", "_control")):
        name = name.rpartition("_")[2]
    *modifiers, key = _RENAMED.get(name, name).split("_")
    return [
        *(each for each in modifiers if each in ("ctrl", "shift")),
        PUNCTUATION.get(key) or _RENAMED.get(key, key),
    ]
