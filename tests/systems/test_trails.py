import pytest

from ecs_games import Blocked, Game, LoadError, Position
from ecs_games.components import Trail
from ecs_games.systems import follow_trails, movement
from ecs_games.testing import make_world, picture


def test_a_coil_is_traced_from_behind_the_head(world_from):
    world = world_from("oo>\noo \noo ", "snake")
    [(_, trail)] = world.query(Trail)
    cells = [world.get(segment, Position).cell for segment in trail.segments]
    assert (cells[0], len(set(cells))) == ((1, 0), 6)


def test_a_loose_segment_is_an_error_at_its_cell(world_from):
    with pytest.raises(LoadError, match="1:5: error: this segment is not joined"):
        world_from("o>  o#", "snake")


def test_a_step_moves_only_the_tail(world_from):
    world = world_from("ooooooo> *", "snake")
    changed, entities = world.watch("test"), world.entities()
    changed.clear()
    world.run(movement, follow_trails, ticks=12)
    assert picture(world) == " ooooooo>*"
    assert (len(changed), world.entities()) == (2, entities)


def test_an_endless_trail_is_left_behind(ruled):
    game = ruled("b...", kinds={"bat": {"velocity": "right 1", "trail": {"kind": "wall", "endless": True}}})
    game.world.run(movement, follow_trails, ticks=3)
    assert game.picture == "###b"


@pytest.mark.parametrize(
    ("before", "after", "bumps"), [("> \n^ ", "#>\n^", 1), ("v \n> ", "v\n#>", 1), ("><", "<>", 2)]
)
def test_nobody_slips_through_a_trail_as_it_is_laid(before, after, bumps):
    ways = {">": "right", "<": "left", "^": "up", "v": "down"}
    kinds = {
        f"to_{way}": {"velocity": f"{way} 1", "trail": {"kind": "wall", "endless": True}}
        for way in ways.values()
    }
    kinds |= {"wall": {"collider": "solid"}}
    legend = {char: f"to_{way}" for char, way in ways.items()} | {"#": "wall"}
    world = make_world(before, Game("cycles", clock="turn", legend=legend, kinds=kinds))
    world.run(movement, follow_trails)
    assert (picture(world), len(world.events(Blocked))) == (after, bumps)
