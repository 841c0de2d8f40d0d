"""A page on the console's stack, and the plain menu that most of them are."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ecs_games.shell.console import Console
from ecs_games.shell.responder import Responder
from ecs_games.shell.screen import Item, Line, Panel, Pointer, Screen
from ecs_games.shell.touch import Touch

_MENU_KEYS = {"w": "up", "s": "down", "a": "left", "d": "right", "space": "enter", "backspace": "escape"}
_PAD_KEYS = {"a": "enter", "start": "enter", "b": "escape", "back": "escape"}


class Page(Responder):
    def __init__(self, console: Console) -> None:
        self.console = console

    def close(self) -> None:
        self.console.close(self)

    def beneath(self) -> Screen:
        """The screen of the page under this one."""
        at = self.console.pages.index(self)
        return self.console.pages[at - 1].screen() if at else Screen()


class Choice(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1, for left and right."""


def menu_key(key: str) -> str:
    if key.startswith("pad"):
        button = key.partition(".")[2]
        return _PAD_KEYS.get(button, button if button in ("up", "down", "left", "right") else "")
    return _MENU_KEYS.get(key, key)


class Menu(Page):
    title = ""
    hint = "Enter choose  Esc back"
    columns = 26

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self.selected = 0
        self._pressed: int | None = None

    def choices(self) -> list[Choice]:
        return [Choice("Back", self.close)]

    def lines(self) -> list[Line]:
        return []

    def back(self) -> None:
        self.close()

    def panel(self) -> Panel:
        items = tuple(Item(choice.label, choice.value) for choice in self.choices())
        return Panel(self.title, tuple(self.lines()), items, self.selected, columns=self.columns)

    def screen(self) -> Screen:
        return replace(self.beneath(), panel=self.panel(), hint=self.hint)

    def touch(self) -> Touch:
        """Any pads of the page beneath stay where they are, so that the board does not jump."""
        at = self.console.pages.index(self)
        under = self.console.pages[at - 1].touch() if at else Touch(controls=())
        pads = [each._replace(key="") for each in under.controls if each.place != "bar"]
        return Touch("", (*Touch().controls * bool(at), *pads), "scroll", under.taps_cells)

    def key(self, key: str) -> bool:
        key, choices = menu_key(key), self.choices()
        self.selected = min(self.selected, len(choices) - 1)
        choice = choices[self.selected]
        if key in ("up", "down"):
            self._select((self.selected + (1 if key == "down" else -1)) % len(choices))
        elif key in ("pageup", "pagedown"):
            self._select(min(max(self.selected + (10 if key == "pagedown" else -10), 0), len(choices) - 1))
        elif key in ("left", "right", "enter") and choice.adjust and not (key == "enter" and choice.choose):
            choice.adjust(-1 if key == "left" else 1)
            self.console.sound("select")
        elif key == "enter" and choice.choose:
            self.console.sound("select")
            choice.choose()
        elif key == "escape":
            self.back()
        else:
            return False
        return True

    def key_repeat(self, key: str) -> None:
        # Only a key that was pressed on this page repeats here, not one still held from the game.
        if self._pressed == -1 and menu_key(key) in ("up", "down", "left", "right"):
            self.key(key)

    def pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "scroll":
            self.key("down" if pointer.secondary else "up")
        elif pointer.kind == "press":
            self._pressed = pointer.item
        if pointer.item is None or pointer.item >= len(self.choices()):
            return
        # Pointing selects only in a short list: in a long one, it would scroll away from under the pointer.
        if pointer.kind == "press" or (pointer.kind == "move" and len(self.choices()) <= 9):
            self._select(pointer.item)
        elif pointer.kind == "release" and self._pressed is not None and self._pressed >= 0:
            self._pressed = None
            self.key("left" if pointer.secondary else "enter")

    def _select(self, index: int) -> None:
        self._pressed = -1 if self._pressed is None else self._pressed
        if index != self.selected:
            self.selected = index
            self.console.sound("move")


class Question(Menu):
    """A few words, and what can be done about them. Escape does nothing but close it."""

    columns = 34

    def __init__(
        self, console: Console, title: str, words: str, answers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(console)
        self.title, self._words, self._answers = title, words, answers

    def lines(self) -> list[Line]:
        return [Line(line) for line in self._words.split("\n")]

    def choices(self) -> list[Choice]:
        def answer(action: Callable[[], object]) -> Callable[[], object]:
            return lambda: (self.close(), action())  # type: ignore[func-returns-value]

        return [Choice(label, answer(action)) for label, action in self._answers.items()]
