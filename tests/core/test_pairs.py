import pytest

from ecs_games import RIGHT, Blocked, Collider, Kind, Player, Respawned, Touched


@pytest.fixture
def cast(world):
    """A hero, a coin and a wall."""
    return world.spawn(Player()), world.place(Kind("coin"), 0, 0), world.spawn(Collider())


def test_touches_gives_each_pair_in_the_order_asked_for(world, cast):
    hero, coin, wall = cast
    world.emit(Touched(hero, coin)), world.emit(Touched(coin, wall))
    assert world.touches(Player, "coin") == [(hero, coin)]
    assert world.touches("coin", Player) == [(coin, hero)]
    assert world.touches("coin") == world.touches("coin", (Player, Collider)) == [(coin, hero), (coin, wall)]
    assert world.touches(Player, Collider) == world.touches(Collider, Player) == []


def test_bumps_tells_the_edge_from_a_solid(world, cast):
    hero, coin, wall = cast
    for mover, obstacle in ((hero, wall), (hero, None), (coin, wall)):
        world.emit(Blocked(mover, obstacle, RIGHT))
    assert list(world.bumps(Player)) == [(hero, wall), (hero, None)]
    assert world.bumps(Player, Collider) == [(hero, wall)]
    assert world.bumps(Player, "edge") == [(hero, None)]


@pytest.mark.parametrize(
    "take_away",
    [lambda world, entity: world.despawn(entity), lambda world, entity: world.emit(Respawned(entity))],
)
def test_a_loop_skips_the_pairs_of_an_entity_that_it_has_removed_or_respawned(world, cast, take_away):
    hero, coin, wall = cast
    world.emit(Respawned(hero))
    for pair in ((hero, coin), (hero, wall), (coin, wall)):
        world.emit(Touched(*pair))
    seen = []
    for pair in world.touches("anything"):
        seen.append(pair)
        take_away(world, hero)
    assert seen == [(hero, coin), (coin, wall)]
