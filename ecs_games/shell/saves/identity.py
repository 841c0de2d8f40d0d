"""The key under which a game's data is stored. No two games share one, unless they declare the same `id`."""

import os
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ecs_games.loading.game import Game
from ecs_games.play.edition import short_hash
from ecs_games.shell.saves.storage import data_folder


@dataclass
class WebPage:
    """Every exported page has its files at the same paths, and a site's pages share one storage."""

    address: str = ""
    """Empty on a desktop."""
    games: dict[Path, str] = field(default_factory=dict)
    """For each game file, a name that no other game in the page has."""


page = WebPage()
"""A page fills this in as it starts."""


@lru_cache(maxsize=64)
def game_key(game: Game) -> str:
    if game.shipped:
        return game.name
    return f"id/{_plain(game.id)}-{short_hash(game.id)}" if game.id else location_key(game)


def location_key(game: Game) -> str:
    """The key that it has while it declares no `id`."""
    if game.offered:
        # Its folder changes with each environment, but only one package can offer a name.
        where = "installed"
    else:
        file = (game.path or Path(game.layers.tables[-1]["kinds"].spot.file)).resolve()
        where = f"{page.address} {page.games[file]}" if file in page.games else os.path.normcase(file)
    return f"at/{_plain(game.name)}-{short_hash((game.name, where))}"


def levels_folder(key: str) -> Path:
    """Where the levels that a player has painted for a game are kept."""
    return data_folder() / "levels" / key


def own_folders(game: Game) -> tuple[Path, Path]:
    """Their names change when the game is renamed, so no key may hold them."""
    return game.folder.resolve(), levels_folder(game_key(game)).resolve()


def _plain(name: str) -> str:
    """Enough of a name to know a file by, in characters that every file system takes."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[:24]
