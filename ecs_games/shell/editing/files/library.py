"""The levels that a player has made from the menus. They are kept with the scores, game by game."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from ecs_games.components import Collider
from ecs_games.loading.formats.level_file import Level, split_front_matter
from ecs_games.loading.formats.spelling import can_be_rewritten
from ecs_games.loading.game import Game
from ecs_games.loading.levels.sources import is_leftover
from ecs_games.loading.problems import LoadError
from ecs_games.loading.text import lines_of, read_text
from ecs_games.play.filesystem import is_persistent
from ecs_games.shell.editing.files.document import Document, blank_level, is_game_file
from ecs_games.shell.editing.files.round_trip import text_alone
from ecs_games.shell.saves.identity import game_key
from ecs_games.shell.saves.storage import data_folder

_LEAST_NEW = (11, 9)


def folder_of(game: Game) -> Path:
    return data_folder() / "levels" / game_key(game)


def saved_levels(game: Game) -> dict[str, Path]:
    """The files of the player's levels, by the names that menus give them."""
    folder, found = folder_of(game), {}
    for path in sorted(folder.rglob("*"), key=lambda path: (path.name, len(str(path)), path)):
        if path.is_file() and not is_leftover(path.relative_to(folder)):
            name = title_of(path)
            name += "" if path.parent == folder else f" {path.parent.name}"
            found[str(path.relative_to(folder)) if name in found else name] = path
    return found


def title_of(path: Path) -> str:
    """A level's title, read without loading the level."""
    return _title(path, path.stat().st_mtime_ns if path.is_file() else 0)


@lru_cache(maxsize=1024)
def _title(path: Path, version: int) -> str:
    """Menus ask on every frame, so each version of a file is read once."""
    with suppress(LoadError):
        title = split_front_matter(lines_of(read_text(path)), str(path))[0].get("title")
        if title and isinstance(title.value, str) and title.value:
            return title.value
    return re.sub(r"^\d+[-_ ]+", "", path.stem).replace("_", " ").replace("-", " ").title()


def free_path(game: Game, name: str) -> Path:
    """Doors find a level by the name of its file, so a second copy keeps that, in a numbered folder."""
    return first_free(folder_of(game) / (str(number) if number > 1 else "") / name for number in count(1))


def first_free(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not os.path.lexists(path))


def can_paint(game: Game, level: Level) -> bool:
    return game.format_of(level.file).paintable and level.has_picture


def is_installed(game: Game, path: Path) -> bool:
    """Whether it is a file of an installed game, which the next version would replace."""
    if not is_persistent(path):
        # A web page's own files are new each time that it is opened.
        return True
    return (game.shipped or game.offered) and path.resolve().is_relative_to(game.folder.resolve())


def document_for(game: Game, level: Level) -> Document:
    """The level's own file. If that is not the player's to change, a copy, which exists once it is saved."""
    path = Path(level.file)
    is_own_file = can_be_rewritten(level) and not is_game_file(level.file)
    if is_own_file and not is_installed(game, path):
        return Document(game, path, level.index)
    if is_own_file and len(game.parse_levels(level.text, level.file)[0]) == 1:
        return Document(game, free_path(game, path.name), start=level.text)
    stem = re.sub(r"\W+", "-", level.title).strip("-").lower()[:60] or f"level-{level.index}"
    path = free_path(game, stem + _suffix(level))
    return Document(game, path, start=text_alone(game, level, path))


def new_document(game: Game, like: Level) -> Document:
    """An empty room, in a game whose levels have walls round them. In any other, a level like this one."""
    text = blank_level(game, (max(like.width, _LEAST_NEW[0]), max(like.height, _LEAST_NEW[1])))
    corner = game.blueprint().legend.entries.get(text[0], ((),))[0]
    is_walled = any(kind.find(Collider) for kind in corner) and set(like.rows[0].strip()) == {text[0]}
    path = first_free(folder_of(game) / f"my-level-{number}{_suffix(like)}" for number in count(1))
    return Document(game, path, start=text if is_walled else text_alone(game, like, path))


def _suffix(level: Level) -> str:
    """For a copy, which is a plain picture."""
    return ".txt" if is_game_file(level.file) or level.columns else Path(level.file).suffix
