"""The changes to one text file, for undo and redo. Typing and painting share it."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

TYPING = "Typing"
MOST_STEPS, MOST_CHARACTERS = 500, 100_000
_VERSION = 1
_PAUSE_SECONDS = 1.0


class Step(NamedTuple):
    """The way back from a change: put `text` in place of `length` characters at `start`."""

    time: float
    cause: str
    start: int
    length: int
    text: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.start + self.length :]


def _common_prefix(one: str, other: str) -> int:
    """The length of their common prefix. A binary search over slices is much faster than a loop."""
    return bisect_left(range(min(len(one), len(other))), True, key=lambda at: one[: at + 1] != other[: at + 1])


def _step_back(new: str, old: str, time: float, cause: str) -> Step:
    start = _common_prefix(new, old)
    end = _common_prefix(new[start:][::-1], old[start:][::-1])
    return Step(time, cause, start, len(new) - start - end, old[start : len(old) - end])


class History:
    def __init__(self, text: str, stored: str | None = None) -> None:
        """The `stored` history is used only if it ends in this text."""
        self.text = text
        self.undos: list[Step] = []
        self.redos: list[Step] = []
        with suppress(ValueError, TypeError, KeyError):
            data = json.loads(stored or "")
            if (data["version"], data["checksum"]) == (_VERSION, zlib.crc32(text.encode())):
                self.undos, self.redos = ([Step(*each) for each in data[side]] for side in ("undos", "redos"))

    def to_json(self) -> str:
        data = {"version": _VERSION, "checksum": zlib.crc32(self.text.encode())}
        return json.dumps(data | {"undos": self.undos, "redos": self.redos}, separators=(",", ":"))

    def change(self, text: str, cause: str, time: float) -> None:
        step = _step_back(text, self.text, round(time, 1), cause)
        if self._continues_typing(step, text):
            step = _step_back(text, self.undos.pop().apply(self.text), step.time, cause)
        self.text, self.undos, self.redos = text, [*self.undos[1 - MOST_STEPS :], step], []
        size = sum(len(each.text) for each in self.undos)
        while size > MOST_CHARACTERS and len(self.undos) > 1:
            size -= len(self.undos.pop(0).text)

    def undo(self) -> None:
        self._take_step(self.undos, self.redos)

    def redo(self) -> None:
        self._take_step(self.redos, self.undos)

    def earlier_texts(self) -> Iterator[str]:
        """The text before each change, newest first."""
        text = self.text
        for step in reversed(self.undos):
            yield (text := step.apply(text))

    def _take_step(self, source: list[Step], target: list[Step]) -> None:
        if source:
            step = source.pop()
            text = step.apply(self.text)
            target.append(_step_back(text, self.text, step.time, step.cause))
            self.text = text

    def _continues_typing(self, step: Step, text: str) -> bool:
        """One key after another is one step, until a pause, a jump or a new line."""
        if not self.undos or self.redos:
            return False
        last, typed = self.undos[-1], text[step.start : step.start + step.length]
        is_one_key = len(typed) + len(step.text) == 1 and typed != "\n"
        is_near = last.start - 1 <= step.start <= last.start + last.length + 1
        is_soon = step.time - last.time < _PAUSE_SECONDS
        return step.cause == last.cause == TYPING and is_one_key and is_near and is_soon
