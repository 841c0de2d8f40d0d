"""The studio's Python with no browser. Tabs that are opened in one test share a storage."""

import base64
import json
import os
from pathlib import Path

import pytest

from ecs_games.frontends.web.export.studio.starters import starters
from ecs_games.frontends.web.export.studio.vocabulary import vocabulary
from ecs_games.frontends.web.studio.studio import Studio
from ecs_games.shell.console import Console
from ecs_games.shell.screen import Pointer


class FakeStorage(dict):
    """With room for so many characters, as a browser's has."""

    room = 5_000_000

    def names(self):
        return list(self)

    def remove(self, key):
        self.pop(key, None)

    def put(self, key, value):
        if sum(len(k) + len(v) for k, v in (self | {key: value}).items()) > self.room:
            return "it is full"
        self[key] = value
        return ""

    def fill(self):
        self.room = sum(len(key) + len(value) for key, value in self.items())


class FakeTab:
    """Does what the script does."""

    def __init__(self, data, browser, game="sokoban", level=None, link="", session=None):
        self._opening = data, browser, game, level
        self.session = FakeStorage() if session is None else session
        self.console, self.state = Console(), {}
        self._home = data[0].mktemp("tab")
        for name, content in data[1].items():
            (self._home / name).write_text(content)
        games = [{"game": game, "level": level and str(level)}]
        self.studio = Studio(self.console, self._home, games, (self.session, browser), {})
        self.answer = self.ask("begin", link)

    def ask(self, request, *details, settle=True):
        if self.state:
            os.chdir(self.studio.opened.workspace.folder)
        if request == "write":
            self.state["text"] = details[0]
        reply = json.loads(self.studio.ask(request, json.dumps(details)))
        self.state.update(reply["changes"])
        if settle:
            self.frame(0.5)
        return reply["answer"]

    def frame(self, seconds=1 / 60, events=None):
        os.chdir(self.studio.opened.workspace.folder)
        with self.studio.frame(seconds, has_input=bool(events)):
            if events:
                events()
            self.console.advance(min(seconds, 0.1))
        self.ask("poll", settle=False)

    def keys(self, *keys):
        for key in keys:
            self.frame(events=lambda key=key: (self.console.tap(key), key[1:] or self.console.character(key)))

    def pointer(self, kind, cell):
        self.frame(events=lambda: self.console.pointer(Pointer(kind, 0, 0, cell, secondary=True)))

    def erase(self, cell):
        self.pointer("press", cell)
        self.pointer("release", cell)

    def type(self, text):
        self.ask("write", text)

    def replace(self, old, new):
        assert old in self.text
        self.type(self.text.replace(old, new, 1))

    def open(self, files):
        contents = {name: each if isinstance(each, bytes) else each.encode() for name, each in files.items()}
        return self.ask("open", {name: base64.b64encode(each).decode() for name, each in contents.items()})

    def reloaded(self):
        self.ask("visible", False, settle=False)
        return FakeTab(*self._opening, session=self.session)

    @property
    def text(self):
        return self.state["text"]

    @property
    def page(self):
        return self.console.pages[-1]

    @property
    def problems(self):
        return [(file, line) for file, line, _, severity, _ in self.state["problems"] if severity == "error"]


@pytest.fixture(scope="session")
def gathered():
    return {"starters.json": json.dumps(starters()), "vocabulary.json": json.dumps(vocabulary())}


@pytest.fixture
def storage():
    return FakeStorage()


@pytest.fixture
def open_tab(gathered, storage, tmp_path_factory):
    def open_tab(*arguments, elsewhere=False, **options):
        return FakeTab(
            (tmp_path_factory, gathered), FakeStorage() if elsewhere else storage, *arguments, **options
        )

    return open_tab


@pytest.fixture
def tab(open_tab):
    """On a blank game."""
    tab = open_tab()
    tab.ask("start", "blank")
    return tab


@pytest.fixture
def teachers_game(write):
    write("class/levels/1.txt", "#####\n#@$.#\n#####\n")
    return (
        Path(write("class/game.toml", 'extends = "sokoban"\nlevels = "levels/*.txt"\n')).absolute().as_posix()
    )
