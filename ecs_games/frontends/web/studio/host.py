"""The entry point that `page/bridge.js` calls."""

import json
import sys
from pathlib import Path
from typing import Any

from ecs_games.frontends.web.host import Host
from ecs_games.frontends.web.studio.running.watchdog import Watchdog
from ecs_games.frontends.web.studio.studio import Studio

HOME = Path("/studio")


class StudioHost:
    """Wraps the page's Host, so that each frame runs inside the studio."""

    def __init__(self, host: Host, decoded: dict[bytes, Any], games: str, tab: Any, browser: Any) -> None:
        """`decoded` has a picture for each PNG. `tab` is sessionStorage, and `browser` localStorage."""
        self._host = host
        # The open project is the current folder. Its files must not be imported in place of real modules.
        sys.path[:] = [each for each in sys.path if each not in ("", ".")]
        self.studio = Studio(host.console, HOME, json.loads(games), (tab, browser), decoded)
        Watchdog(HOME.as_posix()).start()

    def frame(self, seconds: float, events: str) -> str:
        with self.studio.frame(seconds, events != "[]"):
            return self._host.frame(seconds, events)
        # The studio has caught an error in that frame. This one draws its message.
        return self._host.frame(0, "[]")

    def add_picture(self, content: Any, picture: Any, is_good: bool) -> None:
        self.studio.pictures.add(content.to_bytes(), picture, is_good)
