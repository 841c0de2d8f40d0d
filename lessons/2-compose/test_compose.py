"""These tests mark the lesson. Leave them as they are. Most play your game on a small level of their own."""


def test_the_bat_chases_the_hero(play):
    game = play(".", "#@   B   *#")
    lives = game.lives
    game.tick(120)
    assert game.lives < lives, "after two seconds the bat should have caught the hero"


def test_a_gem_is_taken_and_scores_ten(play):
    game = play(".", "#@**#")
    game.moves("r")
    assert game.world.count("gem") == 1, "the gem that the hero touched should be removed"
    assert game.score == 10, "a gem should score 10"


def test_a_potion_gives_a_life(play):
    assert "potion" in play(".").world.kinds, "there should be a kind called potion"
    game = play(".", "#@! *#")
    lives = game.lives
    game.moves("rr")
    assert game.picture == "#  @*#", "the potion should be removed"
    assert game.lives == lives + 1, "the potion should give one life"


def test_the_cave_has_a_potion(play):
    potions = play(".").picture.count("!")
    assert potions, "levels/cave.txt should have a ! in it"
