"""Get other people's files for a page, by npm or from an address, and cache them."""

import io
import os
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from ecs_games.play.filesystem import write_atomically

Progress = Callable[[int], None]
"""It is told how many more bytes have come."""
_TIMEOUT_SECONDS, _NPM_SECONDS = 20, 300


def cache_folder() -> Path:
    return Path(os.environ.get("ECS_GAMES_CACHE") or platformdirs.user_cache_dir("ecs-games", appauthor=False))


def write_to_cache(name: str, content: bytes) -> None:
    """A cache that cannot be written only makes the next export slower."""
    with suppress(OSError):
        (cache_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cache_folder() / name, content)


@contextmanager
def npm_pack(*packages: str) -> Iterator[Path]:
    """A temporary folder with the packages' archives. They are missing if npm is, or if it fails."""
    with tempfile.TemporaryDirectory() as folder:
        if npm := shutil.which("npm"):
            # On Windows, what is found by that name may not even start.
            with suppress(OSError, subprocess.SubprocessError):
                command = [npm, "pack", "--silent", "--ignore-scripts", "--fetch-retries=0", *packages]
                subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_NPM_SECONDS)
        yield Path(folder)


def download(url: str, most_bytes: int, progress: Progress = lambda _: None) -> bytes:
    content = io.BytesIO()
    with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
        while content.tell() <= most_bytes and (part := response.read(1 << 16)):
            progress(content.write(part))
    return content.getvalue()
