"""The page of settings."""

from functools import partial

from ecs_games.shell.console import Console
from ecs_games.shell.pages.menu import Choice, Menu
from ecs_games.shell.pages.name_entry import NamePage
from ecs_games.shell.saves.preferences import LOUDEST
from ecs_games.shell.screen import Selector, Slider, Switch

_THEMES = ("dark", "light")


def settings_choice(console: Console) -> Choice:
    return Choice("Settings", lambda: console.open(SettingsPage(console)), icon="settings")


class SettingsPage(Menu):
    title = "Settings"
    columns = 32

    def choices(self) -> list[Choice]:
        console, preferences = self.console, self.console.preferences
        keep = preferences.__setitem__

        def switch(label: str, name: str) -> Choice:
            return Choice(label, widget=Switch(preferences[name]), change=partial(keep, name))

        theme = Selector(tuple(map(str.title, _THEMES)), _THEMES.index(preferences["theme"]))
        volume = Slider(preferences["volume"], 0, LOUDEST)
        full_screen = partial(setattr, console, "fullscreen")
        in_window = [
            Choice("Sound", widget=Switch(not preferences["mute"]), change=lambda on: keep("mute", not on)),
            Choice("Volume", value=f"{volume.share:.0%}", widget=volume, change=partial(keep, "volume")),
            switch("Music", "music"),
            switch("Screen shake", "shake"),
            switch("Animate moves", "animate"),
            switch("Vibration", "rumble"),
            Choice("Full screen", widget=Switch(console.fullscreen), change=full_screen),
        ]
        return [
            Choice("Theme", widget=theme, change=lambda at: keep("theme", _THEMES[at])),
            *([switch("Animate moves", "animate")] if console.in_terminal else in_window),
            Choice("Your name", lambda: console.open(NamePage(console)), preferences["name"]),
            self.back_choice,
        ]
