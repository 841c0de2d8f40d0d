import pytest

from ecs_games import Playthrough
from ecs_games.systems import render

GAME = """
clock = "turn"
levels = '''
tw
'''
legend = { t = "tile", w = "sign" }
components = { value = { n = 2 } }
[kinds]
sign = { label = "{sum(tile.n)} in all" }
[kinds.tile]
value = true
label = "{n}"
look = "plate white"
looks = { hovered = "plate lime", n = { 4 = "plate red", 16 = { ink = "gold" } } }
"""


@pytest.fixture
def world(write):
    return Playthrough(write("game.toml", GAME)).world


def poses(world):
    return [(sprite.art.text, sprite.art.color, sprite.art.ink) for sprite in render(world).sprites()]


@pytest.mark.parametrize(("n", "color", "ink"), [(3, "white", None), (8, "red", None), (99, "white", "gold")])
def test_labels_and_looks_follow_a_field_that_python_writes(world, n, color, ink):
    assert poses(world) == [("2", "white", None), ("2 in all", "white", None)]
    world.query(world.component_types["value"])[0][1].n = n
    assert poses(world) == [(str(n), color, ink), (f"{n} in all", "white", None)]


def test_a_look_follows_the_pointer(world):
    for pointer, color in ((None, "white"), ((0, 0), "lime"), ((1, 0), "white")):
        world.controls.pointer = pointer
        assert {sprite.x: sprite.art.color for sprite in render(world).sprites()}[0] == color
