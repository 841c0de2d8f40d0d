"""What each key and pad button does. The game's actions come first, and the cursor gets keys that are left."""

from collections.abc import Collection

from ecs_games.components import COMPASS
from ecs_games.loading.language.keys import Bindings
from ecs_games.play.inputs import Inputs

PUNCTUATION = {
    " ": "space",
    ",": "comma",
    ".": "period",
    "/": "slash",
    "-": "minus",
    "=": "equal",
    "+": "equal",
}
"""The names of the keys that type these characters."""
PAD_BUTTONS = ("a", "b", "x", "y", "leftshoulder", "rightshoulder")
REWIND_KEYS = ("backspace", "pad1.back")
ACTION_KEY = "do."
"""Before an action's name, it makes a key that always has that action: a swipe, or an on-screen button."""

CursorKeys = dict[str, tuple[str, ...]]
"""For each job, its keys and then its buttons, which are named as the first pad's."""
CLICK, RIGHT_CLICK, PICK_UP, SWITCH = "Click", "Right click", "Pick up, put down", "Cursor on, off"
_CHOICES = {
    CLICK: ("space", "enter", "c", "v"),
    RIGHT_CLICK: ("f", "x", "e", "slash"),
    PICK_UP: ("g", "b", "period"),
    SWITCH: ("tab", "k", "comma"),
}
_STICKS = ("pad1.leftstick", "pad1.rightstick")


def action_of(key: str, bindings: Bindings) -> str | None:
    if key.startswith(ACTION_KEY):
        return key.removeprefix(ACTION_KEY)
    if key.startswith("pad"):
        return pad_action(key, bindings)
    return next((action for action, keys in bindings.items() if key in keys), None)


def pad_action(key: str, bindings: Bindings) -> str | None:
    """A gamepad's keys are `pad1.up`, `pad2.a` and so on. Its buttons take the game's own actions in order."""
    pad, _, button = key.partition(".")
    second = pad == "pad2" and "p2.up" in bindings
    if button in COMPASS:
        return f"p2.{button}" if second else button
    own = [a for a in bindings if a.removeprefix("p2.") not in COMPASS and a.startswith("p2.") == second]
    return dict(zip(PAD_BUTTONS, own, strict=False)).get(button)


def cursor_keys(jobs: Collection[str], taken: Collection[str], buttons: Collection[str]) -> CursorKeys:
    """Give each job a free key and a free button. With a switch, it may borrow any of the pad's buttons."""
    spare, chosen = iter(PAD_BUTTONS if SWITCH in jobs else buttons), {}
    for job in jobs:
        free = [key for key in _CHOICES[job] if key not in taken]
        keys = [key for key in free if key in ("space", "enter")] or free[:1]
        if job == SWITCH:
            keys += _STICKS
        elif button := next(spare, None):
            keys.append(f"pad1.{button}")
        chosen[job] = tuple(keys)
    return chosen


def keys_for(inputs: Inputs, bindings: Bindings) -> CursorKeys:
    """Where the game wants the arrows too, a switch lends them to the cursor."""
    wanted = {
        CLICK: inputs.clicks or inputs.drags,
        RIGHT_CLICK: inputs.right_clicks,
        PICK_UP: inputs.clicks and inputs.drags,
        SWITCH: inputs.pointer and inputs.arrows,
    }
    return cursor_keys(
        [job for job in wanted if wanted[job]],
        {key for keys in bindings.values() for key in keys},
        [button for button in PAD_BUTTONS if pad_action(f"pad1.{button}", bindings) is None],
    )


def job_of(key: str, keys: CursorKeys) -> str | None:
    return next((job for job in keys if key.replace("pad2.", "pad1.") in keys[job]), None)


def key_label(key: str) -> str:
    return "Stick" if key in _STICKS else key.replace("pad1.", "pad ").replace("shoulder", "").title()
