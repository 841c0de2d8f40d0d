"""A test for each system. Run them with `pytest examples/snake`."""

from snake import Food, Head, crash, eat, game, serve_first_apple, slither

from ecs_games import RIGHT, Blocked, Touched
from ecs_games.systems import movement
from ecs_games.testing import Play, WorldFrom, picture


def test_a_board_with_no_food_gets_an_apple(world_from: WorldFrom) -> None:
    world = world_from("#> *#", game)
    world.despawn(world.every(Food)[0])
    world.run(serve_first_apple)
    assert world.count("apple") == 1


def test_the_body_follows_the_head(world_from: WorldFrom) -> None:
    world = world_from("ooo>  *", game)
    world.run(movement, slither, ticks=18)
    assert picture(world) == "  ooo>*"


def test_an_apple_makes_the_snake_longer(world_from: WorldFrom) -> None:
    world = world_from(">*  ", game)
    [head], [apple] = world.every(Head), world.every(Food)
    world.run(eat, events=[Touched(head, apple)])
    assert world.get(head, Head).length == 4
    assert world.variables["score"] == 1
    assert not world.exists(apple)
    assert world.count("apple") == 1


def test_a_wall_ends_the_game(world_from: WorldFrom) -> None:
    world = world_from("*>#", game)
    [head], [wall] = world.every(Head), world.at(2, 0)
    world.run(crash, events=[Blocked(head, wall, RIGHT)])
    assert world.status == "lost"


def test_the_head_may_chase_its_own_tail(play: Play) -> None:
    snake = play(game, "ooo> \n    *")
    snake.moves("dlurdlur")
    assert snake.status == "playing"


def test_a_longer_snake_bites_itself(play: Play) -> None:
    snake = play(game, "ooo> \n    *")
    snake.world.get(snake.entity(Head), Head).length = 4
    snake.moves("dlu")
    assert snake.status == "lost"
