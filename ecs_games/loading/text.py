"""Read text files as editors really save them."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ecs_games.core import limits
from ecs_games.loading.file_types import binary_format
from ecs_games.loading.problems import Spot, fault

# In order of preference. A picture is not prose, so the library's own ranking would take "#@$.#" for Chinese.
_ENCODINGS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "cp1252": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
# A file may keep UTF-8's mark when an older editor has added to it.
_MARKS = ("\ufeff", codecs.BOM_UTF8.decode("cp1252"))
LINE_END = re.compile(r"\r\n|\r|\n")
_ODD_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u202f", " "))


@dataclass(frozen=True, slots=True)
class Decoded:
    """A file's text, and how to write it back the way it was."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    spot = Spot(str(path))
    try:
        if path.is_dir():
            raise fault(spot, "this is a folder; name a file in it", "unreadable")
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise fault(spot, "there is no such file; check the name and the folder", "no-file") from None
    except (OSError, ValueError) as error:
        raise fault(
            spot, f"this file cannot be read: {getattr(error, 'strerror', error)}", "unreadable"
        ) from None
    if len(content) > most:
        raise fault(
            spot, f"this file is over the limit of {most:,} bytes; split it or make it smaller", "over-limit"
        )
    return content


def decode(content: bytes, name: str) -> Decoded:
    if other := binary_format(content):
        remedy = other[1] or "name a text file in its place"
        raise fault(Spot(name), f"this is not a text file, but {other[0]}; {remedy}", "not-text")
    text, encoding = _text_and_encoding(content, name)
    for mark in _MARKS:
        text = text.removeprefix(mark)
    return Decoded(text, encoding, mark=content[: len(content) - len(text.encode(encoding))])


def _text_and_encoding(content: bytes, name: str) -> tuple[str, str]:
    # Nearly every file is UTF-8, and importing the library would slow every launch.
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode(), "utf_8"
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=list(_ENCODINGS), threshold=1e9, preemptive_behaviour=False)
    readings = [each for match in matches for each in (match, *match.submatch) if "\0" not in str(each)]
    if not readings:
        raise fault(Spot(name), "this is not a text file; save it as plain text in UTF-8", "not-text")
    best = min(readings, key=lambda match: _ENCODINGS[match.encoding])
    if best.encoding in ("utf_16", "utf_32"):
        # Under these names, Python would save it in this machine's byte order, and not the file's.
        return str(best), best.encoding + ("_le" if content.startswith(codecs.BOM_LE) else "_be")
    return str(best), best.encoding


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path)).text


def lines_of(text: str) -> list[str]:
    return LINE_END.split(text.removesuffix("\x1a").translate(_ODD_SPACES))


def check_length(lines: int, file: str) -> None:
    if lines > limits.FILE_LINES:
        raise fault(
            Spot(file), f"this file is over the limit of {limits.FILE_LINES:,} lines; split it", "over-limit"
        )
