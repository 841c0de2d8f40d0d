import json
from types import SimpleNamespace

import pytest

from ecs_games.frontends.web.canvas_easel import CanvasEasel
from ecs_games.frontends.web.host import Host
from ecs_games.shell.pages.menu import Menu
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame


class NoScript:
    def __getattr__(self, name):
        return lambda *_: SimpleNamespace(width=16, height=16)

    def paintedBox(self, picture):  # noqa: N802
        return 0, 0, 16, 16

    def mean(self, picture, behind):
        return 0, 0, 0


class Phone:
    """The page's Python with no browser. It is sent the events that the script would send."""

    def __init__(self, game, size=(360, 640), ratio=2, level=1):
        def begin(console):
            console.open(Menu(console))
            console.open(game_page(console, WatchedGame(game, checks=False), seed=1))
            self.game = console.pages[-1]
            if level > 1:
                self.game.new_game(level)

        self.host = Host(CanvasEasel(NoScript(), {}), NoScript(), begin)
        self.console, self.ratio, self.time = self.host.console, ratio, 0.0
        self.send(["touch", True], ["size", *size, ratio])

    def send(self, *events):
        """One frame."""
        self.time += 1 / 60
        self.news = json.loads(self.host.frame(1 / 60, json.dumps(events)))
        assert not self.console.failed, self.news["messages"]

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.send()

    def finger(self, what, at, number=0):
        self.send(["finger", what, number, *at, self.time])

    def stroke(self, *points, frames=1, lifts=True):
        """From each point to the next takes so many frames."""
        self.finger("down", points[0])
        for (x, y), (to_x, to_y) in zip(points, points[1:], strict=False):  # noqa: RUF007
            for at in range(1, frames + 1):
                self.finger("move", (x + (to_x - x) * at / frames, y + (to_y - y) * at / frames))
        if lifts:
            self.finger("up", points[-1])

    def pinch(self, first, second, to_first, to_second):
        for what, points in (("down", (first, second)), ("move", (to_first, to_second))):
            for number, at in enumerate(points):
                self.finger(what, at, number)
        for number, at in enumerate((to_first, to_second)):
            self.finger("up", at, number)

    @property
    def play(self):
        return self.game.play

    @property
    def showing(self):
        return type(self.console.pages[-1]).__name__

    @property
    def pressed(self):
        """What the game was given, without the letting go."""
        log = (each for _, commands in self.play.inputs for each in commands)
        return [each.lstrip("+") for each in log if not each.startswith("-")]

    @property
    def frame(self):
        return self.host._frame

    @property
    def buttons(self):
        return {each.control.label: each.rect for each in self.host._fingers.buttons}

    @property
    def cell_size(self):
        return self.frame.board.cell / self.ratio

    def button(self, label):
        return self._middle(self.buttons[label])

    def item(self, label):
        at = [each.label for each in self.console.screen().panel.items].index(label)
        return self._middle(next(rect for rect, number in self.frame.items if number == at))

    def cell(self, x, y):
        return tuple(each / self.ratio for each in self.frame.board.pixel(x + 0.5, y + 0.5))

    def cell_at(self, point):
        (x, y), origin = self.frame.pointer("move", *point, self.ratio).cell, self.frame.board.scene.origin
        return x + origin[0], y + origin[1]

    def _middle(self, rect):
        return (rect.x + rect.width / 2) / self.ratio, (rect.y + rect.height / 2) / self.ratio


@pytest.fixture
def phone():
    return Phone
