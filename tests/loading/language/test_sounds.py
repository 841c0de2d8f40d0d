import io
import struct
import wave

import pytest

from ecs_games import LoadError
from ecs_games.loading.language.sounds import plain_wav
from ecs_games.loading.problems import Spot

SAMPLES = bytes(range(48))


def wav(encoding=1, channels=1, bits=16, extensible=False):
    frame = channels * bits // 8
    head = struct.pack("<HHIIHH", 0xFFFE if extensible else encoding, channels, 8000, 8000 * frame, frame, bits)
    head += struct.pack("<HHIH14x", 22, bits, 4, encoding) * extensible
    chunks = [(b"JUNK", b"ab"), (b"fmt ", head), (b"data", SAMPLES)]
    body = b"WAVE" + b"".join(label + struct.pack("<I", len(data)) + data for label, data in chunks)
    return b"RIFF" + struct.pack("<I", len(body)) + body


def test_an_extensible_header_plays():
    with wave.open(io.BytesIO(plain_wav(wav(extensible=True), "a.wav", Spot("g")))) as sound:
        assert sound.readframes(99) == SAMPLES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (wav(bits=24, extensible=True), "24-bit"),
        (wav(encoding=3, bits=32, extensible=True), "floating-point"),
        (wav(encoding=17), "compressed"),
        (wav(channels=6), "6 channels"),
        (b"ID3\3\0", "an MP3"),
        (wav()[:30], "cut short"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_real_cause_is_named(content, cause):
    with pytest.raises(LoadError, match=cause):
        plain_wav(content, "a.wav", Spot("g"))
