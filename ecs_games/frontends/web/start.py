"""What the script calls first, once the files of the page are in place."""

import json
import os
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

from ecs_games.core.collector import gc_paused
from ecs_games.frontends.web.canvas_easel import CanvasEasel
from ecs_games.frontends.web.host import Host
from ecs_games.loading.problems import LoadError
from ecs_games.play import filesystem
from ecs_games.scene.camera.view import View
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.pages.title import TitlePage
from ecs_games.shell.screen import Cover
from ecs_games.shell.watched_game import WatchedGame

SAVED = Path("/saved")
"""The script keeps all that is in this folder in the browser's storage."""


def start(script: Any, offer: str, pictures: Any) -> tuple[Host, dict[bytes, Any]]:
    """`offer` is what `export/games.py` wrote, and `pictures` has a path and a canvas for each PNG.

    Return the host, and the easel's table of those pictures, to which the studio adds.
    """
    os.environ["ECS_GAMES_HOME"] = str(SAVED / "player")
    wanted = json.loads(offer)
    filesystem.browser = filesystem.Browser(
        SAVED, script.download, wanted["studio"], script.store, script.address, _names_in_page(wanted["games"])
    )
    # A game's Python may open its files by relative paths.
    os.chdir(next((each["folder"] for each in wanted["games"] if "folder" in each), "."))
    decoded = {Path(path).read_bytes(): picture for path, picture in pictures}
    first = partial(begin, wanted["games"], title=wanted.get("title", ""))
    # The studio opens its own pages.
    host = Host(CanvasEasel(script, decoded), script, (lambda console: None) if wanted["studio"] else first)
    host.console.has_tools = wanted["studio"] or wanted.get("tools", False)
    return host, decoded


def _names_in_page(games: list[dict[str, Any]]) -> dict[Path, str]:
    """A game keeps its name whatever else is exported with it, unless another game has that name too."""
    paths = {Path(each["game"]): each for each in games if "/" in each["game"]}
    names = {path: "/".join(path.parts[3:]) for path in paths}
    shared = {name for name, count in Counter(names.values()).items() if count > 1}
    return {
        path: f"{name} {paths[path].get('origin', path)}" if name in shared else name
        for path, name in names.items()
    }


def begin(games: list[dict[str, Any]], console: Console, title: str = "") -> None:
    """Export has checked the games. They are checked again only to show their problems to an author."""
    if len(games) == 1:
        level = games[0]["level"]
        try:
            with gc_paused():
                watched = WatchedGame(
                    games[0]["game"], level and Path(level), games[0]["index"], checks=console.has_tools
                )
        except LoadError as error:
            # The script shows only the last line.
            raise RuntimeError(" ".join(describe_error(error))) from None
        console.open(TitlePage(console, watched))
        return
    from ecs_games.shell.pages.main_menu import MainMenu

    covers = {each["game"]: _cover_from(each["cover"]) for each in games if "cover" in each}
    menu = MainMenu(console, [each["game"] for each in games], covers)
    menu.title = title or menu.title
    console.open(menu)


def _cover_from(entry: dict[str, Any]) -> Cover:
    pictures = Path(entry["dark"]).read_bytes(), Path(entry["light"]).read_bytes()
    return Cover((), (), View(*entry["bounds"]), View(*entry["focus"]), pictures, entry["is_dark"])
