"""A test for each system and aim. Run them with `pytest examples/pacman`."""

from pacman import Dot, Dying, ambush, eat_dots, eat_ghosts, game, get_caught, pincer

from ecs_games import Player, Touched, effects
from ecs_games.components import Eaten, Frightened, Hunter
from ecs_games.testing import Play, WorldFrom


def test_a_power_pellet_scores_and_frightens(world_from: WorldFrom) -> None:
    world = world_from("oP  1", game)
    [pellet], [pacman] = world.every(Dot), world.every(Player)
    world.run(eat_dots, events=[Touched(pellet, pacman)])
    assert world.variables["score"] == 50
    assert world.count(Dot) == 0
    assert world.count(Frightened) == 1


def test_each_ghost_is_worth_twice_the_last(world_from: WorldFrom) -> None:
    world = world_from(".P 12", game)
    [pacman] = world.every(Player)
    effects.frighten(world, Hunter, 5)
    world.run(eat_ghosts, events=[Touched(pacman, ghost) for ghost in world.every(Hunter)])
    assert world.variables["score"] == 200 + 400
    assert world.count(Eaten) == 2


def test_only_a_ghost_that_is_hunting_catches_him(world_from: WorldFrom) -> None:
    world = world_from(".P 12", game)
    [pacman], [blinky, pinky] = world.every(Player), world.every(Hunter)
    effects.frighten(world, blinky, 5)
    world.run(get_caught, events=[Touched(pacman, blinky)])
    assert not world.has(pacman, Dying)
    world.run(get_caught, events=[Touched(pacman, pinky)])
    assert world.has(pacman, Dying)


def test_he_starts_again_with_a_life_less(play: Play) -> None:
    maze = play(game, "#1   P#.#")
    maze.until(lambda: maze.lives == 2, 600)
    assert maze.cell(Player) == (5, 0)
    assert maze.banner == "READY!"


def test_pinky_aims_ahead_and_inky_beyond(world_from: WorldFrom) -> None:
    world = world_from(".23   P 1", game)
    [pacman], [pinky], [inky] = world.every(Player), world.every("pinky"), world.every("inky")
    assert ambush(world, pinky, pacman) == (2, 0)
    assert pincer(world, inky, pacman) == (4, 0)
