from ecs_games.frontends.shared.wording import speech_rows
from ecs_games.scene.words import Speech


def test_on_a_narrow_screen_rows_are_joined_but_the_authors_breaks_stay():
    full = "The old bridge will not bear your weight for"
    speech = Speech(f"{full}\nmuch longer.\nRun!", 1, 1)
    assert speech_rows(speech, 30) == ["The old bridge will not bear", "your weight for much longer.", "Run!"]
