import pytest

from ecs_games.core.limits import board_fits


@pytest.mark.parametrize(
    ("width", "height", "fits"), [(1000, 250, True), (1000, 251, False), (1001, 1, False), (1, 1001, False)]
)
def test_a_board_is_limited_in_each_side_and_in_area(width, height, fits):
    assert board_fits(width, height) == fits
