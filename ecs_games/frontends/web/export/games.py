"""Gather the files that a game is made of. Whatever else lies in its folder stays at home."""

import ast
import hashlib
import os
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

from ecs_games.core import limits
from ecs_games.frontends.web.export.engine import Files
from ecs_games.frontends.web.export.imports import check_imports
from ecs_games.loading.finding import SHIPPED
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.formats.tiled import READ_AHEAD, tiled
from ecs_games.loading.game import Game
from ecs_games.loading.problems import Spot, fault
from ecs_games.loading.text import read_bytes
from ecs_games.shell.watched_game import WatchedGame


def gather(
    watched: WatchedGame, number: int, level: Path | None, index: int | None
) -> tuple[dict[str, Any], Files]:
    """What the page is to load, and the files for it under their names there."""
    game, files = watched.game, Files()
    if game.path is None:
        raise fault(
            Spot(game.name), "an installed package makes this game, and a page has none; name its Python file"
        )
    entry: dict[str, Any] = {"game": game.name, "level": None, "index": index}
    if not game.shipped:
        # The folder's name is the game's, and its scores are kept under that.
        folder = _plain(game.path.parent)
        home = f"/games/{number}/{folder.resolve().name or 'game'}"
        # The page reads all the game's levels: an index counts among them, and one may lead to another.
        levels = watched.levels if watched.is_whole else [*watched.levels, *_own_levels(game)]
        used = [path for path in _level_files(levels) if not level or _is_in(path, folder)]
        own = [game.path, *game.files, *filter(None, [game.endless]), *used]
        files = _under(folder, home, own) | _plans(levels, folder, home)
        entry["game"] = f"{home}/{game.path.name}"
    if level:
        used = [
            path
            for path in _level_files(watched.levels)
            if not _is_in(path, game.folder) or _plain(path) == _plain(level)
        ]
        root = Path(os.path.commonpath([_plain(path).parent for path in used]))
        files |= {f"/levels/{_plain(path).relative_to(root).as_posix()}": _read(path) for path in used}
        files |= _plans(watched.levels, root, "/levels")
        entry["level"] = f"/levels/{_plain(level).relative_to(root).as_posix()}"
    return entry, files


def _own_levels(game: Game) -> list[Level]:
    return game.examine_all(checks=False)[0] if game.level_sources() else []


def _level_files(levels: list[Level]) -> list[Path]:
    return [
        path
        for level in levels
        for path in (Path(level.file), *level.compiler.files, *filter(Path.is_file, level.beside.paths))
    ]


def _plans(levels: list[Level], folder: Path, home: str) -> Files:
    """What the Tiled maps in this folder come to, and their tiles as files for the browser to decode."""
    plans = {}
    for level in levels:
        if tiled.claims(level.file) and _is_in(Path(level.file), folder):
            blueprint, name = level.compiler.blueprint(), _plain(Path(level.file)).relative_to(folder)
            file = LevelFile(level.file, [], blueprint.legend, blueprint.kinds, blueprint, level.beside)
            plan = tiled(level.text, file)
            plans[f"{home}/{name.as_posix()}{READ_AHEAD}"] = pickle.dumps(plan)
            # With this suffix, a folder of levels passes them over. `page/main.js` looks for it.
            for drawing in plan.drawings.values():
                plans[f"{home}/{hashlib.sha256(drawing.png).hexdigest()[:16]}.png.tmp"] = drawing.png
    return plans


def _under(folder: Path, home: str, paths: list[Path]) -> Files:
    paths = [path for path in dict.fromkeys(map(_plain, paths)) if not _is_in(path, SHIPPED)]
    for path in paths:
        if not _is_in(path, folder):
            remedy = "a page has no installed packages, so copy what the game needs into its own folder"
            raise fault(
                Spot(str(path)), f"the game uses this file of another game or pack; {remedy}", "not-in-page"
            )
    python = [path for path in paths if path.suffix.lower() == ".py"]
    check_imports(python)
    paths += [path for source in python for path in _named_in(source, folder)]
    return {f"{home}/{path.relative_to(folder).as_posix()}": _read(path) for path in paths}


def _named_in(source: Path, folder: Path) -> list[Path]:
    """The files of the folder that this Python names in quotes, since it may open them."""
    found = []
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and not node.value.startswith("."):
            with suppress(OSError, ValueError):
                path = _plain(folder / node.value)
                found += [path] * (path.is_file() and path.resolve().is_relative_to(folder.resolve()))
    return found


def _plain(path: Path) -> Path:
    """Links are left as they are, so that each file keeps the name by which the game knows it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _is_in(path: Path, folder: Path) -> bool:
    return _plain(path).is_relative_to(_plain(folder))


def _read(path: Path) -> bytes:
    return read_bytes(path, limits.FILE_BYTES)
