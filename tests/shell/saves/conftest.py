import shutil
from pathlib import Path

import pytest

from ecs_games import Playthrough
from ecs_games.shell.pages.title import opening_page
from ecs_games.shell.watched_game import WatchedGame

RELEASE = Path(__file__).parents[2] / "formats/0.2.0"


@pytest.fixture
def release():
    """Data that version 0.2.0 wrote, and the games that it is of."""
    return RELEASE


@pytest.fixture
def mygame():
    """Two levels, `@kE` and `@k  E`. A key scores 10, is kept, and opens the exit."""

    def mygame(folder="mygame", top=""):
        shutil.copytree(RELEASE / "mygame", folder)
        Path(folder, "game.toml").write_text(top + (RELEASE / "mygame/game.toml").read_text())
        return f"./{folder}"

    return mygame


@pytest.fixture
def change():
    def change(file, old, new):
        assert old in Path(file).read_text()
        Path(file).write_text(Path(file).read_text().replace(old, new))

    return change


@pytest.fixture
def launch(console):
    """Open a game on a new console, as `ecs-games play` does. Among the keys, a dot waits and goes on."""

    class Sitting(type(console)):
        @property
        def page(self):
            return next(each for each in self.pages if hasattr(each, "play"))

        @property
        def play(self):
            """At the title screen, that of a new game."""
            if len(self.pages) == 1 and self.is_welcomed:
                return Playthrough(self.watched.game, self.watched.levels)
            return self.page.play

        @property
        def title(self):
            return (panel := self.screen().panel) and panel.title

        @property
        def is_welcomed(self):
            return bool(panel := self.screen().panel) and panel.items[0].label == "Continue"

        @property
        def marks(self):
            return self.progress(self.watched.game).marks(self.watched.levels)

        def press(self, keys):
            for key in keys.split():
                self._wait_and_go_on() if key == "." else self.type(key)
            return self

        def _wait_and_go_on(self):
            self.wait(2.1)
            if (panel := self.screen().panel) and panel.items and panel.items[0].label == "Next":
                self.choose("Next")

        def go_on(self):
            self.choose("Continue")
            return self

    def launch(game, keys="", level=None, **options):
        sitting = Sitting()
        sitting.watched = WatchedGame(game, level and Path(level))
        sitting.open(opening_page(sitting, sitting.watched, **options))
        return sitting.press(keys)

    return launch
