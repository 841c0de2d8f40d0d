"""What a project can start from: the page's own games, the shipped ones, lessons and examples."""

import base64
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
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


class Starters(Mapping[str, Starter]):
    """By origin, which is the name that a link gives. A game's files are read when it is first asked for."""

    def __init__(self, gathered: str, games: list[dict[str, Any]]) -> None:
        """`gathered` is what `export/studio/starters.py` wrote, and `games` are the page's own."""
        makers = {key: partial(_decoded, each) for key, each in json.loads(gathered).items()}
        makers |= {name: partial(_starter_at, path, "Games") for name, path in shipped_games().items()}
        own = [each for each in games if "/" in each["game"]]
        own_makers = {origin_of(each): partial(_starter_at, Path(each["game"]), "This page") for each in own}
        # The page's own games come first, and take the place of any other of the same name.
        self._makers = {key: cache(make) for key, make in (own_makers | makers | own_makers).items()}

    def __getitem__(self, origin: str) -> Starter:
        return self._makers[origin]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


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


def _decoded(fields: dict[str, Any]) -> Starter:
    files = {name: base64.b64decode(text) for name, text in fields["files"].items()}
    return replace(Starter(**fields), files=files)


def _starter_at(path: Path, group: str) -> Starter:
    name, files = origin_of({"game": path.as_posix()}), with_game_file(files_in(path.parent), path.name)
    # A copy is another game, with scores of its own.
    with suppress(KeyError, ValueError):
        if "id" in tomllib.loads(text := files[GAME_FILE].decode()):
            files[GAME_FILE] = _ID_LINE.sub("", text, count=1).encode()
    return Starter(group, *describe_game(path, name), files, f"my-{name}", name)
