import pytest

from ecs_games import Position
from ecs_games.systems import render
from ecs_games.testing import make_world


def copies(hero_at, scrolls):
    world = make_world(
        "@" + " " * 39,
        kinds={"@": {"player": True}},
        camera={"size": [10, 1]},
        backdrop={"look": "brick navy 4", "scrolls": scrolls},
    )
    world.get(world.every("player")[0], Position).x = hero_at
    scene = render(world)
    assert {sprite.layer for sprite in scene.moving} == {0}
    return [sprite.x - 1.5 - scene.view.left for sprite in scene.moving]


@pytest.mark.parametrize("hero_at", [0, 11, 22, 39])
def test_it_covers_the_view_with_no_copy_to_spare(hero_at):
    lefts = copies(hero_at, 0.5)
    assert (-4 < lefts[0] <= 0, 6 <= lefts[-1] < 10) == (True, True)
    assert lefts == [lefts[0] + 4 * at for at in range(len(lefts))]


@pytest.mark.parametrize("scrolls", [0, 0.25, 1])
def test_it_goes_by_at_its_own_pace(scrolls):
    assert copies(13, scrolls)[0] - copies(14, scrolls)[0] == scrolls
