import pytest

from ecs_games import Phase, World, system


class Dealt:
    pass


@pytest.mark.parametrize("frozen_until", [0, 2])
@pytest.mark.parametrize("phase", [Phase.INPUT, Phase.RULES])
def test_a_games_own_event_from_the_start_is_heard_once(phase, frozen_until):
    @system(Phase.START)
    def deal(world):
        world.emit(Dealt())

    @system(phase)
    def count(world):
        world.variables["score"] += len(world.events(Dealt))

    world = World(systems=[deal, count])
    world.schedule.start()
    world.schedule.frozen_until = frozen_until
    for each in (world.clone(), world):
        for _ in range(4):
            each.step()
        assert each.variables["score"] == 1
