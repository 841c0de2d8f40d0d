from functools import cache

import pytest

from ecs_games import load_game
from ecs_games.frontends.shared import layout as in_pixels
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import layout as in_characters
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.screen import Pointer

game_named = cache(load_game)


class Finger:
    """It has only what a touch screen has: it presses, drags and lets go, wherever the layout puts things."""

    def __init__(self, console, size=(1100, 760)):
        self.console, self.size, self.strokes = console, size, 0

    def laid(self):
        return in_pixels.lay_out(self.console.screen(), *self.size, THEMES["dark"])

    def place_of_item(self, laid, item):
        [rect] = [rect for rect, index in laid.items if index == item]
        return rect.x + rect.width // 2, rect.y + rect.height // 2

    def place_of_cell(self, laid, cell):
        return laid.board.point(*cell)

    def touch(self, laid, kind, place):
        cell, item, spot = laid.cell_at(*place), laid.item_at(*place), laid.spot_at(*place)
        self.console.pointer(Pointer(kind, *place, cell, item, spot=spot, nearest=laid.cell_nearest(*place)))

    def stroke(self, laid, *places):
        self.strokes += 1
        for kind, place in (
            ("press", places[0]),
            *(("drag", at) for at in places[1:]),
            ("release", places[-1]),
        ):
            self.touch(laid, kind, place)

    def tap(self, *names):
        for name in names:
            screen, laid = self.console.screen(), self.laid()
            if screen.panel:
                labels = [item.label for item in screen.panel.items]
            else:
                tools = screen.toolbox
                labels = [each.caption for each in (*tools.buttons, *tools.brushes)]
                labels += [each.text for each in tools.problems]
            item = next(at for at, label in enumerate(labels) if label == name or (name[6:] and name in label))
            self.stroke(laid, self.place_of_item(laid, item))

    def drag(self, *cells):
        laid = self.laid()
        self.stroke(laid, *(self.place_of_cell(laid, cell) for cell in cells))


class TerminalMouse(Finger):
    def laid(self):
        self.console.in_terminal, screen = True, self.console.screen()
        screen = self.console.refit(screen, in_characters.display_for(screen, 80, 24))
        return in_characters.lay_out(screen, 80, 24, THEMES["dark"])

    def place_of_item(self, laid, item):
        return next((x, y) for y in range(24) for x in range(80) if laid.item_at(x, y) == item)

    def place_of_cell(self, laid, cell):
        return next((x, y) for y in range(24) for x in range(80) if laid.cell_at(x, y) == cell)


@pytest.fixture
def finger(console):
    return Finger(console)


@pytest.fixture
def terminal(console):
    return TerminalMouse(console)


@pytest.fixture
def games():
    return game_named


@pytest.fixture
def edit(console, write):
    def edit(picture, game="pacman", name="m.txt"):
        console.open(EditorPage(console, Document(game_named(game), write(name, picture))))
        return console.pages[-1]

    return edit
