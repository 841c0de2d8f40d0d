import pytest

from ecs_games.shell.saves.scores import table_key


def best(sitting):
    return next(gauge.text for gauge in sitting.screen().scene.gauges if gauge.label == "BEST")


@pytest.mark.parametrize(("keys", "cause"), [("right z", "an undo"), ("right right . right r", "a restart")])
def test_leaving_the_table_is_said_at_once_and_only_once(launch, mygame, keys, cause):
    sitting = launch(mygame(), keys)
    assert sitting.screen().hint == f"After {cause}, this game is off the score table"
    assert "score table" not in sitting.press(". . . right z").screen().hint


def test_so_is_a_rewind(launch):
    assert "After a rewind" in launch("pacman", "left . backspace").screen().hint


def test_a_game_with_no_score_says_nothing(launch):
    sitting = launch("four")
    sitting.click(0, 1)
    assert "score table" not in sitting.press("z").screen().hint


def test_best_follows_the_score_only_while_the_run_counts(launch, mygame):
    sitting = launch(mygame())
    sitting.scores.enter(table_key(sitting.play), 4, "ANN")
    assert best(sitting.press("r right .")) == "10"
    assert best(sitting.press("z right")) == best(sitting.press(".")) == "4"


def test_a_best_that_was_entered_stands_after_an_undo(launch, mygame):
    assert best(launch(mygame(), "right right . right right right right . z z z z .")) == "20"
