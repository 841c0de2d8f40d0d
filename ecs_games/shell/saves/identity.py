"""The key under which a game's data is stored. No two games share one, unless they declare the same `id`."""

import os
import re
from functools import lru_cache
from pathlib import Path

from ecs_games.loading.game import Game
from ecs_games.play import filesystem
from ecs_games.play.fingerprints import short_hash
from ecs_games.shell.saves.storage import data_folder


@lru_cache(maxsize=64)
def game_key(game: Game) -> str:
    if game.shipped:
        return game.name
    return f"id/{_plain(game.id)}-{short_hash(game.id)}" if game.id else location_key(game)


def location_key(game: Game) -> str:
    """The key of a game that declares no `id`."""
    if game.offered:
        # Its folder changes with each environment, but only one package can offer a name.
        where = "installed"
    else:
        file = (game.path or Path(game.layers.tables[-1]["kinds"].spot.file)).resolve()
        where = os.path.normcase(file)
        if (browser := filesystem.browser) and file in browser.game_names:
            where = f"{browser.address} {browser.game_names[file]}"
    return f"at/{_plain(game.name)}-{short_hash((game.name, where))}"


def levels_folder(key: str) -> Path:
    """Where the levels that a player has painted for a game are kept."""
    return data_folder() / "levels" / key


def own_folders(game: Game) -> tuple[Path, Path]:
    """The game's folder and that of its painted levels. A rename changes them, so no key may contain them."""
    return game.folder.resolve(), levels_folder(game_key(game)).resolve()


def _plain(name: str) -> str:
    """Enough of a name to know a file by, in characters that every file system takes."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[:24]
