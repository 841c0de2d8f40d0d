"""A text file on disk: what it held when it was last read or written, and in which encoding."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from ecs_games.core import limits
from ecs_games.loading.problems import LoadError, Spot, fault
from ecs_games.loading.text import Decoded, decode, read_bytes
from ecs_games.play.filesystem import write_file


class TextFile:
    def __init__(self, path: Path) -> None:
        """The file need not exist yet."""
        self.path = path
        self._content = read_bytes(path) if os.path.lexists(path) else None
        self._decoded = decode(self._content, str(path)) if self._content else Decoded("")

    @property
    def text(self) -> str:
        return self._decoded.text

    def outside_change(self) -> bytes | None:
        """What another program has put in it, if one has. A file that cannot be read counts as emptied."""
        try:
            content = read_bytes(self.path) if os.path.lexists(self.path) else self._content
        except LoadError:
            return b""
        return None if content == self._content else content

    def is_read_only(self) -> bool:
        """By its mode too, since the system lets an administrator write to anything."""
        with suppress(OSError):
            return not (self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK))
        return False

    def write(self, text: str, path: Path) -> None:
        """Write in the encoding that it had, or in UTF-8 if the text would not survive that."""
        content = text.encode()
        with suppress(UnicodeEncodeError, LoadError):
            as_before = self._decoded.mark + text.encode(self._decoded.encoding)
            content = as_before if decode(as_before, str(path)).text == text else content
        if len(content) > limits.FILE_BYTES:
            message = f"this file would be over the limit of {limits.FILE_BYTES:,} bytes; shrink the level"
            raise fault(Spot(str(path)), message, "over-limit")
        decoded = decode(content, str(path))
        write_file(path, content)
        self.path, self._content, self._decoded = path, content, decoded
