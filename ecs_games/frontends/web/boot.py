"""Import the engine, which is most of what a page does before its first frame."""

import sys
from importlib import import_module
from types import ModuleType

from ecs_games.core.collector import for_good

EXTRAS = "/lib/extras.zip"
"""The parts of the standard library that are only in a page with a game's own Python."""


def boot() -> ModuleType:
    sys.path.append(EXTRAS)
    with for_good():
        return import_module("ecs_games.frontends.web.start")
