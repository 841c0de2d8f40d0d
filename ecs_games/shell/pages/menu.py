"""The base of every menu: a list of choices, worked by keys, pads, the mouse and fingers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from ecs_games.shell.console import Console, Page
from ecs_games.shell.icons import icon
from ecs_games.shell.input.touch import BACK, Touch
from ecs_games.shell.screen import Item, Line, Panel, Pointer, Screen, Selector, Slider, Switch, Widget, in_rows

_MENU_KEYS = {"w": "up", "s": "down", "a": "left", "d": "right", "space": "enter", "backspace": "escape"}
_PAD_KEYS = {"a": "enter", "start": "enter", "b": "escape", "back": "escape"}
_ROWS_DOWN = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_SLOP, _NOTCH = 10, 44
"""How far a finger moves before it is no longer a tap, and for each row that it scrolls."""


class Choice(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    widget: Widget | None = None
    change: Callable[[int], object] | None = None
    """Called with the new value of a switch, a slider or selector."""
    icon: str = ""
    beside: bool = False

    @property
    def item(self) -> Item:
        return Item(self.label, self.value, icon(self.icon) if self.icon else None, self.widget, self.beside)


def in_columns(choices: list[Choice], across: int) -> list[Choice]:
    """The choices as a grid, with this many in each row."""
    return [choice._replace(beside=at % across > 0) for at, choice in enumerate(choices)]


def menu_key(key: str) -> str:
    if key.startswith("pad"):
        button = key.partition(".")[2]
        return _PAD_KEYS.get(button, button if button in ("up", "down", "left", "right") else "")
    return _MENU_KEYS.get(key, key)


@dataclass
class _Press:
    item: int | None
    x: float
    y: float
    is_sliding: bool = False


class Menu(Page):
    title = ""
    columns = 26
    way_out = "back"
    """What Escape does."""

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self.selected = 0
        self._centre: int | None = None
        self._press: _Press | None = None
        self._last_key = ""

    def choices(self) -> list[Choice]:
        return [self.back_choice]

    @property
    def back_choice(self) -> Choice:
        return Choice("Back", self.back, icon="back")

    def lines(self) -> list[Line]:
        return []

    def back(self) -> None:
        self.close()

    def panel(self) -> Panel:
        items = tuple(choice.item for choice in self.choices())
        lines = tuple(self.lines())
        return Panel(self.title, lines, items, self.selected, columns=self.columns, centre=self._centre)

    @property
    def hint(self) -> str:
        choose, leave = ("A", "B") if self.console.by_pad else ("Enter", "Esc")
        is_adjustable = any(each.change for each in self.choices()[self.selected : self.selected + 1])
        return f"{'Left, Right change' if is_adjustable else f'{choose} choose'}  {leave} {self.way_out}"

    def screen(self) -> Screen:
        at = self.console.pages.index(self)
        beneath = self.console.pages[at - 1].screen() if at else Screen()
        return replace(beneath, panel=self.panel(), hint=self.hint)

    def touch(self) -> Touch:
        return Touch("Tap to choose", () if self is self.console.pages[0] else (BACK,))

    # Keys

    def key(self, key: str) -> bool:
        self._last_key = key
        key, choices = menu_key(key), self.choices()
        self.selected = min(self.selected, len(choices) - 1)
        choice, step = choices[self.selected], -1 if key == "left" else 1
        if key in _ROWS_DOWN:
            self._go_down(_ROWS_DOWN[key], in_rows([each.item for each in choices]))
        elif key in ("left", "right", "enter") and choice.change:
            self._nudge(choice, step, goes_round=key == "enter")
        elif key in ("left", "right", "tab"):
            self._select((self.selected + (-1 if self.console.is_held("shift") else step)) % len(choices))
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
        if key == self._last_key and menu_key(key) in ("up", "down", "left", "right"):
            self.key(key)

    def _go_down(self, steps: int, rows: list[range]) -> None:
        at = next(at for at, row in enumerate(rows) if self.selected in row)
        row = rows[(at + steps) % len(rows) if abs(steps) == 1 else min(max(at + steps, 0), len(rows) - 1)]
        self._select(row[min(self.selected - rows[at].start, len(row) - 1)])

    def _select(self, index: int, centre: int | None = None) -> None:
        self._centre = centre
        if index != self.selected:
            self.selected = index
            self.console.sound("move")

    def _nudge(self, choice: Choice, step: int, goes_round: bool) -> None:
        match choice.widget:
            case Switch(is_on):
                self._change(choice, not is_on if goes_round else step > 0)
            case Selector(names, chosen):
                self._change(choice, (chosen + step) % len(names))
            case Slider(value, least, most) if not goes_round:
                self._change(choice, min(max(value + step, least), most))

    def _change(self, choice: Choice, value: int) -> None:
        if choice.change and value != getattr(choice.widget, "value", None):
            choice.change(value)
            self.console.sound("select")

    # The mouse and fingers

    def pointer(self, pointer: Pointer) -> None:
        choices, press = self.choices(), self._press
        item = pointer.item if pointer.item is not None and pointer.item < len(choices) else None
        if pointer.kind == "scroll":
            self._scroll(pointer, 1 if pointer.secondary else -1)
        elif pointer.kind in ("press", "move") and item is not None:
            # The list holds still, or it would scroll away from under the pointer.
            self._select(item, pointer.middle)
        if pointer.kind == "press":
            self._press = _Press(item, pointer.x, pointer.y)
        elif pointer.kind == "drag" and press:
            self._drag(press, pointer)
        elif pointer.kind == "release":
            self._press = None
            if press and item is not None and item == press.item and not press.is_sliding:
                self._click(choices[item], pointer)

    def _click(self, choice: Choice, pointer: Pointer) -> None:
        along = pointer.along if pointer.along is not None and pointer.along > -0.1 else None
        if isinstance(choice.widget, Slider) and along is not None:
            self._change(choice, choice.widget.at(along))
        elif isinstance(choice.widget, Selector) and along is not None:
            count = len(choice.widget.names)
            self._change(choice, min(int(along * count), count - 1))
        elif not pointer.secondary:
            self.key("enter")

    def _drag(self, press: _Press, pointer: Pointer) -> None:
        """Along a slider it slides, wherever it then goes. Up or down, it scrolls."""
        choice = self.choices()[press.item] if press.item is not None else None
        across, down = abs(pointer.x - press.x), pointer.y - press.y
        if choice and isinstance(choice.widget, Slider) and (press.is_sliding or across > abs(down)):
            press.is_sliding = True
            if pointer.along is not None:
                self._change(choice, choice.widget.at(pointer.along))
        elif pointer.finger and max(across, abs(down)) > _SLOP:
            press.item = None
            if rows := int(down / _NOTCH):
                press.y += rows * _NOTCH
                self._scroll(pointer, -rows)

    def _scroll(self, pointer: Pointer, steps: int) -> None:
        rows = in_rows([each.item for each in self.choices()])
        # A wheel moves the selection, and a finger moves the list.
        start = self.selected if pointer.middle is None or not pointer.finger else pointer.middle
        at = next((at for at, row in enumerate(rows) if start in row), 0)
        self._select(rows[min(max(at + steps, 0), len(rows) - 1)][0])


class Question(Menu):
    """A dialog with a few answers. Escape closes it without choosing one."""

    columns = 34

    def __init__(
        self, console: Console, title: str, words: str, answers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(console)
        self.title, self._words, self._answers = title, words, answers

    def lines(self) -> list[Line]:
        return [Line(line) for line in self._words.split("\n")]

    def choices(self) -> list[Choice]:
        return [Choice(label, partial(self._answer, action)) for label, action in self._answers.items()]

    def _answer(self, action: Callable[[], object]) -> None:
        self.close()
        action()
