"""Synthesize the sound effects and the tune, as WAV files in memory."""

import io
import math
import random
import sys
import wave
from array import array
from functools import cache

RATE = 16_000
_NOTES = ("c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b")

# A wave, the seconds for each note, a loudness and the notes. "c4>g4" slides from one to the other.
_EFFECTS = {
    "eat": ("square", 0.045, 0.5, "e5 b5"),
    "chomp": ("triangle", 0.09, 0.8, "g4>c4"),
    "turn": ("triangle", 0.03, 0.5, "a4"),
    "move": ("triangle", 0.025, 0.4, "e4"),
    "push": ("noise", 0.08, 0.4, "c5>g4"),
    "drop": ("triangle", 0.1, 1.0, "e3>e2"),
    "shoot": ("square", 0.11, 0.3, "c6>c5"),
    "hit": ("noise", 0.14, 0.6, "c7>c5"),
    "boom": ("noise", 0.45, 0.8, "g5>c3"),
    "power": ("square", 0.1, 0.4, "c4>c5 e4>e5 g4>g5"),
    "bonus": ("square", 0.055, 0.45, "g5 b5 d6 g6"),
    "clear": ("square", 0.06, 0.45, "c5 e5 g5 c6 e6"),
    "life": ("square", 0.08, 0.4, "a5 e6 a5 e6 a6"),
    "die": ("square", 0.16, 0.45, "a5>e5 f5>c5 d5>a4 a#4>f4 g4>g3"),
    "win": ("square", 0.11, 0.45, "f5 a5 c6 a5 c6 f6 f6"),
    "record": ("square", 0.09, 0.45, "c5 e5 g5 c6 g5 c6 e6 c6 e6 g6>c7"),
    "lose": ("triangle", 0.2, 0.9, "e4 d4 b3 a3>a2"),
    "start": ("square", 0.08, 0.4, "d5 a5 d6"),
    "select": ("square", 0.04, 0.35, "a5 d6"),
}
_EIGHTH = 0.21
_LEAD = """
    d5 . f5 a5 . g5 f5 .   e5 . c5 e5 g5 . . .    d5 . f5 a#5 . a5 g5 .   a5 . e5 c#5 e5 . . .
    d5 . f5 a5 . c6 a5 .   g5 . e5 g5 c6 . a#5 .  a5 g5 f5 . g5 f5 e5 .   d5 . a4 . d5 . . .
    f5 . . c5 f5 . a5 .    g5 . . e5 c5 . . .     a#4 . d5 f5 g5 . f5 .   e5 . . c#5 a4 . . .
    f5 . a5 c6 . a5 f5 .   g5 . a#5 d6 . a#5 g5 . a5 . e5 . g5 . c#5 .    d5 . . . . . . .
"""
_BASS_ROOTS = "d3 c3 a#2 a2 d3 c3 a#2 d3 f3 c3 g2 a2 f3 g2 a2 d3"


def _hertz(note: str) -> float:
    return float(440 * 2 ** ((_NOTES.index(note[:-1]) - 9) / 12 + int(note[-1]) - 4))


def _tone(shape: str, start: float, end: float, seconds: float, loudness: float) -> list[float]:
    """It fades in and out, so that it makes no click."""
    count, phase, hiss = int(seconds * RATE), 0.0, random.Random(0)
    samples, level = [], 0.0
    for at in range(count):
        along = at / count
        before, phase = phase, (phase + (start + (end - start) * along) / RATE) % 1
        if shape == "noise":
            level = hiss.uniform(-1, 1) if phase < before else level
        else:
            level = 4 * abs(phase - 0.5) - 1 if shape == "triangle" else math.copysign(0.6, phase - 0.5)
        samples.append(level * loudness * min(at / 40, 1) * (1 - along) ** 0.7)
    return samples


def _wav(samples: "array[int]") -> bytes:
    if sys.byteorder == "big":
        samples.byteswap()
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, len(samples), "NONE", ""))
        sound.writeframes(samples.tobytes())
    return file.getvalue()


@cache
def effect(name: str) -> bytes:
    shape, seconds, loudness, notes = _EFFECTS.get(name, _EFFECTS["select"])
    slides = [[_hertz(note) for note in slide.split(">")] for slide in notes.split()]
    tones = (_tone(shape, slide[0], slide[-1], seconds, loudness) for slide in slides)
    return _wav(array("h", (int(sample * 30_000) for tone in tones for sample in tone)))


@cache
def tune() -> bytes:
    """Sixteen bars that loop. The bass rocks between each bar's root and its fifth."""

    @cache
    def voice(shape: str, hertz: float) -> list[float]:
        return _tone(shape, hertz, hertz, _EIGHTH, 0.45 if hertz else 0)

    @cache
    def beat(lead: float, bass: float) -> "array[int]":
        both = zip(voice("square", lead), voice("triangle", bass), strict=True)
        return array("h", [int((high * 0.6 + low) * 30_000) for high, low in both])

    roots, samples = _BASS_ROOTS.split(), array("h")
    for at, note in enumerate(_LEAD.split()):
        bass = _hertz(roots[at // 8]) * (1, 0, 1.5, 0)[at % 4]
        samples += beat(0 if note == "." else _hertz(note), bass)
    return _wav(samples)
