import io
import wave
from array import array

from ecs_games.components.palette import SOUNDS
from ecs_games.frontends.shared import synth


def test_every_sound_is_its_own_and_is_audible_and_begins_without_a_click():
    sounds = {synth.tune(), *map(synth.effect, SOUNDS)}
    assert len(sounds) == len(SOUNDS) + 1
    for sound in sounds:
        with wave.open(io.BytesIO(sound)) as file:
            samples = array("h", file.readframes(file.getnframes()))
        assert (samples[0], max(samples) > 3000) == (0, True)
