from ecs_games import Kind, Look
from ecs_games.components import Collider, Ground
from ecs_games.testing import picture


def test_ground_lies_under_all_else(world_from):
    world = world_from("t.", kinds={"t": [Look()], ".": [Look(), Collider(), Ground()]})
    world.place(world.get(world.at(1, 0)[0], Kind).name, 0, 0)
    assert picture(world) == "t."
