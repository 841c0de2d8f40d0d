"""A checksum in a picture or a page, which shows that ecs-games wrote it and nobody has changed it."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Seal:
    ending: bytes
    """The last bytes of any file of its format. The seal goes before them."""
    comment: Callable[[bytes], bytes]
    """Wraps some words so that readers of the format pass over them."""

    def add_to(self, content: bytes) -> bytes:
        body = content.removesuffix(self.ending)
        words = f"ecs-games {hashlib.sha256(body).hexdigest()[:32]}"
        return body + self.comment(words.encode()) + self.ending

    def is_on(self, content: bytes) -> bool:
        body = content[: -len(self.add_to(b""))]
        return content == self.add_to(body + self.ending)


def _png_chunk(kind: bytes, data: bytes = b"") -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


PNG = Seal(_png_chunk(b"IEND"), lambda words: _png_chunk(b"tEXt", b"Software\0" + words))
GIF = Seal(b";", lambda words: b"\x21\xfe" + bytes([len(words)]) + words + b"\0")
HTML = Seal(b"</html>\n", lambda words: b"<!-- " + words + b" -->\n")
