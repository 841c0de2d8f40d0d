import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from ecs_games import LoadError, load_game
from ecs_games.cli import commands, interactive
from ecs_games.frontends.image.still import paint
from ecs_games.shell.console import Console
from ecs_games.shell.screen import Pointer

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--need-window", action="store_true", help="fail a window test that would skip")
    parser.addoption("--tries", type=int, default=25, help="how many mangled files each parser is given")


@pytest.fixture(autouse=True)
def apart(tmp_path, monkeypatch):
    """No test sees the player's own files, or leaves any in the checkout."""
    monkeypatch.setenv("ECS_GAMES_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tries(request):
    return request.config.getoption("--tries")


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
        labels = [item.label for item in self.screen().panel.items]
        self.type("down " * ((labels.index(label) - self.screen().panel.selected) % len(labels)) + "enter")


@pytest.fixture
def console():
    return Handheld()


@pytest.fixture(scope="session")
def lacking(request):
    def lacking(what):
        (pytest.fail if request.config.getoption("--need-window") else pytest.skip)(
            f"a window test needs {what}"
        )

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
