import pytest

from ecs_games import Hidden, Kind, Look, Player, Position, Velocity, World
from ecs_games.core.printing import print_entity


class Fuse:
    pass


@pytest.mark.parametrize(
    ("components", "printed"),
    [
        ([Fuse(), Kind("bomb")], "bomb#3"),
        ([Player(), Fuse()], "Fuse#3"),
        ([Velocity(), Player()], "Player#3"),
        ([Position(), Look(), Hidden()], "Hidden#3"),
        ([Position(), Look()], "Look#3"),
        ([], "entity#3"),
    ],
)
def test_an_entity_is_named_by_its_kind_or_its_most_telling_component(components, printed):
    assert print_entity(3, {type(each): each for each in components}) == printed


def test_a_world_prints_its_twelve_commonest_kinds():
    world = World(4, 2)
    assert repr(world) == "<World 4 by 2, playing at tick 0: no entities>"
    for name in "abcdefghijklmnn":
        world.spawn(Kind(name))
    assert repr(world).endswith(": 2 n, 1 a, 1 b, 1 c, 1 d, 1 e, 1 f, 1 g, 1 h, 1 i, 1 j, 1 k, 2 more>")
