import json

from ecs_games import Collider, Position, Rotated, World, load_game
from ecs_games.components import Rotatable
from ecs_games.systems import rotation


def cells_of(world, piece):
    x, y = world.get(piece, Position).cell
    return sorted(
        ([x + dx, y + dy] for dx, dy in world.get(piece, Collider).cells), key=lambda cell: cell[::-1]
    )


def test_every_case(vectors):
    kinds = load_game("tetris").blueprint().kinds
    cases = [json.loads(line) for line in vectors("srs_cases.jsonl").splitlines()]
    assert cases
    for case in cases:
        world = World(len(case["board"][0]), len(case["board"]), kinds=kinds)
        piece = world.place(case["piece"], 3, 5)
        world.run(rotation, press="rotate " * case["state"])
        position, first = world.get(piece, Position), cells_of(world, piece)[0]
        position.cell = (
            position.x + case["cells"][0][0] - first[0],
            position.y + case["cells"][0][1] - first[1],
        )
        assert cells_of(world, piece) == case["cells"]
        for y, row in enumerate(case["board"]):
            for x in (x for x, char in enumerate(row) if char != "."):
                world.place("block", x, y)

        world.run(rotation, press="rotate" if case["turn"] == "cw" else "rotate_back")

        kick = next((event.kick for event in world.events(Rotated)), None)
        got = (world.get(piece, Rotatable).turn, cells_of(world, piece), kick)
        assert got == (case["expect_state"], case["expect_cells"], case["kick"]), case
