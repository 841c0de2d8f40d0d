import pytest

from ecs_games.frontends.shared.columns import SECOND_HALF
from ecs_games.frontends.shared.wording import fit, hint_within, rows_of

SENTENCE = "山のa心臓は下の どこかにある"


@pytest.mark.parametrize("columns", range(2, 30, 3))
def test_wide_characters_wrap_whole_and_none_is_lost(columns):
    rows = [row.replace(SECOND_HALF, "") for row in rows_of(SENTENCE, columns)]
    assert max(len(row.encode("shift_jis")) for row in rows) <= columns
    assert "".join(rows).replace(" ", "") == SENTENCE.replace(" ", "")


def test_what_is_cut_short_is_cut_between_characters():
    assert [fit("東京都府", columns).replace(SECOND_HALF, "") for columns in (5, 6, 8)] == [
        "東..",
        "東京..",
        "東京都府",
    ]


def test_a_hint_that_is_too_long_says_so_and_keeps_the_way_to_the_menu():
    hint = "X turn  Z back  C hold  Esc menu"
    assert hint_within(hint, 30, 2) == ["X turn · Z back · C hold", "Esc menu"]
    assert hint_within(hint, 30, 1) == ["X turn · Z back · … · Esc menu"]
    assert hint_within(hint, 10, 1) == ["X turn ·.."]
