"""Maps from the Tiled editor, as XML or as JSON."""

import json
import pickle
import sys
from pathlib import Path

from ecs_games.loading.formats.declare import LevelFile, LevelPlan, level_format
from ecs_games.loading.problems import Spot

READ_AHEAD = ".plan.tmp"
"""A web page lacks the libraries that read a map, so `export` puts its plan beside it.

With this suffix, a folder of levels passes it over.
"""
FILES_AHEAD = ".files.tmp"
"""And a JSON list of the files that the map is made from."""


@level_format(suffixes=(".tmx", ".tmj", ".json"))
def tiled(text: str, file: LevelFile) -> LevelPlan:
    """An orthogonal map. The game's `tiled` says which of its tiles and layers are which kinds."""
    if sys.platform == "emscripten":
        if plan := file.beside.read(Path(file.name).name + READ_AHEAD, Spot(file.name)):
            # A replay must hold the tilesets, to be opened on a desktop.
            for name in json.loads(file.beside.read(Path(file.name).name + FILES_AHEAD) or "[]"):
                file.beside.read(name)
            return pickle.loads(plan)
        raise file.fault("a page cannot read a Tiled map by itself; use `ecs-games export` on the whole game")
    from ecs_games.loading.formats.tiled.maps import open_map
    from ecs_games.loading.formats.tiled.placing import plan_of_map

    return plan_of_map(open_map(text, file), file)
