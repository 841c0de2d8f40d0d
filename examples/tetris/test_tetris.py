"""A test for each system. Run them with `pytest examples/tetris`."""

from tetris import PIECES, Tetromino, clear_rows, deal, draw_shadow, drop, game, lock, rotate

from ecs_games import DOWN, Blocked, Collider, Kind, Position
from ecs_games.testing import WorldFrom, picture

WELL = "....\n....\n....\n....\n....\n"


def test_a_piece_by_the_wall_shifts_to_turn(world_from: WorldFrom) -> None:
    world = world_from(WELL, game)
    piece = world.place("I", 1, 1)
    world.run(rotate, press="up")
    assert world.get(piece, Collider).cells == ((0, -1), (0, 0), (0, 1), (0, 2))
    world.get(piece, Position).x = 0
    world.run(rotate, press="up")
    assert world.get(piece, Position).cell == (2, 1)


def test_a_drop_goes_straight_to_the_floor(world_from: WorldFrom) -> None:
    world = world_from(WELL, game)
    piece = world.place("T", 1, 1)
    world.run(drop, press="drop")
    assert world.get(piece, Position).cell == (1, 4)


def test_a_piece_that_lands_becomes_blocks(world_from: WorldFrom) -> None:
    world = world_from("....\n....\n", game)
    piece = world.place("T", 1, 1)
    world.run(lock, events=[Blocked(piece, None, DOWN)])
    assert picture(world) == " #\n###"


def test_full_rows_go_and_the_rest_come_down(world_from: WorldFrom) -> None:
    world = world_from("#...\n####\n.##.\n####\n", game)
    world.run(clear_rows)
    assert picture(world) == "\n\n#\n ##"
    assert world.variables["score"] == 300


def test_seven_deals_bring_one_of_each_piece(world_from: WorldFrom) -> None:
    world, dealt = world_from(WELL, game), []
    for _ in range(7):
        world.run(deal)
        [piece] = world.every(Tetromino)
        dealt.append(world.get(piece, Kind).name)
        world.despawn(piece)
    assert sorted(dealt) == sorted(PIECES)


def test_a_piece_with_no_room_ends_the_game(world_from: WorldFrom) -> None:
    world = world_from("....\n.#..\n", game)
    world.run(deal)
    assert world.status == "lost"


def test_the_shadow_lies_on_the_floor(world_from: WorldFrom) -> None:
    world = world_from(WELL, game)
    world.place("I", 1, 1)
    shadow = world.run(draw_shadow).sprites()
    assert [(sprite.x, sprite.y) for sprite in shadow] == [(0, 4), (1, 4), (2, 4), (3, 4)]
