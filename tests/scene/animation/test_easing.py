import pytest

from ecs_games.scene.animation.easing import Easing


@pytest.fixture
def easing():
    """Entity 1 was drawn at the origin, 0.05 seconds before the frame that has now begun."""
    easing = Easing()
    easing.at(1, 0, 0)
    easing.advance(0.05)
    easing.begin_frame()
    return easing


def test_a_step_is_a_glide_that_arrives(easing):
    assert easing.at(1, 1, 0) == easing.at(1, 1, 0) == pytest.approx((0.55, 0))
    easing.advance(0.05)
    easing.begin_frame()
    assert easing.at(1, 1, 0) == (1, 0)


def test_a_frame_that_takes_no_time_moves_nothing(easing):
    shown = easing.at(1, 1, 0)
    easing.begin_frame()
    assert easing.at(1, 1, 0) == shown


def test_a_leap_and_a_newcomer_are_shown_at_once():
    easing = Easing()
    easing.at(1, 0, 0)
    easing.begin_frame()
    assert (easing.at(1, 3, 0), easing.at(2, 1, 0)) == ((3, 0), (1, 0))


def test_what_is_forgotten_does_not_glide(easing):
    easing.forget()
    assert easing.at(1, 1, 0) == (1, 0)
