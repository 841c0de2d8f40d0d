from collections import deque

import pytest

from ecs_games import Playthrough, Position
from ecs_games.components import COMPASS
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.camera.view import Display
from ecs_games.systems import render


def prize(world):
    return "crown" if "crown" in world.kinds else "stairs"


def cell(world, entity):
    return world.get(entity, Position).cell


def fighter(world, entity):
    return world.get(entity, world.component_types["fighter"])


def routes(world):
    """The first step toward each cell that the hero can get to, nearest first. None leads over the stairs."""
    start = cell(world, world.every("hero")[0])
    first, queue = {start: None}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        for name, (dx, dy) in COMPASS.items():
            there = x + dx, y + dy
            if there not in first and not world.at(*there, "wall"):
                first[there] = first[here] or name
                queue += [there] * (not world.at(*there, prize(world)))
    return first


def choose(world):
    """Drink when low, fight what is near, gather what there is, and go down."""
    (hero,) = world.every("hero")
    if fighter(world, hero).hp <= 3 * world.variables["level"] + 4 and fighter(world, hero).potions:
        return "drink"
    ways = routes(world)
    (x, y) = cell(world, hero)
    for name, (dx, dy) in COMPASS.items():
        if world.at(x + dx, y + dy, "monster"):
            return name
    for wanted in ("sword|potion", prize(world)):
        cells = {cell(world, each) for each in world.every(wanted)}
        if way := next((ways[each] for each in ways if each in cells), None):
            return way
    return "wait"


def crawl(seed):
    play = Playthrough("dungeon", seed=seed)
    while play.status == "playing" and play.world.tick < 3000:
        if play.between_levels:
            play.next_level()
        play.step(choose(play.world))
    return play


@pytest.mark.slow
def test_the_crown_can_be_won():
    play = crawl(seed=2)
    hero = fighter(play.world, play.world.every("hero")[0])
    assert (play.status, play.number, hero.most, hero.might > 4) == ("won", 5, 40, True)


@pytest.mark.slow_except("0", "4")
@pytest.mark.parametrize("seed", range(5))
def test_every_floor_is_connected_walled_in_and_dark(seed):
    world = Playthrough("dungeon", seed=seed, first=seed + 1).world
    open_cells = {cell(world, each) for each in world.every("dug")}
    goal = world.every(prize(world))[0]
    world.despawn(goal)
    assert set(routes(world)) == open_cells
    assert all(0 < x < 30 and 0 < y < 18 for x, y in open_cells)
    assert (world.count("monster"), world.count("ai")) == (6 + seed, 0)
    assert len(render(world).sprites()) < 100


def test_a_needless_potion_is_kept_and_waiting_lets_a_monster_strike():
    play = Playthrough("dungeon", first=2)
    world, (hero,) = play.world, play.world.every("hero")
    x, y = cell(world, hero)
    world.place("rat", x + 1, y)
    play.step("drink")
    assert (fighter(world, hero).potions, fighter(world, hero).hp) == (2, 20)
    while play.status == "playing" and world.tick < 100:
        play.step("wait")
    assert (play.status, "The rat hits for" in render(world).log.entries[-1]) == ("lost", True)


def test_a_potion_makes_good_the_blow_that_would_have_killed():
    play = Playthrough("dungeon", first=2)
    world, (hero,) = play.world, play.world.every("hero")
    x, y = cell(world, hero)
    world.place("rat", x + 1, y)
    play.step("wait")
    fighter(world, hero).hp = 1
    play.step("drink")
    assert (play.status, fighter(world, hero).hp >= 17) == ("playing", True)


@pytest.mark.slow_except("0", "1")
@pytest.mark.parametrize("seed", range(8))
def test_no_monster_begins_in_sight_where_it_would_never_wake(play, seed):
    assert play("dungeon", seed=seed).value("hero sees monster") == 0


@pytest.mark.parametrize(
    "display", [None, Display((39, 13), (39, 13), coarse=True)], ids=["window", "terminal"]
)
def test_it_opens_with_the_hero_in_the_middle_wherever_he_starts(display):
    for seed in (0, 4):
        world, tracker = Playthrough("dungeon", seed=seed).world, Tracker()
        tracker.display = display
        view = render(world, tracker=tracker).view
        assert view.cell_at((view.width / 2, view.height / 2)) == cell(world, world.every("hero")[0])
        assert view.top < 0, "these seeds put him beside the board's edge"
