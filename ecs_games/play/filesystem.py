"""Write files so that a crash or a full disk loses nothing."""

import glob
import os
import secrets
import shutil
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ecs_games.loading.problems import Spot, fault

_LONGEST_SAVE_SECONDS = 60


@dataclass(frozen=True)
class Browser:
    """The web page that the game runs in. Its files are in memory, and only those in one folder outlast it."""

    persistent_folder: Path
    download: Callable[[str, bytes], None]
    is_studio: bool = False
    store: Callable[[str, bytes], str] = lambda path, content: ""
    """Puts a file of that folder in the browser's storage at once. It returns why it could not, or nothing."""
    address: str = ""
    """The page's address. It tells pages apart, since all have the same paths and a site has one storage."""
    game_names: Mapping[Path, str] = field(default_factory=dict)
    """For each game file, a name that no other game in the page has."""


browser: Browser | None = None
"""A web page sets this as it starts. It is None on a desktop."""


def is_persistent(path: Path) -> bool:
    """Whether a file that is saved here is still here next time."""
    return browser is None or path.resolve().is_relative_to(browser.persistent_folder)


def page_address_of(path: Path) -> str:
    """The address of the page, if this file came with it. Other pages may have other files at the same path."""
    return "" if browser is None or is_persistent(path) else browser.address


def saved_message(path: Path) -> str:
    return f"Saved {path}" if is_persistent(path) else f"Sent {path.name} to the browser's downloads"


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


def write_file(path: Path, content: bytes) -> None:
    """`write_atomically`, with a failure as a message for the user. What a page cannot keep, it downloads."""
    try:
        write_atomically(path, content)
    except OSError as error:
        remedy = "check that its folder exists, has room and can be written to"
        raise fault(Spot(str(path)), f"this file cannot be written: {error.strerror}; {remedy}") from None
    if browser and not is_persistent(path):
        browser.download(path.name, content)
