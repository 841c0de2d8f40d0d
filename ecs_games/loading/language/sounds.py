"""Check a game's WAV file, and say what it really is if it cannot be played."""

import io
import struct
import wave

from ecs_games.loading.file_types import binary_format
from ecs_games.loading.problems import Spot, fault

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_REMEDY = "export it as WAV, in 16-bit PCM"


def plain_wav(content: bytes, name: str, spot: Spot) -> bytes:
    """The sound, with a header that every Python and player reads."""
    other = binary_format(content)
    if other and "WAV" not in other[0]:
        raise fault(spot, f'"{name}" is not a plain WAV file, but {other[0]}; {_REMEDY}')
    try:
        at = _format_chunk(content)
        encoding, channels, bits = struct.unpack_from("<HH10xH", content, at)
        if encoding == _EXTENSIBLE:
            # Such a header names the real encoding further on. Python 3.11 does not look there.
            (encoding,) = struct.unpack_from("<H", content, at + 24)
            content = content[:at] + struct.pack("<H", encoding) + content[at + 2 :]
        if encoding != _PCM or bits > 16:
            held = {_PCM: f"{bits}-bit", _FLOAT: "floating-point"}.get(encoding, "compressed")
            raise fault(spot, f'"{name}" holds {held} sound; {_REMEDY}')
        if channels > 2:
            raise fault(spot, f'"{name}" has {channels} channels; export it as mono or stereo')
        with wave.open(io.BytesIO(content)):
            return content
    except (struct.error, wave.Error, EOFError, RuntimeError):
        raise fault(spot, f'"{name}" is not a plain WAV file, or is cut short; {_REMEDY}') from None


def _format_chunk(content: bytes) -> int:
    at = len("RIFF....WAVE")
    while True:
        label, size = struct.unpack_from("<4sI", content, at)
        if label == b"fmt ":
            return at + 8
        at += 8 + size + size % 2
