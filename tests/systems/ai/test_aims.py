import pytest

from ecs_games import AI, Collider, Game, LoadError, Position, Velocity, aim
from ecs_games.components import Eaten, Frightened, Hunter, Waiting
from ecs_games.systems import ghost_targeting
from ecs_games.systems.ghost_targeting import corner_of


@aim
def below(world, ghost, prey):
    x, y = world.get(prey, Position).cell
    return x, y + 3


def pacman(ghost, name="below", **settings):
    return Game("g", extends="pacman", kinds={ghost: {"hunter": {"aim": name}}}, parts=[below], **settings)


@pytest.mark.parametrize(("name", "cell"), [("blinky", (3, 2)), ("clyde", (2, 1))])
def test_only_the_ghost_that_has_the_aim_turns_toward_its_cell(play, name, cell):
    game = play(pacman(name, waves=[]), "######\n#P..1#\n###.##\n######")
    game.until(lambda: game.cell("blinky") not in [(4, 1), (3, 1)], 60)
    assert game.cell("blinky") == cell


def test_it_still_scatters(world_from):
    world = world_from("1..P", pacman("blinky"))
    world.run(ghost_targeting)
    [(_, ai, hunter)] = world.query(AI, Hunter)
    assert ai.target == corner_of(world, hunter) == (1, -4)


def test_it_still_waits_in_the_house_takes_fright_and_goes_home_when_eaten(play):
    rules = [{"after": 1, "do": "frighten pinky for 9"}, {"after": 1.5, "who": "pinky", "do": "send_home"}]
    game = play(pacman("pinky", waves=[], rules=rules))
    pinky, world = game.entity("pinky"), game.world
    assert world.has(pinky, Waiting)
    game.until(lambda: world.has(pinky, Frightened), 300)
    game.until(lambda: world.has(pinky, Eaten), 60)
    game.until(lambda: not world.has(pinky, Eaten), 600)
    assert abs(game.cell("pinky")[0] - 14) <= 3 and abs(game.cell("pinky")[1] - 14) <= 1


def test_in_python_it_may_be_the_aim_itself_and_may_give_a_position(world):
    at_prey = aim(lambda world, ghost, prey: world.get(prey, Position))
    ghost = world.spawn(Position(), Velocity(), AI("target", of="collider"), Hunter(aim=at_prey))
    world.spawn(Position(4, 5), Collider())
    world.run(ghost_targeting)
    assert world.get(ghost, AI).target == (4, 5)


def test_an_unknown_aim_is_refused():
    with pytest.raises(LoadError, match='no aim "belwo"; did you mean "below"'):
        pacman("blinky", "belwo")
