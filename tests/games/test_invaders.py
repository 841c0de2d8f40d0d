from ecs_games import Position, Velocity


def dodge_and_fire(game):
    world, x = game.world, game.cell("cannon")[0]

    def columns(kind):
        return [world.get(each, Position).x for each in world.every(kind)]

    safe = [
        column for column in (x - 1, x, x + 1) if column not in columns("bomb") and (column, 0) in world.board
    ]
    lowest = max(
        world.every("alien"),
        key=lambda each: (world.get(each, Position).y, -abs(world.get(each, Position).x - x)),
    )
    at, velocity = world.get(lowest, Position), world.get(lowest, Velocity)
    aim = at.x + round(velocity.heading[0] * velocity.speed * (world.board.height - at.y) / 24)
    best = min(safe or [x], key=lambda column: abs(column - aim))
    game.press("fire", *["left"] * (best < x), *["right"] * (best > x))


def test_it_can_be_won(play):
    game = play("invaders")
    aliens = game.world.count("alien")
    while game.level == 1 and game.status == "playing":
        dodge_and_fire(game)
        game.tick(6)
    assert (game.level, game.score) == (2, 10 * aliens)


def test_a_shield_stops_a_shot_and_wears_away(play):
    game = play("invaders", "....A\n.....\n#....\n.....\n^____")
    game.press("fire")
    game.tick(20)
    assert (game.world.count("shield"), game.world.count("laser"), game.world.count("alien")) == (0, 0, 1)


def test_a_landing_loses_whatever_lives_are_left(play):
    game = play("invaders", "+++\ntuning.bombing = 0\n+++\nA....\n^____")
    game.until(lambda: game.status == "lost", 200)
    assert game.lives == 3
