"""Find a class of a game's own Python for a map's plan, which `export/maps.py` pickled on another machine."""

import sys
from operator import attrgetter
from pathlib import Path


def own_class(file: str, name: str) -> object:
    """The studio plays a copy of the game, in the current folder."""
    modules = {getattr(module, "__file__", None): module for module in list(sys.modules.values())}
    return attrgetter(name)(modules.get(file) or modules[str(Path.cwd() / Path(file).name)])
