import pytest

from ecs_games import Look
from ecs_games.components import Drawing, Gallery
from ecs_games.systems import movement


def own(world):
    pass


@pytest.mark.parametrize(
    ("actions", "system", "press"),
    [((), movement, "+left -left fire @1,2 =3,4"), ((), own, "lefts"), (("fire",), own, "+fire @1,2 =3,4")],
)
def test_a_run_takes_an_action_that_may_be_meant(world, actions, system, press):
    world.schedule.actions = actions
    world.run(system, press=press)
    assert world.controls.pressed


@pytest.mark.parametrize(("actions", "press"), [((), "+lefts"), (("fire",), "jump")])
def test_a_run_refuses_a_misspelt_direction_or_an_action_that_its_game_lacks(world, actions, press):
    world.schedule.actions = actions
    with pytest.raises(ValueError, match="no action"):
        world.run(movement, press=press)


def test_a_system_may_give_a_look_of_the_games_own_art(world):
    world.schedule.actions = ("fire",)
    world.set_resource(Gallery(drawings={"hero": Drawing(1, 0, None)}))
    world.run(lambda world: world.spawn(Look("hero")))
    assert world.query(Look) == [(1, Look("hero"))]
