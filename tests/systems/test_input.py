import pytest

from ecs_games import DOWN, LEFT, RIGHT, UP, Collider, Position, Velocity, component
from ecs_games.board.heading import PIXEL, middle
from ecs_games.components import AI, Player
from ecs_games.systems import movement, player_input
from ecs_games.testing import picture


def x_of(world):
    return world.get(1, Position).x


def test_a_held_key_repeats_after_its_delay(board):
    world = board("@" + " " * 9, {"@": {"player": {"delay": "10/60", "repeat": "2/60"}}}, clock="real")
    seen = []
    for tick in range(15):
        world.run(player_input, movement, press="" if tick else "+right")
        seen.append(x_of(world))
    assert seen == [1] * 10 + [2, 2, 3, 3, 4]


def test_a_held_key_repeats_again_when_a_newer_key_is_released(board):
    world = board("@" + " " * 9, {"@": {"player": {"delay": "10/60", "repeat": "3/60"}}}, clock="real")
    for command in ("+right", "+down"):
        world.run(player_input, movement, press=command)
    seen = []
    for tick in range(10):
        world.run(player_input, movement, press="" if tick else "-down")
        seen.append(x_of(world))
    assert seen == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4]


def test_the_player_can_tune_the_repeat(board):
    world = board("@" + " " * 9, {"@": {"player": True}}, clock="real")
    world.run(player_input, movement, press="=2,1 +right", ticks=5)
    assert x_of(world) == 4


def test_an_early_turn_is_held_until_it_opens(board):
    world = board("@    \n### #", {"@": {"player": "steer", "velocity": "right 10"}}, clock="real")
    world.run(player_input, movement, press="down", ticks=40)
    assert world.get(1, Position).cell == (3, 1)


@pytest.mark.parametrize(("presses", "heading"), [("up down", DOWN), ("down up", UP)])
def test_the_last_press_of_a_tick_steers(board, presses, heading):
    world = board("  \n@ \n  ", {"@": {"player": "steer"}})
    world.run(player_input, press=presses)
    assert world.get(1, Velocity).heading == heading


def test_a_later_press_replaces_a_turn_that_is_still_held(board):
    world = board("## ##\n@    \n### #", {"@": {"player": "steer", "velocity": "right 10"}}, clock="real")
    world.run(player_input, movement, press="up")
    world.run(player_input, movement, press="down", ticks=40)
    assert world.get(world.every("player")[0], Position).cell == (3, 2)


def test_a_driver_never_reverses(board):
    world = board("@   ", {"@": {"player": "drive", "velocity": "right 1"}})
    world.run(player_input, press="left")
    assert world.get(1, Velocity).heading == RIGHT


def test_each_player_has_their_own_actions(board):
    world = board(" 1\n 2\n  ", {"1": {"player": "steer"}, "2": {"player": "steer 2"}})
    world.run(player_input, press="left p2.down")
    assert [velocity.heading for _, velocity in world.query(Velocity)] == [LEFT, DOWN]


def test_only_the_listed_directions_are_obeyed(board):
    world = board("@ \n  ", {"@": {"player": {"ways": ["left", "right"]}}})
    world.run(player_input, movement, press="down")
    assert picture(world) == "@"


