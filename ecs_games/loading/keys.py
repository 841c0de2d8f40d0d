"""The names of keys, and which action each has in a game."""

import string

from ecs_games.components import COMPASS

KEY_NAMES = (
    *COMPASS,
    *string.ascii_lowercase,
    *string.digits,
    *("space", "enter", "tab", "shift", "ctrl", "comma", "period", "slash", "minus", "equal"),
)
_WASD = dict(zip(COMPASS, "wasd", strict=True))
Bindings = dict[str, tuple[str, ...]]


def default_bindings(own: Bindings, two_players: bool) -> Bindings:
    """Arrows and WASD move. With two players, the first has the arrows and the second WASD."""
    bindings: Bindings = {way: (way,) if two_players else (way, _WASD[way]) for way in COMPASS}
    if two_players:
        bindings |= {f"p2.{way}": (key,) for way, key in _WASD.items()}
    taken = {key for keys in own.values() for key in keys}
    return {action: tuple(key for key in keys if key not in taken) for action, keys in bindings.items()} | own
