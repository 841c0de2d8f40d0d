"""From keys, buttons and clicks to the commands of the next tick."""

from ecs_games.shell.input.held_keys import HeldKeys


class InputBuffer:
    def __init__(self) -> None:
        self._down: dict[str, str] = {}
        self._taps: list[str] = []
        self.held_keys = HeldKeys()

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
        """The next tick's commands. A press is never lost, however short.

        After a pause or a rewind, the world may hold other actions than the keys do. These commands mend that.
        """
        # A tick's clicks are heard rule by rule, and not in their order, so each has a tick to itself.
        clicks = [at for at, command in enumerate(self._taps) if command.startswith("@")]
        taps = self._taps[: clicks[1] if len(clicks) > 1 else None]
        down = list(dict.fromkeys([*self._down.values(), *self.held_keys.next_tick()]))
        commands = [f"-{action}" for action in held_in_world if action not in down]
        commands += [f"+{action}" for action in down if action not in (*held_in_world, *self._taps)]
        commands += [f"+{action}" if action in down else action for action in taps]
        del self._taps[: len(taps)]
        return tuple(commands)
