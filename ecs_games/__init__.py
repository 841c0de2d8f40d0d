"""An entity-component-system framework for grid and arcade games.

Its names are listed in `api.py`. The other components are in `ecs_games.components`, the built-in systems in
`ecs_games.systems`, questions about the board in `ecs_games.board`, and hooks in `ecs_games.hooks`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecs_games.api import *  # noqa: F403
else:
    # pytest imports this package for its plugin in every project, so the engine waits to be asked for.
    def __getattr__(name):
        if name == "__all__" or not name.startswith("_"):
            api = import_module("ecs_games.api")
            globals().update({each: getattr(api, each) for each in (*api.__all__, "__all__")})
        if name not in globals():
            raise AttributeError(f"module 'ecs_games' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return sorted({*__getattr__("__all__"), *globals()})
