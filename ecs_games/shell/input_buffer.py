"""From keys, buttons and clicks to the commands of the next tick."""

from ecs_games.components import COMPASS
from ecs_games.loading.language.keys import Bindings
from ecs_games.shell.held_keys import HeldKeys

PAD_BUTTONS = ("a", "b", "x", "y", "leftshoulder", "rightshoulder")
REWIND_KEYS = ("backspace", "pad1.back")
ACTION_KEY = "do."
"""Before an action's name, it makes a key that always has that action: a swipe, or an on-screen button."""


def pad_action(key: str, bindings: Bindings) -> str | None:
    """A gamepad's keys are `pad1.up`, `pad2.a` and so on. Its buttons take the game's own actions in order."""
    pad, _, button = key.partition(".")
    second = pad == "pad2" and "p2.up" in bindings
    if button in COMPASS:
        return f"p2.{button}" if second else button
    own = [a for a in bindings if a.removeprefix("p2.") not in COMPASS and a.startswith("p2.") == second]
    return dict(zip(PAD_BUTTONS, own, strict=False)).get(button)


class InputBuffer:
    def __init__(self) -> None:
        self._down: dict[str, str] = {}
        self._taps: list[str] = []
        self.held_keys = HeldKeys()

    @staticmethod
    def action_of(key: str, bindings: Bindings) -> str | None:
        if key.startswith(ACTION_KEY):
            return key.removeprefix(ACTION_KEY)
        if key.startswith("pad"):
            return pad_action(key, bindings)
        return next((action for action, keys in bindings.items() if key in keys), None)

    def press(self, key: str, action: str) -> None:
        self._down[key] = action
        self._taps.append(action)

    def tap(self, command: str) -> None:
        self._taps.append(command)

    def release(self, key: str) -> None:
        self._down.pop(key, None)

    def forget_taps(self) -> None:
        self._taps.clear()

    def commands(self, held_in_world: tuple[str, ...]) -> tuple[str, ...]:
        """A press is never lost, however short. What the world holds is brought into line with the keys,
        since a pause or a rewind may have parted them."""
        # A tick's clicks are heard rule by rule, and not in their order, so each has a tick to itself.
        clicks = [at for at, command in enumerate(self._taps) if command.startswith("@")]
        taps = self._taps[: clicks[1] if len(clicks) > 1 else None]
        down = list(dict.fromkeys([*self._down.values(), *self.held_keys.next_tick()]))
        commands = [f"-{action}" for action in held_in_world if action not in down]
        commands += [f"+{action}" for action in down if action not in (*held_in_world, *self._taps)]
        commands += [f"+{action}" if action in down else action for action in taps]
        del self._taps[: len(taps)]
        return tuple(commands)
