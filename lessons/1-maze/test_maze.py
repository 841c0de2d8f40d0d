"""These tests mark the lesson. Leave them as they are."""

from ecs_games.board import distances, ways_for


def test_there_are_no_dead_ends(play):
    game = play(".")
    pacman = game.entity("pacman")
    ways, reachable = ways_for(game.world, pacman), distances(game.world, pacman)
    cells = [(x, y) for y in range(game.world.board.height) for x in range(game.world.board.width)]
    dead_ends = [cell for cell in cells if cell in reachable and len(ways[cell]) < 2]
    where = "; ".join(f"row {y + 1}, column {x + 1}" for x, y in dead_ends)
    assert not dead_ends, f"there are dead ends at {where}"


def test_there_are_four_power_pellets(play):
    power_pellets = play(".").world.count("power_pellet")
    assert power_pellets == 4, "the maze should have four power pellets, each drawn as o"


def test_there_are_two_ghosts_or_more(play):
    ghosts = play(".").world.count("ghost")
    assert ghosts >= 2, "the maze should have another ghost, drawn as 2, 3 or 4"
