"""Write files so that a crash or a full disk loses nothing."""

import glob
import os
import secrets
import shutil
import stat
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ecs_games.loading.problems import Spot, fault

_LONGEST_SAVE_SECONDS = 60


@dataclass(frozen=True)
class Browser:
    """A web page's files are in memory, and only those in one folder outlast it."""

    kept: Path
    download: Callable[[str, bytes], None]
    is_studio: bool = False
    store: Callable[[str, bytes], str] = lambda path, content: ""
    """Puts a file of that folder in the browser's storage at once. It returns why it could not, or nothing."""


browser: Browser | None = None
"""The page sets this as it starts."""


def is_kept(path: Path) -> bool:
    """Whether a file that is saved here is still here next time."""
    return browser is None or path.resolve().is_relative_to(browser.kept)


def saved_message(path: Path) -> str:
    return f"Saved {path}" if is_kept(path) else f"Sent {path.name} to the browser's downloads"


def write_atomically(path: Path, content: bytes) -> None:
    """The file is either as it was or wholly new. A link is followed, and permissions are kept."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        # A device or a pipe, such as /dev/stdout, is written to and never replaced.
        path.write_bytes(content)
        return
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
            if os.name == "nt":
                # Windows will not replace a read-only file.
                target.chmod(stat.S_IWRITE)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sweep_drafts(target)


def _sweep_drafts(target: Path) -> None:
    """Remove what killed saves of this file left. A recent draft may belong to a save that is under way."""
    with suppress(OSError):
        for draft in target.parent.glob(f".{glob.escape(target.name[:100])}.{'[0-9a-f]' * 8}.tmp"):
            if draft.stat().st_mtime < target.stat().st_mtime - _LONGEST_SAVE_SECONDS:
                draft.unlink()


def save(path: Path, content: bytes) -> None:
    """`write_atomically`, with a failure as a message for the user. What a page cannot keep, it downloads."""
    try:
        write_atomically(path, content)
    except OSError as error:
        remedy = "check that its folder exists, has room and can be written to"
        raise fault(Spot(str(path)), f"this file cannot be written: {error.strerror}; {remedy}") from None
    if browser and not is_kept(path):
        browser.download(path.name, content)
