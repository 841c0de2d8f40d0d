"""Read the files that are dropped on the studio, or chosen with Open. Reading them runs nothing."""

import base64
import io
import json
import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ecs_games.frontends.web.studio.projects.names import Files, RefusedError, clashes, is_file_name, suffix_of
from ecs_games.frontends.web.studio.projects.starters import Starters, origin_of, with_game_file
from ecs_games.loading.levels.sources import is_leftover

MOST_FILES, MOST_BYTES = 500, 20_000_000
_PAGES = (".html", ".htm")
_OFFER = re.compile(rb'<script type="application/json" id="offer">(.*?)</script>', re.DOTALL)


class Imported(NamedTuple):
    name: str
    files: Files
    origin: str = ""
    file: str = ""
    """The one to show first."""
    level: tuple[str, bytes] | None = None
    """The name and content of a level that the page plays, and that is none of its game's."""


def games_among(files: Files, starters: Starters) -> list[Imported]:
    """The projects in these ZIP files and pages, or else the one that the files make together."""
    if all(suffix_of(name) in (".zip", *_PAGES) for name in files):
        return [
            game
            for name, content in files.items()
            for game in (
                _read_page(name, content, starters) if suffix_of(name) in _PAGES else [_read_zip(name, content)]
            )
        ]
    _check_size("That folder", [len(each) for each in files.values()])
    game = _read_folder("my-game", files)
    return [game] if game else []


def _read_zip(name: str, content: bytes) -> Imported:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [e for e in archive.infolist() if not (e.is_dir() or _is_leftover(e.filename))]
            _check_size(name, [each.file_size for each in members])
            files = {each.filename.replace("\\", "/"): archive.read(each) for each in members}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise RefusedError(f"{name} is damaged, or has a password. Ask for it again.") from None
    if imported := _read_folder(PurePosixPath(name).stem, files):
        return imported
    raise RefusedError(f"{name} has no game.toml or game.py in it, so it is not a game.")


def _read_folder(name: str, files: Files) -> Imported | None:
    """The game among these files, however deep it lies, or None if there is none."""
    paths = [PurePosixPath(each) for each in files if not _is_leftover(each)]
    homes = {path.parent for path in paths if path.name in ("game.toml", "game.py", f"{path.parent.name}.py")}
    tops = [home for home in homes if homes.isdisjoint(home.parents)]
    if len(tops) > 1:
        raise RefusedError(f"There are {len(tops)} games in {name}. Open them one at a time.")
    if not tops:
        return None
    contents = {PurePosixPath(each): content for each, content in files.items()}
    inside = {str(path.relative_to(tops[0])): contents[path] for path in paths if tops[0] in path.parents}
    return Imported(tops[0].name or name, _checked(name, inside))


def _read_page(name: str, content: bytes, starters: Starters) -> list[Imported]:
    """Each game of a page that the studio or `export` wrote."""
    found = _OFFER.search(content)
    try:
        offer = json.loads(found[1] if found else "")
        files = {path: base64.b64decode(text) for path, text in offer["files"].items()}
        _check_size(name, [len(each) for each in files.values()])
        games = [_game_in_page(name, entry, files, starters) for entry in offer["games"][:MOST_FILES]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        games = []
    if not games:
        raise RefusedError(f"{name} is not a page that ecs-games made, or is not whole.")
    return games


def _check_size(name: str, sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        raise RefusedError(f"{name} is over the limit of {MOST_FILES} files and {MOST_BYTES:,} bytes.")


def _game_in_page(page: str, entry: dict[str, Any], files: Files, starters: Starters) -> Imported:
    home, _, game_file = entry["game"].rpartition("/")
    if home:
        own = {path[len(home) + 1 :]: each for path, each in files.items() if path.startswith(f"{home}/")}
        imported = Imported(origin_of(entry), _checked(page, with_game_file(own, game_file)))
    else:
        imported = Imported(PurePosixPath(page).stem, starters[game_file].files, origin=game_file)
    if not (level := entry["level"]):
        return imported
    if home and level.startswith(f"{home}/"):
        return imported._replace(file=level[len(home) + 1 :])
    return imported._replace(level=(PurePosixPath(level).name, files[level]))


def _checked(source: str, files: Files) -> Files:
    for name in files:
        if not is_file_name(name) or clashes(name, files.keys() - {name}):
            raise RefusedError(
                f"{source} has a file called {name[:80]}, which a project cannot have. Rename it."
            )
    return files


def _is_leftover(name: str) -> bool:
    """Backups and the like. A .tmp file is wanted, since `export` writes a Tiled map's plan as one."""
    return is_leftover(Path(name), wanted=(".tmp",))
