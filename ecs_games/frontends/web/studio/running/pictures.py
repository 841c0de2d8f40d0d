"""A project's PNG files. Only the browser can decode one, and it does so asynchronously."""

from typing import Any

from ecs_games.core import limits
from ecs_games.frontends.web.studio.projects.names import Files
from ecs_games.loading.problems import Problem, Spot


class Pictures:
    def __init__(self, decoded: dict[bytes, Any]) -> None:
        """`decoded` is where the page's easel looks for them."""
        self._decoded = decoded
        self._bad: set[bytes] = set()

    def undecoded(self, files: Files) -> list[bytes]:
        pngs = (content for name, content in files.items() if name.lower().endswith((".png", ".png.tmp")))
        return [each for each in pngs if each not in self._decoded]

    def add(self, content: bytes, picture: Any, is_good: bool) -> None:
        """For a damaged or oversized file, the picture is a blank."""
        self._decoded[content] = picture
        if not (is_good and content.startswith(b"\x89PNG")):
            self._bad.add(content)

    def problems(self, files: Files) -> list[Problem]:
        message = f"this is not a whole PNG of at most {limits.IMAGE_SIDE} pixels on a side; export it again"
        return [Problem(Spot(name), message) for name, content in files.items() if content in self._bad]
