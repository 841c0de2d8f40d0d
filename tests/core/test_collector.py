import gc

from ecs_games.core.collector import gc_paused


def test_the_collector_comes_back_on_only_after_the_outermost_pause():
    with gc_paused():
        with gc_paused():
            pass
        assert not gc.isenabled()
    assert gc.isenabled()
