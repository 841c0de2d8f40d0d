import copy

import pytest

from ecs_games.components.travel import Course


def test_a_new_world_has_one_life_on_the_first_level(world):
    assert world.variables == {"score": 0, "lives": 1, "level": 1}


def test_merging_variables_refuses_a_fraction_too(world):
    with pytest.raises(TypeError, match="whole number"):
        world.variables |= {"score": 1.5}


def test_a_whole_float_is_taken_and_only_a_games_own_variable_may_hold_words(world):
    world.variables.update({"score": 3.0}, name="Ada")
    world.variables |= {"lives": 2}
    assert world.variables == {"score": 3, "lives": 2, "level": 1, "name": "Ada"}


@pytest.mark.parametrize(
    ("last", "level", "status", "asked_for"),
    [
        (3, 1, "playing", None),
        (3, 3, "restarting", 3),
        (3, 4, "won", 4),
        (3, 0, "restarting", 1),
        (None, 4, "restarting", 4),
    ],
)
def test_setting_level_asks_for_that_level(world, last, level, status, asked_for):
    world.set_resource(course := Course(last))
    world.variables["level"] = level
    assert (world.status, course.asked_for) == (status, asked_for)


def test_renumbering_the_level_stays_on_the_board(world):
    world.set_resource(Course(3))
    world.variables.renumber_level(2)
    assert (world.status, world.variables["level"]) == ("playing", 2)


def test_a_copy_of_the_variables_is_a_plain_dict(world):
    copied = copy.deepcopy(world.variables)
    assert (type(copied), copied) == (dict, world.variables)
