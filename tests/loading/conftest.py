import sys
from pathlib import Path

import pytest

from ecs_games.loading import finding


@pytest.fixture
def install(write, monkeypatch):
    """Makes the package `site/extra` an installed one, with these entry points."""

    def install(entry_points):
        write("site/extra-1.dist-info/METADATA", "Name: extra\nVersion: 1\n")
        write("site/extra-1.dist-info/entry_points.txt", entry_points)
        monkeypatch.syspath_prepend(Path("site").resolve())

    yield install
    for name in [name for name in sys.modules if name.partition(".")[0] == "extra"]:
        del sys.modules[name]


@pytest.fixture
def ship(write, monkeypatch):
    """Stands a folder of games in for the shipped ones."""

    def ship(name, text):
        monkeypatch.setattr(finding, "SHIPPED", write(f"shipped/{name}/game.toml", text).resolve().parents[1])

    return ship
