import math

import pytest

from ecs_games import Body
from ecs_games.play.replay import save_replay


def bodies(game, kind):
    return [game.world.get(each, Body) for each in game.world.every(kind)]


def aim_and_fire(game):
    [ship] = bodies(game, "ship")
    target = min(bodies(game, "target"), key=lambda body: math.hypot(body.x - ship.x, body.y - ship.y))
    flight = math.hypot(target.x - ship.x, target.y - ship.y) / 24
    dx, dy = target.x + target.vx * flight - ship.x, target.y + target.vy * flight - ship.y
    turn = (math.degrees(math.atan2(dx, -dy)) - ship.angle + 180) % 360 - 180
    game.press("right" if turn > 0 else "left", *["fire"] * (abs(turn) < 8))
    game.tick()


def test_it_can_be_won_and_the_replay_verifies(play, replay, tmp_path):
    game = play("asteroids")
    while game.level == 1 and game.status == "playing" and game.world.tick < 10_000:
        aim_and_fire(game)
    assert (game.level, game.world.count("boulder")) == (2, 4)
    assert game.score >= 3 * (20 + 2 * 50 + 4 * 100)
    game.tick(10)
    save_replay(game.playthrough, tmp_path / "won.json")
    assert replay(tmp_path / "won.json").world.digest() == game.world.digest()


@pytest.mark.parametrize("seed", range(5))
def test_no_boulder_starts_near_the_ship(play, seed):
    game = play("asteroids", seed=seed, level=7)
    [ship], boulders = bodies(game, "ship"), bodies(game, "boulder")
    assert (len(boulders), min(abs(boulder.x - ship.x) for boulder in boulders) >= 8) == (9, True)


def test_a_new_ship_is_at_rest_in_the_middle_and_safe(play):
    game = play("asteroids")
    game.hold("up")
    game.until("lives == 2", 6000)
    game.release("up")
    game.tick()
    [ship] = bodies(game, "ship")
    assert (game.cell("ship"), math.hypot(ship.vx, ship.vy) < 1) == ((17, 10), True)
    game.world.place(game.world.kinds["boulder"], 17, 10)
    game.tick(150)
    assert game.lives == 2


def test_the_saucer_shoots_at_the_ship(play):
    game = play("asteroids")
    game.world.place(game.world.kinds["saucer"], 5, 3)
    game.until("some plasma", 200)
    [ship], [shot] = bodies(game, "ship"), bodies(game, "plasma")
    assert math.atan2(shot.vy, shot.vx) == pytest.approx(math.atan2(ship.y - shot.y, ship.x - shot.x))
