from ecs_games import Collider, Hidden, Position


def test_a_new_entity_joins_only_the_queries_that_it_matches(world):
    def found():
        return [[row[0] for row in world.query(each)] for each in (Position, Hidden)]

    assert found() == [[], []]
    placed, hidden, both = world.spawn(Position()), world.spawn(Hidden()), world.spawn(Position(), Hidden())
    assert found() == [[placed, both], [hidden, both]]


def test_a_query_that_has_been_emptied_can_be_filled_again(world):
    first, second = world.spawn(), world.spawn(Hidden())
    world.query(Hidden)
    world.add(first, Hidden())
    world.despawn(first), world.despawn(second)
    assert world.query(Hidden) == []
    third = world.spawn(Hidden())
    assert world.query(Hidden) == [(third, Hidden())]


def test_a_query_among_some_entities_takes_a_tuple_for_without(world):
    entities = [world.spawn(Position(), *more) for more in ([Hidden()], [], [Collider()])]
    assert world.query(Position, without=(Hidden, Collider), among=entities) == [(entities[1], Position())]