@pytest.mark.parametrize("speed", [1, 2, 4])
@pytest.mark.parametrize("press", ["down", "+down"])
def test_a_steering_player_takes_a_junction_at_any_speed(hurried, speed, press):
    game = hurried("@...../#.####/#.####/#.####", hero={"player": "steer", "velocity": f"right {speed} jump"})
    assert game.run(4 // speed, press) == "....../#.####/#.####/#@####"


@pytest.mark.parametrize("speed", [1.5, 2, 3])
def test_a_fast_glider_takes_a_junction(hurried, speed):
    game = hurried("@...../#.####/#.####", hero={"player": "steer", "velocity": f"right {speed}"})
    assert game.run(5, "down") == "....../#.####/#@####"


@pytest.mark.parametrize("speed", [1, 3])
def test_a_driver_takes_one_queued_turn_in_each_cell(hurried, speed):
    game = hurried("@../...", hero={"player": "drive", "velocity": f"right {speed} jump"})
    assert game.run(3 // speed, "down right up") == ".@./..."


@pytest.mark.parametrize("control", ["step", "steer", "drive"])
def test_an_ai_steers_a_player_who_has_chosen_nothing(any_way, control):
    game = any_way("@.#", hero={"player": control, "ai": "patrol", "velocity": "right 1"})
    assert [game.run(), game.run()] == [".@#", "@.#"]


@pytest.mark.parametrize("control", ["steer", "drive"])
def test_a_press_overrides_a_players_ai(any_way, control):
    game = any_way("@.c/...", hero={"player": control, "ai": "chase coin", "velocity": "right 1"})
    assert [game.run(press="down"), game.run()] == ["..c/@..", "..c/.@."]


def test_a_press_overrides_a_fast_players_ai(hurried):
    game = hurried("@..c/#.##", hero={"player": "steer", "ai": "chase coin", "velocity": "right 2 jump"})
    assert game.run(press="down") == "...c/#@##"


def test_only_the_last_of_three_presses_is_remembered(sketch):
    game = sketch("@.", hero={"player": "steer"})
    game.run(press="right up down")
    assert game.one("hero", Player).turns == ((0, 1),)


@pytest.mark.parametrize(("press", "cell"), [("right", (7, 5)), ("left", (6, 5))])
def test_a_driver_that_has_turned_into_a_wall_can_turn_away_but_not_back(world, press, cell):
    hero = world.spawn(Position(5, 5), Velocity(RIGHT, speed=60, motion="slide"), Player("drive"))
    world.spawn(Position(6, 4), Collider())
    for each in ("", "up", press):
        world.run(player_input, movement, press=each)
    assert world.cell_of(hero) == cell


def test_a_held_key_steers_when_no_turn_is_waiting(world):
    world.spawn(Position(5, 5), velocity := Velocity(RIGHT), player := Player("steer"))
    world.run(player_input, press="+down up")
    assert (velocity.heading, player.turns) == (UP, ())
    world.run(player_input)
    assert velocity.heading == DOWN


def test_a_press_into_a_wall_leaves_the_choice_to_a_players_ai(world):
    world.spawn(Position(5, 5), velocity := Velocity(RIGHT), Player("steer"), AI("patrol"))
    world.spawn(Position(5, 4), Collider())
    world.run(player_input, press="up")
    assert (velocity.heading, velocity.arrived) == (RIGHT, True)


@pytest.mark.parametrize(("wall_ahead", "drift"), [(True, (0, 0)), (False, (2 * PIXEL, 0))])
def test_a_glider_past_the_middle_cuts_the_corner_unless_a_wall_has_stopped_it(world, wall_ahead, drift):
    velocity = Velocity(RIGHT, progress=middle(RIGHT) + 2 * PIXEL)
    world.spawn(Position(5, 5), velocity, Player("steer"))
    if wall_ahead:
        world.spawn(Position(6, 5), Collider())
    world.run(player_input, press="down")
    assert (velocity.heading, velocity.drift) == (DOWN, drift)


def test_a_drivers_second_turn_waits_until_the_first_has_been_taken(world):
    world.spawn(Position(5, 5), velocity := Velocity(RIGHT, motion="slide"), player := Player("drive"))
    world.run(player_input, press="down left", ticks=3)
    assert (velocity.heading, player.turns) == (DOWN, (LEFT,))


def test_a_driver_that_presses_straight_on_overrides_its_ai(any_way):
    game = any_way("@../c..", hero={"player": "drive", "ai": "chase coin", "velocity": "right 1"})
    assert game.run(press="right") == ".@./c.."


def test_a_player_that_another_system_moves_is_left_alone(world):
    @component(moves=True)
    class Flying:
        pass

    world.spawn(Position(5, 5), velocity := Velocity(), Player(), Flying())
    world.run(player_input, press="up")
    assert velocity.nudge is None


def test_a_turn_pressed_in_a_freeze_is_taken_when_the_freeze_ends(world):
    world.spawn(Position(5, 5), velocity := Velocity(RIGHT), Player("steer"))
    world.schedule.freeze(1)
    world.step("down")
    world.step()
    assert velocity.heading == RIGHT
    world.step()
    assert velocity.heading == DOWN
