"""The names of keys, and which action each has in a game."""

import re
from collections.abc import Collection
from typing import Literal, get_args

from ecs_games.components import COMPASS
from ecs_games.core.errors import quoted, unknown

Key = Literal[
    "up", "left", "down", "right",
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "space", "enter", "tab", "shift", "ctrl", "comma", "period", "slash", "minus", "equal",
]  # fmt: skip
KEY_NAMES: tuple[str, ...] = get_args(Key)
_CELL = "-?[0-9]{1,9},-?[0-9]{1,9}"
_WASD = dict(zip(COMPASS, "wasd", strict=True))
Bindings = dict[str, tuple[str, ...]]


def default_bindings(own: Bindings, two_players: bool) -> Bindings:
    """Arrows and WASD move. With two players, the first has the arrows and the second WASD."""
    bindings: Bindings = {way: (way,) if two_players else (way, _WASD[way]) for way in COMPASS}
    if two_players:
        bindings |= {f"p2.{way}": (key,) for way, key in _WASD.items()}
    taken = {key for keys in own.values() for key in keys}
    return {action: tuple(key for key in keys if key not in taken) for action, keys in bindings.items()} | own


def on_layout(bindings: Bindings, layout: dict[str, str]) -> Bindings:
    """Bind the keys that lie where WASD does, such as Z and Q on a French keyboard, unless they are taken."""
    moved = {place: layout[place] for place in _WASD.values() if layout.get(place, place) != place}
    if not moved:
        return bindings
    moves = {action for action, keys in bindings.items() if _WASD.get(action.removeprefix("p2.")) in keys}
    taken = {key for action, keys in bindings.items() if action not in moves for key in keys}
    moved = {place: key for place, key in moved.items() if key not in taken}

    def keys_for(key: str) -> list[str]:
        return [*([moved[key]] if key in moved else []), *([] if key in moved.values() else [key])]

    return bindings | {
        action: tuple(each for key in bindings[action] for each in keys_for(key)) for action in moves
    }


def check_command(command: str, actions: Collection[str]) -> None:
    """Raise ValueError unless this is a stick's position, a click, a drag or one of the actions."""
    if re.fullmatch("=[0-9]{1,3},[0-9]{1,3}", command):
        return
    if command.startswith("@"):
        if not re.fullmatch(f"@{_CELL}(,right|>{_CELL})?", command):
            raise ValueError(
                f"{quoted(command)} is not a click; write one as @3,4 or @3,4,right, and a drag as @3,4>4,4"
            )
    elif (action := command[1:] if command[:1] in ("+", "-") else command) not in actions:
        raise ValueError(unknown("action", action, actions))
