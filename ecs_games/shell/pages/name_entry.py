"""The page on which the player's name is typed, or picked letter by letter."""

import string
from collections.abc import Callable
from functools import partial

from ecs_games.shell.console import Console
from ecs_games.shell.input.touch import Touch
from ecs_games.shell.pages.menu import Choice, Menu, in_columns
from ecs_games.shell.screen import Line, Panel, Pointer

_LONGEST = 10
_LETTERS = string.ascii_uppercase + string.digits + "-.!?'&"


class NamePage(Menu):
    title = "Your name"

    def __init__(self, console: Console, done: Callable[[str], None] = lambda name: None) -> None:
        super().__init__(console)
        self._name, self._done = "", done
        self._wants_keyboard = False
        self.selected = len(self.choices()) - 1

    @property
    def _across(self) -> int:
        return 14 if self.console.is_landscape_phone else 7

    def choices(self) -> list[Choice]:
        letters = [Choice(char, partial(self._add, char)) for char in _LETTERS]
        keyboard = Choice("Keyboard", self._ask_for_keyboard, beside=True)
        return [
            *in_columns(letters, self._across),
            Choice("Space", partial(self._add, " ")),
            Choice("Delete", self._delete, beside=True),
            *([keyboard] if self.console.by_touch else []),
            Choice("Done", self._finish, beside=True),
        ]

    def lines(self) -> list[Line]:
        return (
            []
            if self.console.is_landscape_phone
            else [Line(f"Playing as {self.console.preferences['name']}", "dim")]
        )

    def panel(self) -> Panel:
        slots = " ".join(self._name.ljust(_LONGEST, "_"))
        return super().panel()._replace(headline=slots, columns=self._across * 11 // 2 - 2)

    @property
    def hint(self) -> str:
        if self.console.by_pad:
            return "A pick  X delete  Start done  B cancel"
        return "Type, or pick letters  Enter choose  Esc cancel"

    def touch(self) -> Touch:
        typed = self._name if self._wants_keyboard else None
        return super().touch()._replace(hint="Tap the letters", typed=typed)

    def key(self, key: str) -> bool:
        button = key.partition(".")[2]
        if key == "backspace" or button == "x":
            self._delete()
        elif button == "start":
            self._finish()
        elif len(key) > 1 and key != "space":
            return super().key(key)
        return True

    def key_repeat(self, key: str) -> None:
        if key == "backspace":
            self._delete()
        else:
            super().key_repeat(key)

    def character(self, char: str) -> None:
        if char.isprintable():
            self._add(char)
            self._select_done()

    def _ask_for_keyboard(self) -> None:
        """A phone's own keyboard has every script. It and the letters on the screen spell the same name."""
        self._wants_keyboard = True
        self._select_done()

    def _select_done(self) -> None:
        """Whoever types expects Enter to finish."""
        self.selected = len(self.choices()) - 1

    def pointer(self, pointer: Pointer) -> None:
        super().pointer(pointer)
        if self._wants_keyboard and pointer.kind == "release":
            self._select_done()

    def _add(self, char: str) -> None:
        self._name = (self._name + char.upper()).lstrip()[:_LONGEST]

    def _delete(self) -> None:
        self._name = self._name[:-1]

    def _finish(self) -> None:
        if name := self._name.strip():
            self.console.preferences["name"] = name
            self._done(name)
        self.close()
