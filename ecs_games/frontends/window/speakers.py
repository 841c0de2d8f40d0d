"""Play the console's sounds. If anything goes wrong there is one warning, and then silence."""

import io
from typing import Any

import pyglet

from ecs_games.frontends.shared import synth
from ecs_games.shell.console import Console

_VOICES = 8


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
                player = self._player(self._console.sounds.get(name) or synth.effect(name), volume)
                player.play()
                self._voices.append(player)
                if len(self._voices) > _VOICES:
                    self._voices.pop(0).delete()
        except Exception as error:
            self._broken = True
            self._console.warn(f"there will be no sound: {error}")

    def _keep_music(self, volume: float) -> None:
        if self._music is None and volume:
            self._music = self._player(synth.tune(), volume)
            self._music.loop = True
        if self._music is not None:
            if self._music.volume != volume:
                self._music.volume = volume
            if self._music.playing != bool(volume):
                self._music.play() if volume else self._music.pause()

    def _player(self, wav: bytes, volume: float) -> Any:
        if wav not in self._sources:
            self._sources[wav] = pyglet.media.load("sound.wav", file=io.BytesIO(wav), streaming=False)
        player = pyglet.media.Player()
        player.volume = volume
        player.queue(self._sources[wav])
        return player
