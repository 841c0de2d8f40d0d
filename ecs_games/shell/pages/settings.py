"""The pages for settings, controls and the player's name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs_games.components import COMPASS, Player
from ecs_games.loading.language.keys import KEY_NAMES
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.console import Console
from ecs_games.shell.cursor_keys import CLICK, RIGHT_CLICK, CursorKeys, spell_key
from ecs_games.shell.hinter import can_give_hints
from ecs_games.shell.pages.page import Choice, Menu, Page, menu_key
from ecs_games.shell.preferences import LOUDEST
from ecs_games.shell.scores import game_key
from ecs_games.shell.screen import Line, Panel, Pointer, Screen

_LONGEST_NAME = 10
_SLOWEST_REPEAT = 30


class SettingsPage(Menu):
    title = "Settings"
    hint = "Left, Right change  Esc back"

    def choices(self) -> list[Choice]:
        console, preferences = self.console, self.console.preferences

        def switch(label: str, name: str, on: object = True, off: object = False) -> Choice:
            def flip(_: int) -> None:
                preferences[name] = off if preferences[name] == on else on

            words = preferences[name] if isinstance(on, str) else "on" if preferences[name] == on else "off"
            return Choice(label, value=words, adjust=flip)

        def set_volume(volume: int) -> None:
            preferences["volume"] = min(max(volume, 0), LOUDEST)

        def flip_fullscreen(_: int) -> None:
            console.fullscreen = not console.fullscreen

        volume = preferences["volume"]
        in_window = [
            switch("Sound", "mute", on=False, off=True),
            switch("Music", "music"),
            Choice(
                "Volume",
                lambda: set_volume((volume + 1) % (LOUDEST + 1)),
                "|" * volume + "." * (LOUDEST - volume),
                lambda step: set_volume(volume + step),
            ),
            switch("Shake", "shake"),
            switch("Moving tiles", "animate"),
            switch("Rumble", "rumble"),
            Choice("Fullscreen", value="on" if console.fullscreen else "off", adjust=flip_fullscreen),
        ]
        return [
            switch("Theme", "theme", "light", "dark"),
            *([] if console.in_terminal else in_window),
            Choice("Name", lambda: console.open(NamePage(console)), preferences["name"]),
            Choice("Back", self.close),
        ]


class NamePage(Page):
    def __init__(self, console: Console, done: Callable[[str], None] = lambda name: None) -> None:
        super().__init__(console)
        self._name, self._done = "", done

    def screen(self) -> Screen:
        lines = (
            Line(f"{self._name}_", "plain"),
            Line(f"It is now {self.console.preferences['name']}.", "dim"),
        )
        return replace(
            self.beneath(), panel=Panel("Your name", lines, columns=26), hint="Enter keep  Esc cancel"
        )

    def key(self, key: str) -> bool:
        if len(key) == 1 or key == "space":
            self._name = (self._name + (" " if key == "space" else key.upper()))[:_LONGEST_NAME]
        elif key == "backspace":
            self._name = self._name[:-1]
        elif menu_key(key) in ("enter", "escape"):
            if menu_key(key) == "enter" and self._name.strip():
                self.console.preferences["name"] = self._name.strip()
                self._done(self._name.strip())
            self.close()
        return True

    def pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press":
            self.key("enter")


def own_repeat(play: Playthrough) -> list[int] | None:
    """The game's delay and gap for a held key, in ticks, if it has keys that repeat."""
    kinds = play.game.blueprint(play.level).kinds.values()
    players = [player for kind in kinds if (player := kind.find(Player))]
    if play.world.rate == 1 or not players or players[0].control != "step" or not players[0].repeat:
        return None
    return [max(play.world.ticks(seconds), 1) for seconds in (players[0].delay, players[0].repeat)]


class ControlsPage(Menu):
    title = "Controls"
    hint = "Enter choose a new key  Esc back"
    columns = 34

    def __init__(self, console: Console, play: Playthrough, cursor: CursorKeys) -> None:
        super().__init__(console)
        self._cursor = cursor
        self._play, self._game = play, game_key(play.game)
        self._waiting_for: str | None = None

    def panel(self) -> Panel:
        undo = "Undo" if self._play.game.settings.clock == "turn" else "Rewind (hold)"
        fixed = {"Pause": "Esc P", "Restart": "R", undo: "Backspace", "Inspector": "I F3"}
        fixed |= {"Hint": "N"} if can_give_hints(self._play) else {}
        fixed |= {} if self.console.in_terminal else {"Mute": "M", "Fullscreen": "F11"}
        taken = {key for keys in self.console.bindings(self._play).values() for key in keys}
        free = {what: [key for key in keys.split() if key.lower() not in taken] for what, keys in fixed.items()}
        notes = tuple(Line(what, "dim", ", ".join(keys)) for what, keys in free.items() if keys)
        return super().panel()._replace(notes=(*self._pointing(), *notes))

    def _pointing(self) -> list[Line]:
        inputs, lines = inputs_of(self._play), []
        for job, keys in self._cursor.items():
            names = [spell_key(key) for key in keys if not (self.console.in_terminal and "." in key)]
            names += ["Ctrl+click"] * (job == RIGHT_CLICK and bool(inputs.right_clicks))
            lines.append(Line(job, "dim", ", ".join(dict.fromkeys(names))))
        if inputs.drags:
            first = "Pick up" if inputs.clicks else CLICK
            lines.append(Line("Drag", "dim", f"{first}, then {'arrow' if inputs.swaps() else 'again'}"))
        return lines

    def choices(self) -> list[Choice]:
        preferences = self.console.preferences

        prefix = "cursor " * inputs_of(self._play).only_pointer
        choices = [
            Choice(
                (prefix * (action in COMPASS) + action)
                .replace("p2.", "player 2 ")
                .replace("_", " ")
                .capitalize(),
                partial(setattr, self, "_waiting_for", action),
                "press a key" if action == self._waiting_for else ", ".join(keys).title() or "none",
            )
            for action, keys in self.console.bindings(self._play).items()
        ]
        if repeat := own_repeat(self._play):
            repeat = preferences["repeat"].get(self._game, repeat)
            choices += [
                Choice(
                    label, value=f"{round(repeat[at] * 1000 / 60)} ms", adjust=partial(self._tune, repeat, at)
                )
                for at, label in enumerate(("Repeat after", "Repeat every"))
            ]
        return [*choices, Choice("Reset", self._reset), Choice("Back", self.close)]

    def key(self, key: str) -> bool:
        if self._waiting_for is None:
            return super().key(key)
        if key in KEY_NAMES:
            self.console.preferences.rebind(self._game, self._waiting_for, key)
        self._waiting_for, self._pressed = None, None
        return True

    def _tune(self, repeat: list[int], at: int, step: int) -> None:
        tuned = list(repeat)
        tuned[at] = (tuned[at] + step - 1) % _SLOWEST_REPEAT + 1
        self.console.preferences.set_for_game("repeat", self._game, tuned)

    def _reset(self) -> None:
        for name in ("keys", "repeat"):
            self.console.preferences.set_for_game(name, self._game, None)
