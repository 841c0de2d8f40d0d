"""These tests mark the lesson. Leave them as they are."""

from agent import agent

FAR_PELLETS = """
    #########
    #.  #  .#
    # # # # #
    #   P   #
    #########
"""
GUARDED_PELLET = """
    ###########
    #    P  .1#
    # ####### #
    #         #
    # ####### #
    #    .    #
    ###########
"""


def after_playing(game, most_moves):
    """Let the agent play until the pellets are gone, Pac-Man is caught, or it has had its moves."""
    play = game.playthrough
    for _ in range(most_moves):
        if not play.world.count("dot") or play.world.variables["lives"] < game.lives:
            break
        play = play.after(agent(play.clone()))
    return play.world


def test_it_finds_far_pellets(play):
    world = after_playing(play(".", FAR_PELLETS), most_moves=30)
    pellets_left = world.count("dot")
    assert pellets_left == 0, "Pac-Man did not eat every pellet in time"


def test_it_keeps_clear_of_the_ghost(play):
    game = play(".", GUARDED_PELLET)
    world = after_playing(game, most_moves=60)
    lives, pellets_left = world.variables["lives"], world.count("dot")
    assert lives == game.lives, "the ghost caught Pac-Man"
    assert pellets_left == 0, "Pac-Man did not eat every pellet in time"
