import pytest

from ecs_games import Blocked, Collider, Position, Signal
from ecs_games.systems import carrying, fall, lose_footing, march, movement, player_input, portals
from ecs_games.testing import make_world, picture

ROCKS = {"o": {"collider": "solid", "falls": {"speed": 1, "rolls_off": "falls"}}}
PORTALS = {">": {"velocity": "right 1"}, "O": {"portal": True}}


def test_a_rider_goes_one_cell_with_its_log(world_from):
    world = world_from("#####\nRRR~~", "crossing")
    frog = world.place("frog", 0, 1)
    world.run(movement, carrying, ticks=45)
    assert (frog in world.at(2, 1), world.count("frog")) == (True, 1)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#o#\n#o#\n# #\n# #", "# #\n# #\n#o#\n#o#"),
        ("#o #\n#o #", "#  #\n#oo#"),
        ("#o #\n## #", "#o #\n## #"),
        ("#o##\n#o #", "#o##\n#o #"),
    ],
)
def test_rocks_fall_and_roll_off_one_another(board, before, after):
    world = board(before, ROCKS)
    world.run(lose_footing, fall, ticks=6)
    assert (picture(world), world.count("falling")) == (after, 0)


def test_a_rock_is_still_falling_as_it_lands(board):
    world = board("o\n \n#", ROCKS)
    world.run(lose_footing, fall, ticks=2)
    assert (len(world.events(Blocked)), world.count("falling")) == (1, 1)


def test_a_portal_leads_to_the_next_and_does_not_send_back(board):
    world = board(">O O  O ", PORTALS)
    world.run(movement, portals)
    assert world.events(Signal) == [Signal("teleported", 1, 3)]
    world.run(movement, portals)
    assert picture(world) == " O O> O"


def test_the_last_portal_leads_to_the_first(board):
    world = board("O  @O", PORTALS | {"@": {"player": True}})
    world.run(player_input, movement, portals, press="right")
    assert picture(world) == "@   O"


def test_a_formation_shifts_and_turns_as_one():
    world = make_world(
        "a a \n    \n    ", kinds={"a": {"velocity": "right 1 jump", "formation": True}}, clock="turn"
    )
    pictures = [world.run(march, movement) or str(picture(world)).rstrip() for _ in range(4)]
    assert pictures == [" a a", "\n a a", "\na a", "\n\na a"]


def test_a_rock_that_has_not_yet_moved_hits_nothing(board):
    world = board("o\n \n#", ROCKS, clock="real")
    world.run(lose_footing, fall)
    world.spawn(Position(0, 1), Collider())
    assert not any(world.run(lose_footing, fall) or world.events.log for _ in range(90))
    assert world.count("falling") == 0
