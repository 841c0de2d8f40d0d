"""The dialogue box of `tell`. The game's next tick waits until the last page is turned."""

from collections.abc import Callable

from ecs_games.core.world import World
from ecs_games.scene.hud.dialogue import speech_of
from ecs_games.scene.scene import Speech

# A terminal reports a held key as presses: the first after a delay, and then a stream.
_REPEAT_DELAY, _REPEAT_GAP = 0.7, 0.12


def seconds_to_read(speech: Speech) -> float:
    return 1.2 + len(speech.text) / 30


class DialogueBox:
    def __init__(self, reword: Callable[[str], str] = str) -> None:
        self._reword = reword
        self.closed_by: str | None = None
        """The key that turned the last page, until another is pressed."""
        self._page, self._at = 0, (0, 0)
        self._on_page = 0.0
        self._last_key, self._silence, self._is_from_play = "", 0.0, True

    def speech(self, world: World) -> Speech | None:
        """The page that is open."""
        if self._at != (id(world), world.tick):
            self._page, self._at, self._on_page = 0, (id(world), world.tick), 0.0
        return speech_of(world, self._page, self._reword)

    def turn_page(self) -> None:
        self._page, self._on_page = self._page + 1, 0.0

    def advance(self, seconds: float) -> None:
        self._silence += seconds
        self._on_page += seconds

    def has_had_time(self, speech: Speech) -> bool:
        return self._on_page >= seconds_to_read(speech)

    def note_press(self, key: str, world: World, in_terminal: bool) -> bool:
        """True if this press should turn a page. The key that opened the box must first be let go."""
        is_open = self.speech(world) is not None
        rest = _REPEAT_DELAY if self._is_from_play else _REPEAT_GAP * in_terminal
        is_fresh = key != self._last_key or self._silence >= rest
        self._last_key, self._silence, self.closed_by = key, 0.0, None
        self._is_from_play = not is_open or (self._is_from_play and not is_fresh)
        return is_open and is_fresh
