"""The types of file that commands write, and how to recognise an earlier one by its content."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ecs_games.frontends.shared import seal
from ecs_games.loading.problems import LoadError
from ecs_games.loading.text import decode
from ecs_games.play import replay
from ecs_games.shell.saves.storage import data_folder


@dataclass(frozen=True)
class OutputType:
    description: str
    recognises: Callable[[bytes], bool]


def _is_replay(content: bytes) -> bool:
    try:
        data = json.loads(decode(content, "").text)
    except (ValueError, RecursionError, LoadError):
        return False
    return isinstance(data, dict) and data.get("format") == replay.FORMAT


def _is_page(content: bytes) -> bool:
    # Version 0.2.0 put no seal on a page. A page that the studio downloads may be the only copy of
    # somebody's work. It ends differently, so it is not recognised.
    is_unsealed = content.endswith(b"</script>\n</body>\n</html>\n")
    marks = (b"<!--\nMade with ecs-games, ", b'<script type="application/json" id="offer">')
    return seal.HTML.is_on(content) or (is_unsealed and all(mark in content for mark in marks))


def note_generated(level: bytes) -> None:
    """A level is only its picture, and has no room for a seal. Its checksum is kept with the player's data."""
    # If this fails, the only harm is that replacing the level needs --force.
    with suppress(OSError):
        if not _is_generated(level):
            data_folder().mkdir(parents=True, exist_ok=True)
            with _checksums().open("ab") as file:
                file.write(_checksum(level) + b"\n")


def _is_generated(level: bytes) -> bool:
    return _checksums().is_file() and _checksum(level) in _checksums().read_bytes()


def _checksums() -> Path:
    return data_folder() / "generated.txt"


def _checksum(level: bytes) -> bytes:
    # Git may have changed the line ends.
    return hashlib.sha256(level.replace(b"\r\n", b"\n")).hexdigest()[:32].encode()


REPLAY = OutputType("a replay", _is_replay)
PNG = OutputType("a picture as --png left it", seal.PNG.is_on)
GIF = OutputType("an animation as --gif left it", seal.GIF.is_on)
PAGE = OutputType("a page as `export` left it", _is_page)
LEVEL = OutputType("a level as `generate -o` left it", _is_generated)
