import gc
import json
import os
import random
import re
import shutil
import subprocess
import sys
import textwrap
from functools import partial
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from ecs_games import Game, Kind, LoadError, Playthrough, Position, load_game
from ecs_games.cli import commands, interactive
from ecs_games.components.values import COMPASS
from ecs_games.frontends.image.still import paint
from ecs_games.loading.language.schema import schema_text
from ecs_games.shell.console import Console
from ecs_games.shell.screen import Pointer

pytest_plugins = ["pytester", "tests.selection", "tests.shipped_games"]


def pytest_addoption(parser):
    parser.addoption(
        "--need-window",
        action="store_true",
        help="fail a test that would skip for want of a window or a browser",
    )


def pytest_configure():
    # Many tests start a Python of their own, and each would compile the package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Collection and the tests both make many objects that last, which the collector would go over in vain.
    gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def apart(tmp_path):
    """No test sees the player's own files, or leaves any in the checkout."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ECS_GAMES_HOME", str(tmp_path / "home"))
        # Nor is it heard, and OpenAL does not complain of a missing sound card.
        patch.setenv("ALSOFT_DRIVERS", "null")
        patch.chdir(tmp_path)
        yield


@pytest.fixture(autouse=True)
def same_seeds():
    """A game that is given no seed takes one from `random`, and a test must go the same way each time."""
    random.seed(0)


@pytest.fixture
def write():
    def write(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def cli():
    return lambda *arguments: CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def run_pytest():
    """Run pytest in a new process, with only the plugins that a game's author has."""

    def run_pytest(*arguments):
        without = ["-pno:hypothesispytest", "-pno:xdist", "-pno:xdist.looponfail", "-pno:timeout"]
        command = [sys.executable, "-P", "-m", "pytest", *without, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run_pytest


@pytest.fixture(scope="session")
def schema():
    """A validator for game files."""
    document = json.loads(schema_text())
    validator = jsonschema.validators.validator_for(document)
    validator.check_schema(document)
    return validator(document)


@pytest.fixture
def shown(monkeypatch):
    """Stands in for the window: each command's first screen is drawn and kept, and then it quits."""
    screens = []

    def front_end(console, title, in_terminal):
        def show_one_frame():
            console.advance(0.1)
            console.draw(lambda screen: paint(screen, (320, 240)))
            screens.append(console.screen())

        return show_one_frame

    monkeypatch.setattr(interactive, "_front_end", front_end)
    return screens


@pytest.fixture
def faults(write):
    """The messages for a game file."""

    def faults(text):
        with pytest.raises(LoadError) as caught:
            load_game(write("game.toml", text)).levels  # noqa: B018
        return str(caught.value).split("\n")

    return faults


LEGEND = dict(
    zip("#@$cO-abd", ("wall", "hero", "crate", "coin", "gate", "door", "ant", "bee", "dog"), strict=True)
)
KINDS = {
    "wall": {"collider": "solid"},
    "hero": {"player": True},
    "crate": {"collider": "solid", "pushable": True},
    "gate": {"portal": True},
    "door": {"collider": {"admits": "hero"}},
} | {name: {} for name in ("coin", "ant", "bee", "dog")}


class Sketch:
    """A small game from a picture with slashes between its rows, in which a wide thing is its first cell.

    It is written heading right with speeds in cells a tick, and is played `facing` any way under either clock.
    """

    def __init__(self, picture, *rules, facing="right", clock="turn", settings=(), **kinds):
        self.facing, self.rate, self.rows = facing, 60 if clock == "real" else 1, picture.split("/")
        self.corner = [min(0, each) for each in self.turned(len(self.rows[0]) - 1, len(self.rows) - 1)]
        drawn = {self.cell(x, y): char for y, row in enumerate(self.rows) for x, char in enumerate(row)}
        width, height = max(drawn)
        level = "".join("".join(drawn[x, y] for x in range(width + 1)) + "\n" for y in range(height + 1))
        kinds = {name: KINDS.get(name, {}) | kinds.get(name, {}) for name in KINDS | kinds}
        written = self.reworded({"kinds": kinds, "rules": list(rules)} | dict(settings))
        legend = LEGEND | {".": []} | written.pop("legend", {})
        self.play = Playthrough(Game("sketch", levels=level, legend=legend, clock=clock, check={}, **written))
        self.log = []
        self.play.listeners.append(self.log.append)

    def turned(self, x, y):
        return {"right": (x, y), "left": (-x, y), "down": (y, x), "up": (y, -x)}[self.facing]

    def cell(self, x, y):
        x, y = self.turned(x, y)
        return x - self.corner[0], y - self.corner[1]

    def reworded(self, value, key=None):
        if key == "cells":
            rows = enumerate(value.split("/"))
            return [list(self.turned(x, y)) for y, row in rows for x, char in enumerate(row) if char == "#"]
        if isinstance(value, dict):
            return {name: self.reworded(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self.reworded(item) for item in value]
        if not isinstance(value, str):
            return value
        if key == "velocity":
            value = re.sub(r"[\d.]+", lambda speed: str(float(speed[0]) * self.rate), value)
        names = {way: name for name, way in COMPASS.items()}
        return re.sub(rf"\b({'|'.join(COMPASS)})\b", lambda word: names[self.turned(*COMPASS[word[0]])], value)

    @property
    def world(self):
        return self.play.world

    def run(self, ticks=1, press=""):
        """The presses go to the first of these ticks. It gives the picture."""
        for tick in range(ticks):
            self.play.step(*self.reworded("" if tick else press).split())
        chars = {name: char for char, name in LEGEND.items()}
        found = [(at.cell, chars.get(kind.name, "?")) for _, at, kind in self.world.query(Position, Kind)]
        shown = dict(sorted(found, key=lambda each: "cO-?$abd@#".index(each[1])))
        cells = ((self.cell(x, y) for x in range(len(row))) for y, row in enumerate(self.rows))
        return "/".join("".join(shown.get(cell, ".") for cell in row) for row in cells)

    def walk(self, ways):
        return [self.run(press=way) for way in ways.split()][-1]

    def one(self, kind, component=None):
        [entity] = self.world.every(kind)
        return self.world.find(entity, component) if component else entity

    def count(self, event_type):
        return sum(isinstance(event, event_type) for event in self.log)


@pytest.fixture
def sketch():
    return Sketch


@pytest.fixture(params=COMPASS)
def hurried(request):
    """A sketch in real time, facing each way."""
    return partial(Sketch, facing=request.param, clock="real")


@pytest.fixture(params=["turn", "real"])
def any_way(request, hurried):
    """A sketch facing each way, under each clock."""
    return partial(hurried, clock=request.param)


class Handheld(Console):
    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.advance(1 / 60)

    def type(self, keys):
        for key in keys.split():
            self.tap(*key.split("+"))
            self.advance(1 / 60)

    def point(self, kind, cell, **buttons):
        x, y = cell or (-1, -1)
        self.pointer(Pointer(kind, 40 * x, 40 * y, cell, **buttons))

    def click(self, *cell, **buttons):
        self.point("press", cell, **buttons)
        self.point("release", cell, **buttons)

    def drag(self, start, end):
        self.point("press", start)
        self.point("drag", end)
        self.point("release", end)

    def choose(self, label):
        # A menu that has just opened by itself ignores presses.
        while self._guard_left > 0:
            self.advance(1 / 60)
        labels = [item.label for item in self.screen().panel.items]
        self.type("tab " * ((labels.index(label) - self.screen().panel.selected) % len(labels)) + "enter")


@pytest.fixture
def console():
    return Handheld()


@pytest.fixture(scope="session")
def lacking(request):
    def lacking(what):
        (pytest.fail if request.config.getoption("--need-window") else pytest.skip)(f"this test needs {what}")

    return lacking


@pytest.fixture(scope="session")
def display(lacking):
    """The name of a virtual X display with OpenGL."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacking("Xvfb and xdotool")
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1400x1000x24", "-noreset"]
    server = subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    try:
        with os.fdopen(reader) as pipe:
            name = f":{pipe.readline().strip()}"
        probe = [sys.executable, "-c", "import arcade; arcade.Window(50, 50, antialiasing=False)"]
        if subprocess.run(
            probe, env=os.environ | {"DISPLAY": name}, capture_output=True, check=False
        ).returncode:
            lacking("OpenGL 3.3")
        yield name
    finally:
        server.terminate()
        server.wait()
