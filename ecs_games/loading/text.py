"""Read text files as editors really save them."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from ecs_games.core import limits
from ecs_games.loading.problems import Spot, fault

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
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
    mark, encoding = next(((m, e) for m, e in _MARKS if content.startswith(m)), (b"", "utf-8"))
    if not mark and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    # Whatever is not Unicode is most likely from an older Windows editor.
    for attempt in (encoding, "cp1252", "latin-1") if encoding == "utf-8" else (encoding,):
        try:
            text = content[len(mark) :].decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return Decoded(text, attempt, mark)
    raise fault(Spot(name), "this is not a text file; save it as plain text in UTF-8", "not-text")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path)).text


def lines_of(text: str) -> list[str]:
    return LINE_END.split(text.removesuffix("\x1a").translate(_ODD_SPACES))


def check_length(lines: int, file: str) -> None:
    if lines > limits.FILE_LINES:
        raise fault(
            Spot(file), f"this file is over the limit of {limits.FILE_LINES:,} lines; split it", "over-limit"
        )
