"""The console's name for a key of the browser's."""

from ecs_games.shell.input.keymap import PUNCTUATION

_NAMES = {"Control": "ctrl", "Meta": "ctrl"} | PUNCTUATION
_PREFIXES = ("Key", "Digit", "Numpad", "Arrow")


def key_name(key: str, code: str) -> str:
    """A key is named by what it types. If that is no Latin letter, as on a Russian keyboard, by its place."""
    if key in _NAMES:
        return _NAMES[key]
    name = key if key.isascii() and key.isalnum() and key not in ("Dead", "Unidentified") else code
    return next((name.removeprefix(each) for each in _PREFIXES if name.startswith(each)), name).lower()
