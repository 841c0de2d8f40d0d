"""These tests mark the lesson. Leave them as they are."""

from ecs_games.board import distances, ways_for


def test_there_are_no_dead_ends(play):
    game = play(".")
    pacman = game.entity("pacman")
    ways, reachable = ways_for(game.world, pacman), distances(game.world, pacman)
    cells = [(x, y) for y in range(game.world.board.height) for x in range(game.world.board.width)]
    dead_ends = [cell for cell in cells if cell in reachable and len(ways[cell]) < 2]
    assert not dead_ends, f"counting across and down from 0, there are dead ends at {dead_ends}"


def test_there_are_four_power_pellets(play):
    power_pellets = play(".").world.count("power_pellet")
    assert power_pellets == 4


def test_there_are_two_ghosts_or_more(play):
    ghosts = play(".").world.count("ghost")
    assert ghosts >= 2
