"""What `page/studio.js` calls first."""

import json
import sys
from pathlib import Path
from typing import Any

from ecs_games.frontends.web.host import Host
from ecs_games.frontends.web.studio.studio import Studio
from ecs_games.frontends.web.studio.watchdog import Watchdog

HOME = Path("/studio")


class StudioHost:
    """The studio round the page's host."""

    def __init__(self, host: Host, decoded: dict[bytes, Any], games: str, tab: Any, browser: Any) -> None:
        """`decoded` has the easel's pictures by their PNG files. `tab` and `browser` are storages."""
        self._host = host
        # The open project is the current folder. On this path, a file of its could stand in for any module.
        sys.path[:] = [each for each in sys.path if each not in ("", ".")]
        self.studio = Studio(host.console, HOME, json.loads(games), (tab, browser), decoded)
        Watchdog(HOME.as_posix()).start()

    def frame(self, seconds: float, events: str) -> str:
        with self.studio.frame(seconds, events != "[]"):
            return self._host.frame(seconds, events)
        # That frame has failed, and this one says so.
        return self._host.frame(0, "[]")

    def add_picture(self, content: Any, picture: Any, is_good: bool) -> None:
        self.studio.pictures.add(content.to_bytes(), picture, is_good)
