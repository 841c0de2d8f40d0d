"""The player's preferences."""

from typing import Any

from ecs_games.loading.language.keys import Bindings
from ecs_games.shell.saves.storage import Data, StoredFile, Warn, config_folder

VERSION = 1
LOUDEST = 10
_MUSIC_SHARE = 0.35
_DEFAULTS: dict[str, Any] = {
    "name": "PLAYER",
    "mute": False,
    "music": True,
    "volume": 6,
    "shake": True,
    "animate": True,
    "rumble": True,
    "theme": "dark",
    "keys": {},
    "repeat": {},
}


def _is_sound(data: dict[str, Any]) -> bool:
    if any(type(data.get(name, default)) is not type(default) for name, default in _DEFAULTS.items()):
        return False
    data = _DEFAULTS | data
    tables = list(data["keys"].values())
    return (
        data["theme"] in ("dark", "light")
        and 0 <= data["volume"] <= LOUDEST
        and all(isinstance(table, dict) for table in tables)
        and all(
            isinstance(keys, list) and all(type(k) is str for k in keys) for t in tables for keys in t.values()
        )
        and all(
            isinstance(pair, list) and len(pair) == 2 and all(type(n) is int and 0 < n <= 600 for n in pair)
            for pair in data["repeat"].values()
        )
    )


class Preferences:
    def __init__(self, warn: Warn) -> None:
        self.file = StoredFile(config_folder() / "preferences.json", "your settings", VERSION, _is_sound, warn)

    def __getitem__(self, name: str) -> Any:
        return self.file.data.get(name, _DEFAULTS[name])

    def __setitem__(self, name: str, value: Any) -> None:
        self.file.change(lambda data: data.update({name: value}), name)

    @property
    def sound_volume(self) -> float:
        return 0.0 if self["mute"] else float(self["volume"] / LOUDEST) ** 2

    @property
    def music_volume(self) -> float:
        return self.sound_volume * _MUSIC_SHARE if self["music"] else 0.0

    def set_for_game(self, name: str, game: str, value: Any) -> None:
        """With None, the game goes back to its own."""

        def edit(data: Data) -> None:
            data.setdefault(name, {})[game] = value
            if value is None:
                del data[name][game]

        self.file.change(edit, f"{name} of {game}")

    def bindings(self, game: str, defaults: Bindings) -> Bindings:
        own = {action: tuple(keys) for action, keys in self["keys"].get(game, {}).items() if action in defaults}
        taken = {key for keys in own.values() for key in keys}
        return {
            action: own.get(action) or tuple(k for k in keys if k not in taken)
            for action, keys in defaults.items()
        }

    def rebind(self, game: str, action: str, key: str) -> None:
        """The key leaves whichever action had it."""
        others = {each: keys for each, keys in self["keys"].get(game, {}).items() if key not in keys}
        self.set_for_game("keys", game, others | {action: [key]})
