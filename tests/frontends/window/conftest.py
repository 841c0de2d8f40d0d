import os
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab


class Desktop:
    """The real command in a real window, worked by X events."""

    def __init__(self, display, arguments, program):
        self.display, self.environment = display, os.environ | {"DISPLAY": display}
        command = [sys.executable, *program, *map(str, arguments)]
        self.process = subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, text=True)

    def attach(self):
        self.window = self.do("search", "--sync", "--onlyvisible", "--name", ".").split()[0]
        self.do("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window, "mousemove", 1, 1)
        self.until(lambda: len(self.look().getcolors(10**6)) > 5)

    def do(self, *words):
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env=self.environment, text=True, timeout=60
        )

    def keys(self, keys):
        self.do("key", "--delay", 120, *keys.split())

    def look(self, size=(1100, 760)):
        return ImageGrab.grab((0, 0, *size), xdisplay=self.display).convert("RGB")

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def wait_for_frame(self):
        """In a picture that moves. The first change may come from a frame that had already begun."""
        for _ in range(2):
            before = self.look()
            self.until(lambda before=before: self.look() != before)

    def finish(self):
        _, errors = self.process.communicate(timeout=40)
        return self.process.returncode, errors


@pytest.fixture
def desktop(display):
    opened = []

    def desktop(*arguments, program=("-m", "ecs_games")):
        opened.append(Desktop(display, arguments, program))
        opened[-1].attach()
        return opened[-1]

    yield desktop
    for each in opened:
        each.process.kill()
        each.process.communicate()
