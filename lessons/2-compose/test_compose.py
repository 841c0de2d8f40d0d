"""These tests mark the lesson. Leave them as they are. Most play your game on a small level of their own."""


def test_the_bat_chases_the_hero(play):
    game = play(".", "#@   B   *#")
    lives = game.lives
    game.tick(120)
    assert game.lives < lives, "after two seconds the bat should have caught the hero"


def test_a_gem_is_taken_and_scores_ten(play):
    game = play(".", "#@**#")
    game.moves("r")
    assert game.picture == "# @*#"
    assert game.score == 10


def test_a_potion_gives_a_life(play):
    game = play(".", "#@! *#")
    lives = game.lives
    game.moves("rr")
    assert game.picture == "#  @*#"
    assert game.lives == lives + 1


def test_the_cave_has_a_potion(play):
    assert "!" in play(".").picture
