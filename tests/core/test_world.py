import gc
import re
import weakref
from pathlib import Path

from ecs_games import Position, World, resource


@resource
class Weather:
    rain: int = 0


def test_resources_belong_to_their_world():
    first, second = World(), World()
    first.resource(Weather).rain = 3
    assert (first.resource(Weather).rain, second.resources.find(Weather)) == (3, None)


def test_a_dropped_world_is_freed():
    world = World(systems=[lambda world: world.spawn(Position())])
    world.step()
    gone = weakref.ref(world)
    del world
    gc.collect()
    assert gone() is None


def test_every_public_name_of_a_world_is_in_the_manual(world):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    shown = set(re.findall(r"`(?:world\.)?(\w+)", "\n".join(re.findall(r"^\| `world\..*?\|", manual, re.M))))
    assert {name for name in dir(world) if not name.startswith("_")} - shown == set()
