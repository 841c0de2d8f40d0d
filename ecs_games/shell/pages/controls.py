"""The page that shows a game's actions with their keys, and gives them new ones."""

from functools import partial

from ecs_games.components import COMPASS, Player
from ecs_games.loading.language.keys import KEY_NAMES
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.console import Console
from ecs_games.shell.input.keymap import (
    CLICK,
    PAD_BUTTONS,
    RIGHT_CLICK,
    CursorKeys,
    key_label,
    pad_action,
)
from ecs_games.shell.input.touch import action_label
from ecs_games.shell.pages.menu import Choice, Menu
from ecs_games.shell.playing.hinter import can_give_hints
from ecs_games.shell.saves.identity import game_key
from ecs_games.shell.screen import Keys, Line, Panel, Pointer, Slider

_SLOWEST_REPEAT = 30
_WAYS_IN_ORDER = [player + way for player in ("", "p2.") for way in ("left", "right", "up", "down")]


def own_repeat(play: Playthrough) -> list[int] | None:
    """The game's delay and gap for a held key, in ticks, if it has keys that repeat."""
    kinds = play.game.blueprint(play.level).kinds.values()
    players = [player for kind in kinds if (player := kind.find(Player))]
    if play.world.rate == 1 or not players or players[0].control != "step" or not players[0].repeat:
        return None
    return [max(play.world.ticks(seconds), 1) for seconds in (players[0].delay, players[0].repeat)]


def actions_by_name(play: Playthrough) -> dict[str, list[str]]:
    """The actions in use, by label. Where a direction and an action share a label, the action is last."""
    inputs, named = inputs_of(play), dict[str, list[str]]()
    bindings = play.game.blueprint(play.level).bindings
    for action in dict.fromkeys(each for each in (*_WAYS_IN_ORDER, *bindings) if each in bindings):
        name = inputs.names.get(action, action)
        if action in COMPASS and inputs.pointer and (inputs.only_pointer or action not in inputs.names):
            name = f"cursor {action}"
        elif action not in inputs.names and (action.removeprefix("p2.") in COMPASS or not bindings[action]):
            continue
        named[action_label(name)] = [*named.pop(action_label(name), ()), action]
    return named


class ControlsPage(Menu):
    title = "Controls"
    columns = 38

    def __init__(self, console: Console, play: Playthrough, cursor: CursorKeys) -> None:
        super().__init__(console)
        self._cursor = cursor
        self._play, self._game = play, game_key(play.game)
        self._waiting_for: str | None = None

    @property
    def hint(self) -> str:
        return "Press the new key  Esc cancel" if self._waiting_for else super().hint

    def panel(self) -> Panel:
        undo = "Undo" if self._play.game.settings.clock == "turn" else "Rewind (hold)"
        fixed = {"Pause": "Esc P", "Restart": "R", undo: "Backspace"}
        fixed |= {"Inspector": "I F3"} if self.console.has_tools else {}
        fixed |= {"Hint": "N"} if can_give_hints(self._play) else {}
        fixed |= {} if self.console.in_terminal else {"Mute": "M", "Full screen": "F11"}
        fixed = {"Pause": "Start", undo: "Back"} if self.console.by_pad else fixed
        taken = {key for keys in self.console.bindings(self._play).values() for key in keys}
        free = {what: [key for key in keys.split() if key.lower() not in taken] for what, keys in fixed.items()}
        notes = tuple(Line(what, "dim", ", ".join(keys)) for what, keys in free.items() if keys)
        return super().panel()._replace(notes=(*self._pointing(), *notes))

    def _pointing(self) -> list[Line]:
        inputs, lines = inputs_of(self._play), []
        for job, keys in self._cursor.items():
            names = [key_label(key) for key in keys if not (self.console.in_terminal and "." in key)]
            if job == RIGHT_CLICK and inputs.right_clicks:
                names.append("Ctrl+click")
            lines.append(Line(job, "dim", ", ".join(dict.fromkeys(names))))
        if inputs.drags:
            first = "Pick up" if inputs.clicks else CLICK
            lines.append(Line("Drag", "dim", f"{first}, then {'arrow' if inputs.swaps() else 'again'}"))
        return lines

    def choices(self) -> list[Choice]:
        choices = [self._action(name, actions) for name, actions in actions_by_name(self._play).items()]
        if repeat := own_repeat(self._play):
            repeat = self.console.preferences["repeat"].get(self._game, repeat)
            choices += [
                Choice(
                    label,
                    value=f"{round(repeat[at] * 1000 / 60)} ms",
                    widget=Slider(repeat[at], 1, max(_SLOWEST_REPEAT, repeat[at])),
                    change=partial(self._tune, repeat, at),
                )
                for at, label in enumerate(("Repeat after", "Repeat every"))
            ]
        return [*choices, self.back_choice, Choice("Reset", self._reset, icon="restart", beside=True)]

    def _action(self, name: str, actions: list[str]) -> Choice:
        bindings, wait = self.console.bindings(self._play), partial(setattr, self, "_waiting_for", actions[-1])
        keys = [key for action in reversed(actions) for key in bindings[action]]
        if self.console.by_pad:
            buttons = (f"pad1.{button}" for button in PAD_BUTTONS)
            keys += [button for button in buttons if pad_action(button, bindings) in actions]
        if actions[-1] == self._waiting_for or not keys:
            return Choice(name, wait, "press a key" if actions[-1] == self._waiting_for else "no key")
        return Choice(name, wait, widget=Keys(tuple(map(key_label, keys))))

    def key(self, key: str) -> bool:
        if self._waiting_for is None:
            return super().key(key)
        if key in KEY_NAMES:
            self.console.preferences.rebind(self._game, self._waiting_for, key)
        self._waiting_for = None
        return True

    def pointer(self, pointer: Pointer) -> None:
        if self._waiting_for is None:
            super().pointer(pointer)
        elif pointer.kind == "press":
            self._waiting_for = None

    def _tune(self, repeat: list[int], at: int, ticks: int) -> None:
        self.console.preferences.set_for_game("repeat", self._game, [*repeat[:at], ticks, *repeat[at + 1 :]])

    def _reset(self) -> None:
        for name in ("keys", "repeat"):
            self.console.preferences.set_for_game(name, self._game, None)
