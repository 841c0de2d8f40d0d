import pytest

from ecs_games import Position


def plan_a_crossing(play):
    """Search ahead for hops, a fifth of a second apart, that reach a pad alive."""
    pads, start = play.world.count("pad"), play.snapshot()
    frontier, seen = [(start, [])], set()
    while frontier:
        moment, hops = frontier.pop()
        for hop in ([], ["left"], ["right"], ["up"]):
            play.restore(moment)
            for tick in range(12):
                play.step(*([] if tick else hop))
                if play.world.count("pad") < pads:
                    play.restore(start)
                    return [*hops, hop]
            place = (play.world.tick, play.world.get(play.world.every("frog")[0], Position).cell)
            if not play.world.schedule.frozen and place not in seen and len(hops) < 45:
                seen.add(place)
                frontier.append((play.snapshot(), [*hops, hop]))
    raise AssertionError("there is no way across")


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.slow
def test_it_can_be_won(play, level):
    game = play("crossing", level=level)
    world = game.world
    while world.status == "playing":
        for hop in plan_a_crossing(game.playthrough.clone()):
            game.press(*hop)
            game.tick(12)
    assert (world.status, game.lives, game.level) == ("won", 3, level + 1)


@pytest.mark.parametrize(("lane", "lives"), [("~~~~~", 2), ("LLLLL", 3), ("...<.", 2), (".....", 3)])
def test_water_and_cars_take_a_life_and_logs_do_not(play, lane, lives):
    game = play("crossing", f"O####\n{lane}\n,,F,,")
    game.press("up")
    game.tick(100)
    assert game.lives == lives
