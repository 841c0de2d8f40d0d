import pytest

from ecs_games import Body
from ecs_games.play.replay import save_replay

COURT = "B.........\n" + "..........\n" * 6 + "....=.....\n~~~~~~~~~~"


def body_of(game, kind):
    return game.world.get(game.entity(kind), Body)


def keep_it_up(game):
    """Follow the lowest ball, and meet it with a part of the paddle that changes."""
    world = game.world
    balls = [world.get(each, Body) for each in world.every("ball")]
    ball = max(balls, key=lambda ball: (ball.vy > 0, ball.y), default=None)
    gap = ball.x + (world.tick // 200 % 5 - 2) * 0.5 - body_of(game, "paddle").x if ball else 0
    for way, is_wanted in (("left", gap < -0.8), ("right", gap > 0.8)):
        if is_wanted != (way in world.controls.held):
            (game.hold if is_wanted else game.release)(way)
    if world.count("attached"):
        game.press("serve")
    game.tick()


@pytest.mark.slow
def test_it_can_be_won_and_the_replay_verifies(play, replay, tmp_path):
    game = play("breakout")
    while game.level == 1 and game.status == "playing" and game.world.tick < 20_000:
        keep_it_up(game)
    assert game.level == 2
    game.tick(10)
    save_replay(game.playthrough, tmp_path / "won.json")
    assert replay(tmp_path / "won.json").world.digest() == game.world.digest()


def test_the_ball_rides_on_the_paddle_until_it_is_served(play):
    game = play("breakout", COURT)
    game.hold("right")
    game.tick(6)
    ball = body_of(game, "ball")
    assert (ball.x, ball.y) == (pytest.approx(body_of(game, "paddle").x), 6)
    game.press("serve")
    game.tick(10)
    assert ball.y < 5


def test_a_miss_costs_one_life_and_brings_a_new_ball(play):
    game = play("breakout", COURT)
    game.press("serve")
    game.tick()
    ball = body_of(game, "ball")
    ball.x, ball.vx, ball.vy = 9.0, 0.0, 10.0
    game.tick(120)
    assert (game.lives, game.world.count("ball"), game.world.count("attached")) == (2, 1, 1)


def test_a_ball_that_is_going_straight_between_steel_gets_out(play):
    game = play("breakout", "B...S.....\n..........\n..........\n....S.....\n" + COURT[-43:])
    game.press("serve")
    game.tick()
    ball = body_of(game, "ball")
    ball.x, ball.y, ball.vx, ball.vy = 4.4, 1.5, 0.0, 11.0
    game.until(lambda: ball.y > 4, 900)


@pytest.mark.parametrize(
    ("prize", "after"),
    [("widen", (6.5, 1, 3, 0)), ("split", (4, 2, 3, 0)), ("life", (4, 1, 4, 0)), ("slow", (4, 1, 3, -36))],
)
def test_a_prize_that_is_caught_works(play, prize, after):
    game = play("breakout", COURT)
    game.world.place(game.world.kinds[prize], 5, 5)
    game.until("no prize", 60)
    world = game.world
    assert (body_of(game, "paddle").width, world.count("ball"), game.lives, world.variables["rally"]) == after


def test_a_paddle_that_widens_beside_the_edge_stays_on_the_board(play):
    game = play("breakout", COURT)
    game.hold("left")
    game.world.place(game.world.kinds["widen"], 1, 4)
    game.tick(60)
    paddle = body_of(game, "paddle")
    assert (paddle.width, paddle.x - paddle.width / 2) == (6.5, pytest.approx(-0.5))
