"""Play the console's sounds. If anything goes wrong there is one warning, and then silence."""

import io
from typing import Any

import pyglet

from ecs_games.frontends.shared import synth
from ecs_games.shell.console import Console

_VOICES = 8


class _Endless(pyglet.media.Source):
    """A sound that starts again as it ends. A player's own `loop` leaves a gap that breaks the beat."""

    def __init__(self, sound: Any) -> None:
        self._sound, self.audio_format = sound.get_queue_source(), sound.audio_format

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> Any:
        if (data := self._sound.get_audio_data(num_bytes)) is None:
            self._sound.seek(0)
        return data or self._sound.get_audio_data(num_bytes)


class Speakers:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._sources: dict[bytes, Any] = {}
        self._voices: list[Any] = []
        self._music: Any = None
        self._broken = False

    def play(self, names: list[str], focused: bool = True) -> None:
        """Start these sounds, and keep the music in line with the preferences."""
        if self._broken:
            return
        preferences = self._console.preferences
        volume = preferences.sound_volume
        try:
            self._keep_music(preferences.music_volume * focused)
            for name in dict.fromkeys(names) if volume else ():
                player = _player(self._source(self._console.sounds.get(name) or synth.effect(name)), volume)
                player.play()
                self._voices.append(player)
                if len(self._voices) > _VOICES:
                    self._voices.pop(0).delete()
        except Exception as error:
            self._broken = True
            self._console.warn(f"there will be no sound: {error}")

    def _keep_music(self, volume: float) -> None:
        if self._music is None and volume:
            self._music = _player(_Endless(self._source(synth.tune())), volume)
        if self._music is not None:
            if self._music.volume != volume:
                self._music.volume = volume
            if self._music.playing != bool(volume):
                (self._music.play if volume else self._music.pause)()

    def _source(self, wav: bytes) -> Any:
        if wav not in self._sources:
            self._sources[wav] = pyglet.media.load("sound.wav", file=io.BytesIO(wav), streaming=False)
        return self._sources[wav]


def _player(source: Any, volume: float) -> Any:
    player = pyglet.media.Player()
    player.volume = volume
    player.queue(source)
    return player
