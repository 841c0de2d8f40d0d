import pytest

from ecs_games import Dice


def test_the_dice_are_splitmix64():
    dice = Dice(1234567)
    assert [dice.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_each_kind_of_roll_is_the_same_for_a_seed_in_every_release():
    dice, cards = Dice(1), list("abcdefg")
    dice.shuffle(cards)
    assert "".join(cards) == "acgbfed"
    assert "".join(dice.choice("xyz") for _ in range(8)) == "zyxzyyyy"
    assert [roll for roll in range(20) if dice.chance(0.3)] == [1, 6, 7, 9, 10, 11, 14]


def test_there_must_be_something_to_choose_from():
    assert Dice().below(1) == 0
    with pytest.raises(ValueError, match="nothing to choose from"):
        Dice().choice([])
