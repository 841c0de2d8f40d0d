import json

from ecs_games.components import Automaton
from ecs_games.systems import evolve
from ecs_games.systems.life.bitboards import live_cells


def test_every_checkpoint(vectors, world_from):
    patterns = json.loads(vectors("life_cases.json"))["patterns"]
    assert patterns
    for pattern in patterns:
        world = world_from(pattern["rle"], "life")
        [(_, automaton)] = world.query(Automaton)
        for point in pattern["checkpoints"]:
            world.run(evolve, ticks=point["generation"] - world.tick)
            cells = sorted(map(list, live_cells(automaton)))
            box = (
                [pick(cell[axis] for cell in cells) for pick in (min, max) for axis in (0, 1)]
                if cells
                else None
            )
            got = (len(cells), box, cells)
            assert got == (point["population"], point["bbox"], sorted(point.get("cells", cells))), pattern[
                "name"
            ]
