"""From keys, buttons and swipes to the commands of the next tick."""

from ecs_games.components import COMPASS
from ecs_games.loading.language.keys import Bindings
from ecs_games.shell.screen import Pointer

PAD_BUTTONS = ("a", "b", "x", "y", "leftshoulder", "rightshoulder")
SWIPE_UNITS = 50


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
        self._anchor: tuple[float, float] | None = None
        self._swiped = False

    @staticmethod
    def action_of(key: str, bindings: Bindings) -> str | None:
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

    def gesture(self, pointer: Pointer) -> str | None:
        """A drag is a swipe along its longer axis, and may go on to another. Anything shorter is a click."""
        if pointer.kind == "press":
            self._anchor, self._swiped = (pointer.x, pointer.y), False
        if self._anchor is None or pointer.kind not in ("drag", "release"):
            return None
        dx, dy = pointer.x - self._anchor[0], pointer.y - self._anchor[1]
        far = dx * dx + dy * dy >= SWIPE_UNITS**2
        self._anchor = None if pointer.kind == "release" else (pointer.x, pointer.y) if far else self._anchor
        if far:
            self._swiped = True
            return ("right" if dx > 0 else "left") if abs(dx) >= abs(dy) else ("down" if dy > 0 else "up")
        if pointer.kind == "release" and not self._swiped and pointer.cell is not None:
            return f"@{pointer.cell[0]},{pointer.cell[1]}"
        return None

    def commands(self, held_in_world: tuple[str, ...]) -> tuple[str, ...]:
        """A press is never lost, however short. What the world holds is brought into line with the keys,
        since a pause or a rewind may have parted them."""
        down = list(dict.fromkeys(self._down.values()))
        commands = [f"-{action}" for action in held_in_world if action not in down]
        commands += [f"+{action}" for action in down if action not in (*held_in_world, *self._taps)]
        commands += [f"+{action}" if action in down else action for action in self._taps]
        self._taps.clear()
        return tuple(commands)
