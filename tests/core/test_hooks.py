from ecs_games import Hidden, Kind, Pack, Player, World
from ecs_games.core.hooks import Crowd, HoldsCrowd, crowds


@HoldsCrowd.on(Hidden)
def swarm(world, entity):
    return Crowd("bee", 10 * entity, ())


def hive():
    world = World(pack=Pack("hive", swarm))
    world.kinds.update(bee=Kind("bee"), ant=Kind("ant"))
    return world, world.spawn(Hidden()), world.spawn(Player()), world.spawn(Hidden())


def test_a_hook_answers_only_for_the_entities_that_have_its_component():
    world, first, player, last = hive()
    assert [HoldsCrowd.of(world, each) for each in (first, player)] == [[swarm.function], []]
    assert crowds(world) == {first: Crowd("bee", 10, ()), last: Crowd("bee", 30, ())}


def test_the_members_of_crowds_are_counted():
    world, *_ = hive()
    assert [world.count(each) for each in ("bee", "ant", Player)] == [40, 0, 1]
