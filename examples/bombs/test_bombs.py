from ecs_games.testing import picture
from systems import explode


def test_the_blast_spares_the_far_crate(world_from):
    world = world_from("#B$$", ".")
    world.run(explode, ticks=4)
    assert picture(world) == "#  $"


def test_nothing_happens_while_the_fuse_burns(world_from):
    world = world_from("#B$$", ".")
    world.run(explode, ticks=3)
    assert picture(world) == "#B$$"


def test_standing_too_near_loses(play):
    game = play(".", "#@ F#")
    game.press("light")
    game.tick(5)
    assert game.status == "lost"


def test_the_shaft_can_be_cleared(play):
    game = play(".")
    for walk_in, run_out in (("rr", "lldu"), ("rrrrrd", "ullr"), ("rdrr", "llud")):
        game.moves(walk_in)
        game.press("light")
        game.tick()
        game.moves(run_out)
    game.moves("rrdr")
    assert game.status == "won"
