"""These tests mark the lesson. Leave them as they are."""

from ecs_games import solve


def test_the_room_is_small_and_has_two_crates_or_more(play):
    world = play(".").world
    width, height, crates = world.board.width, world.board.height, world.count("crate")
    assert width <= 8, "the room is too wide"
    assert height <= 7, "the room is too high"
    assert crates >= 2, "the room needs another crate"


def test_the_shortest_solution_has_twenty_moves_or_more(play):
    answer = solve(play(".").playthrough, states=50_000)
    assert answer.result != "gave_up", "the search gave up; take a crate away, or add walls"
    assert answer.result == "solved", "no way of playing solves this room"
    moves = len(answer.actions)
    assert moves >= 20, f"the shortest solution has only {moves} moves"
