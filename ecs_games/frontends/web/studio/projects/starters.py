"""What a project can start from: the page's own games, the shipped ones, lessons and examples."""

import base64
import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from ecs_games.frontends.web.studio.projects.names import Files, is_file_name
from ecs_games.loading.finding import GAME_FILE, shipped_games
from ecs_games.loading.text import read_text

_ID_LINE = re.compile(r"^id *= *[\"'].*\n", re.MULTILINE)


@dataclass(frozen=True)
class Starter:
    group: str
    title: str
    about: str
    files: Files
    name: str
    """The name to suggest for the project."""
    folder: str = ""
    """The name of the folder that it came from."""
    file: str = ""
    """The one to open first."""
    guide: str = ""
    """The page of the manual that goes with it."""


def all_starters(gathered: str, games: list[dict[str, Any]]) -> dict[str, Starter]:
    """By origin, which is the name that a link gives. `gathered` is from `export/studio/starters.py`."""
    starters = {
        key: Starter(**each | {"files": {name: base64.b64decode(text) for name, text in each["files"].items()}})
        for key, each in json.loads(gathered).items()
    }
    starters |= {name: _starter_at(path, "Games") for name, path in shipped_games().items()}
    own = {
        origin_of(each): _starter_at(Path(each["game"]), "This page") for each in games if "/" in each["game"]
    }
    # The page's own games come first, and take the place of any other of the same name.
    return own | starters | own


def origin_of(entry: dict[str, Any]) -> str:
    """The name of a game in a page's offer."""
    path = PurePosixPath(entry["game"])
    return path.parent.name if path.stem == "game" else path.stem


def files_in(folder: Path) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path.read_bytes() for name, path in paths.items() if is_file_name(name)}


def with_game_file(files: Files, name: str) -> Files:
    """A game that was exported from a lone file, such as `pong.toml`, becomes a folder's `game.toml`."""
    if GAME_FILE in files or not name.lower().endswith(".toml"):
        return files
    return {GAME_FILE if each == name else each: content for each, content in files.items()}


def describe_game(path: Path, name: str) -> tuple[str, str]:
    """Its title and what it is about, without loading it."""
    title = name.replace("_", " ").title()
    if path.suffix.lower() == ".py":
        return f"{title}, in Python", ""
    table = tomllib.loads(read_text(path))
    return table.get("title", title), table.get("about", "")


def _starter_at(path: Path, group: str) -> Starter:
    name, files = origin_of({"game": path.as_posix()}), with_game_file(files_in(path.parent), path.name)
    # A copy is another game, with scores of its own.
    with suppress(KeyError, ValueError):
        if "id" in tomllib.loads(text := files[GAME_FILE].decode()):
            files[GAME_FILE] = _ID_LINE.sub("", text, count=1).encode()
    return Starter(group, *describe_game(path, name), files, f"my-{name}", name)
