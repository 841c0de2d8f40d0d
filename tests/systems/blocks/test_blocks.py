"""The systems of falling pieces, each on its own."""

import pytest

from ecs_games import Collider, Kind, Locked, Position, Rotated, Signal
from ecs_games.components import Dealer, Piece
from ecs_games.systems import clear_matches, clear_rows, dealing, dropping, fall, holding, locking, rotation
from ecs_games.testing import picture


@pytest.fixture
def well(world_from):
    def well(drawing="...../" * 5, first="T"):
        heading = f"+++\nsize = [1, 1]\ndealer = {{ kinds = ['O'], first = {list(first)} }}\n+++\n"
        return world_from(heading + drawing.replace("/", "\n"), "tetris")

    return well


def falling(world):
    [(_, kind, _)] = world.query(Kind, Piece)
    return kind.name


def test_a_piece_is_dealt_in_the_middle_and_drops_a_row(well):
    assert picture(well()) == " TTT"


def test_rotation_turns_the_footprint(well):
    world = well()
    world.run(rotation, press="rotate")
    assert (picture(world), world.events(Rotated)[0].kick) == ("  TT\n  T", 0)


def test_drops_score_by_the_row(well):
    world = well()
    world.run(dropping, press="down")
    world.run(dropping, press="drop")
    assert (str(picture(world)), world.variables["score"]) == ("\n\n\n  T\n TTT", 1 + 2 * 3)


def test_a_piece_locks_after_half_a_second_at_rest(well):
    world = well("...../#####")
    world.run(locking, ticks=29)
    assert world.count("piece") == 1
    world.run(locking)
    assert world.events(Locked) == [Locked("T", ((2, -1), (1, 0), (2, 0), (3, 0)))]


def test_hold_works_once_for_each_piece(well):
    world = well(first="TS")
    for _ in range(2):
        world.run(holding, press="hold")
    assert (falling(world), world.resource(Dealer).held.kind) == ("S", "T")


def test_each_bag_holds_all_seven(world_from):
    world, dealt = world_from(".", "tetris"), []
    for _ in range(28):
        dealt.append(falling(world))
        world.despawn(world.every("piece")[0])
        world.run(dealing)
    bags = ["".join(dealt[at : at + 7]) for at in range(0, 28, 7)]
    assert ({"".join(sorted(bag)) for bag in bags}, len(set(bags))) == ({"IJLOSTZ"}, 4)


def test_a_piece_with_no_room_tops_out(well):
    world = well()
    world.despawn(world.every("piece")[0])
    world.spawn(Position(2, -1), Collider())
    world.run(dealing)
    assert (world.events(Signal), world.variables["lives"]) == ([Signal("topped_out")], 0)


def test_rows_above_a_clear_move_down_rigidly(well):
    world = well("...../#..../#####/.#.#./#####")
    world.despawn(world.every("piece")[0])
    world.run(clear_rows, events=[Locked("I", ((0, 2), (0, 4)))], ticks=19)
    assert str(picture(world)).split("\n") == ["", "", "", "#", " # #"]
    assert (world.variables["score"], world.variables["lines"]) == (300, 2)


def test_a_cascade_doubles_the_points(world_from):
    world = world_from(".....\n..c..\n..k..\n..k..\ncck..\n=====", "pocket")
    world.despawn(world.every("piece")[0])
    world.run(fall, clear_matches, events=[Locked("pair", ())], ticks=120)
    assert (world.count("thing"), world.variables["score"]) == (0, 30 + 60)
