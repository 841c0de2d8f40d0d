import pytest

from ecs_games import Cue
from ecs_games.components import Gallery


def test_a_burst_is_white_unless_it_is_given_a_colour():
    assert [Cue("burst", name).name for name in ("", "red", "#00ff7f")] == ["white", "red", "#00ff7f"]


@pytest.mark.parametrize(
    ("kind", "name", "words"),
    [("shak", "", 'did you mean "shake"'), ("burst", "#00ff7", "no colour"), ("sound", "bom", "no sound")],
)
def test_a_cue_that_cannot_be_shown_is_refused(kind, name, words):
    with pytest.raises(ValueError, match=words):
        Cue(kind, name)


def test_a_sound_file_must_be_loaded_by_the_time_that_its_cue_is_sent(world):
    built_in, from_a_file = Cue("sound", "boom"), Cue("sound", "Ding.WAV")
    world.emit(built_in), world.emit(Cue("shake"))
    with pytest.raises(ValueError, match="is not loaded"):
        world.emit(from_a_file)
    assert world.events(Cue) == [built_in, Cue("shake")]


def test_a_sound_file_that_the_game_has_loaded_can_be_played(world):
    world.set_resource(Gallery(sounds={"ding.wav": b""}))
    world.emit(Cue("sound", "ding.wav"))
    assert world.events(Cue) == [Cue("sound", "ding.wav")]
