import gc

from ecs_games.core.collector import no_collecting


def test_the_collector_comes_back_on_only_after_the_outermost_pause():
    with no_collecting():
        with no_collecting():
            pass
        assert not gc.isenabled()
    assert gc.isenabled()
