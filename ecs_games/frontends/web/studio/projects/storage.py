"""The browser's storage, which may be full or forbidden. What it refuses waits in memory and is tried again."""

from difflib import SequenceMatcher
from typing import NamedTuple, Protocol

from ecs_games.frontends.web.studio.projects.names import RefusedError

FILES = "ecs-games:/saved/studio/"
"""The prefix of the keys of projects' files. Each value has one character for each byte."""
HISTORIES = "ecs-games:studio/history/"
NOTES = "ecs-games:studio/"


class BrowserStorage(Protocol):
    def get(self, key: str) -> str | None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...
    def put(self, key: str, value: str) -> str:
        """Return the reason if it fails, and otherwise ""."""


class _Waiting(NamedTuple):
    value: str
    stored: str | None
    """What the browser held when it first refused."""


class Storage:
    def __init__(self, browser: BrowserStorage) -> None:
        self.browser = browser
        self._waiting: dict[str, _Waiting] = {}
        self._reason = ""

    @property
    def why_unsaved(self) -> str:
        """Why some file is only in memory, if one is."""
        return self._reason if any(key.startswith(FILES) for key in self._waiting) else ""

    def get(self, key: str) -> str | None:
        return self._waiting[key].value if key in self._waiting else self.browser.get(key)

    def names_under(self, prefix: str) -> list[str]:
        keys = {*self.browser.names(), *self._waiting}
        return sorted(key.removeprefix(prefix) for key in keys if key.startswith(prefix))

    def put(self, key: str, value: str) -> None:
        stored = self.browser.get(key)
        if (waiting := self._waiting.pop(key, None)) and key.startswith(FILES) and stored is not None:
            value = merged(waiting.stored or "", value, stored)
        reason = self.browser.put(key, value)
        if reason and key.startswith(FILES):
            reason = self._reason = self._put_in_place_of_histories(key, value)
        if reason:
            self._waiting[key] = _Waiting(value, stored)

    def remove(self, key: str) -> None:
        self._waiting.pop(key, None)
        self.browser.remove(key)

    def retry(self) -> None:
        for key in sorted(self._waiting, key=lambda key: not key.startswith(FILES)):
            self.put(key, self._waiting[key].value)

    def move(self, moves: dict[str, str]) -> None:
        """Give keys new names: all of them, or else none. Nothing that was stored ends up only in memory."""
        stored = {old: value for old in moves if (value := self.browser.get(old)) is not None}
        for old in stored:
            self.browser.remove(old)
        if reason := next(filter(None, (self.browser.put(moves[old], stored[old]) for old in stored)), ""):
            for old in stored:
                self.browser.remove(moves[old])
            for old, value in stored.items():
                self.put(old, value)
            raise RefusedError(f"It cannot be renamed, as {reason}.")
        self._waiting = {moves.get(key, key): each for key, each in self._waiting.items()}

    def _put_in_place_of_histories(self, key: str, value: str) -> str:
        """A file matters more than any history. The longest make way first, and only if that is enough."""
        keys = [each for each in self.browser.names() if each.startswith(HISTORIES)]
        histories = sorted(((each, self.browser.get(each) or "") for each in keys), key=lambda it: -len(it[1]))
        removed = {}
        reason = self.browser.put(key, value)
        while reason and histories:
            name, removed[name] = histories.pop(0)
            self.browser.remove(name)
            reason = self.browser.put(key, value)
        for name, history in removed.items():
            if self.browser.put(name, history):
                self._waiting.setdefault(name, _Waiting(history, None))
        return reason


def merged(base: str, mine: str, theirs: str) -> str:
    """Combine two tabs' changes to one text. Where both have changed the same line, both lines are kept."""
    if theirs in (base, mine):
        return mine
    lines = base.split("\n")
    result: list[str] = []
    done = 0
    for start, end, replacement in sorted(_edits(lines, mine) | _edits(lines, theirs)):
        result += [*lines[done:start], *replacement]
        done = max(done, end)
    return "\n".join(result + lines[done:])


def _edits(lines: list[str], text: str) -> set[tuple[int, int, tuple[str, ...]]]:
    changed = text.split("\n")
    opcodes = SequenceMatcher(None, lines, changed).get_opcodes()
    return {(start, end, tuple(changed[a:b])) for tag, start, end, a, b in opcodes if tag != "equal"}
